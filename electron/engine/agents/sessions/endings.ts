// Whether a session is open, and whether it stopped short. Its hooks' record and its transcript each tell a part.
import type { Stats } from 'node:fs';
import type { Openness } from '../../../../shared/agents';
import { once, upsert } from '../../../../shared/memo';
import { orNull, statOf } from '../../base/files';
import { bootTime, isBlindTo, isStillRunning } from '../../base/processes';
import { Summaries } from '../../base/store/summaries';
import type { Stop } from '../../model/handoff';
import type { SessionProcess } from '../common/adapter';
import type { Turn } from '../common/transcript';
import { launchedProcesses } from '../launch/notes';
import { glanceAt } from './ends';
import { idOf, type SessionFile } from './files';
import { addLine, readRecord, recordPath, recordsFolder, type Caller, type SessionRecord } from './record';

/** Where nothing shows whether a session is open, a turn that is silent for this long counts as cut off. */
const SILENCE_MS = 60 * 60_000;
/** A restart closes each terminal this shortly before the machine is up again. */
const RESTART_MS = 5 * 60_000;
/** No user stops a turn and quits this quickly. */
const HANG_UP_MS = 1500;

export interface SeenStop extends Stop {
  message: string;
  /** For one that was open at a shutdown, the process that had it, unless that served many. */
  pid?: number;
}

interface Seen {
  file: SessionFile;
  id: string;
  last: Turn;
  savedAt: number;
}

function see(file: SessionFile, summaries: Summaries, stats = statOf(file.path)): Seen | null {
  if (!stats) return null;
  const read = (): ReturnType<typeof glanceAt> => glanceAt(file.path, stats.size, file.eventsOf);
  const { last, id = '' } = summaries.of('ending', file.path, stats, read, (each) =>
    Boolean(each.last?.failure),
  );
  return last && { last, id: idOf(file) ?? id, file, savedAt: stats.mtimeMs };
}

/** A server has a session only while that is in a turn. */
export const isHeld = ({ caller, end, last }: SessionRecord): boolean =>
  caller !== null && !end && (!caller.isServer || last?.state === 'open') && isStillRunning(caller);

function isInTurn(last: Turn, record: SessionRecord | null): boolean {
  const { state, at } = last;
  const { last: noted, end } = record ?? {};
  const aborted = [last, noted].find((each) => each?.isAborted && each.at >= at);
  if (aborted) return Boolean(end && !end.isQuit && Math.abs(end.at - aborted.at) < HANG_UP_MS);
  if (state === 'replied') return noted?.state === 'open';
  return state === 'open' && !(noted?.state === 'closed' && noted.at >= at);
}

/** Looks at the agents' processes once, so make a new one to see what has changed. */
export class Endings {
  private readonly bootTime = bootTime();
  private readonly folder = recordsFolder();
  private readonly launched = once(launchedProcesses);
  private readonly noted = new Map<string, SessionProcess[] | undefined>();

  constructor(readonly summaries = new Summaries()) {}

  /** Null for a session that is at work, or that ended as usual. */
  of(file: SessionFile, stats?: Stats): SeenStop | null {
    const seen = see(file, this.summaries, stats);
    if (!seen) return null;
    const { last, savedAt } = seen;
    const at = last.at || savedAt;
    if (last.failure) return { ...last.failure, at };
    if (last.state === 'closed' && !last.isAborted && at > this.bootTime) return null;

    const record = this.recordOf(seen);
    const isCut = isInTurn(last, record);
    const holder = isCut ? null : this.holderAtShutdown(seen, record);
    if (!isCut && !holder) return null;
    const openness = this.opennessOf(seen, record);
    if (openness === 'open' || (openness === 'unknown' && Date.now() - savedAt < SILENCE_MS)) return null;
    const pid = holder?.isServer ? undefined : holder?.pid;
    return { ending: isCut ? 'mid-turn' : 'shutdown', at, resetsAt: null, message: '', pid };
  }

  openness(file: SessionFile): Openness {
    const seen = see(file, this.summaries);
    return seen ? this.opennessOf(seen, this.recordOf(seen)) : 'unknown';
  }

  /** After the next start of the machine, nothing would tell that its process had ended before. */
  noteIfGone(path: string, { caller, end, at }: SessionRecord): void {
    if (caller && !end && at > this.bootTime && !isStillRunning(caller) && !isBlindTo(caller.at))
      orNull(() => addLine(path, { at: Date.now(), moment: 'gone' }));
  }

  private recordOf = ({ file, id }: Seen): SessionRecord | null =>
    readRecord(recordPath(file.agent.id, id, this.folder), this.summaries);

  private notedFor({ file: { agent, home }, id }: Seen): SessionProcess[] | undefined {
    const all = home
      ? upsert(this.noted, `${agent.id} ${home}`, () => agent.presence.notedProcesses?.(home))
      : undefined;
    return all?.filter(({ sessionId }) => sessionId === id);
  }

  private holderAtShutdown(seen: Seen, record: SessionRecord | null): Caller | null {
    const { bootTime } = this;
    if (!record) return (seen.savedAt < bootTime && this.notedFor(seen)?.[0]) || null;
    const { caller, end, at } = record;
    const wasOpen = at < bootTime && (!end || (!end.isQuit && end.at > bootTime - RESTART_MS));
    return wasOpen && !(caller?.isServer && seen.file.agent.presence.missesEnds) ? caller : null;
  }

  private opennessOf(seen: Seen, record: SessionRecord | null): Openness {
    const { file, id, savedAt, last } = seen;
    const { agent, home } = file;
    const noted = this.notedFor(seen);
    const byLock = home ? agent.presence.isOpen?.(home, id, last.state === 'open') : null;
    // A turn that fails may run no hook.
    const held = record && isHeld(last.failure ? { ...record, last } : record) ? record.caller : null;
    const isOpen =
      byLock ||
      (held && !held.isShell) ||
      noted?.some((each) => !each.isForeign && isStillRunning(each)) ||
      this.launched().some((each) => each.agent === agent.id && each.sessionId === id);
    if (isOpen) return 'open';
    if (Math.max(savedAt, record?.at ?? 0) < this.bootTime || (record?.end && record.end.at >= last.at))
      return 'closed';
    if (
      isBlindTo(record?.caller?.at ?? noted?.[0]?.at ?? last.at) ||
      noted?.some(({ isForeign }) => isForeign)
    )
      return 'unknown';
    return last.isSaved || noted?.length || byLock === false || (record?.caller && !held)
      ? 'closed'
      : 'unknown';
  }
}
