// What a hook adds to the record of its session.
import { resolve } from 'node:path';
import { maskCautiously } from '../../../common/masking/cautious';
import { cutBetweenWords } from '../../../common/secrets';
import { statOf } from '../../base/files';
import { isStillRunning } from '../../base/processes';
import { lastLines } from '../../base/text';
import type { Adapter, HookEvent } from '../common/adapter';
import { eventsIn, type SessionEvent } from '../common/transcript';
import { callerWith, findCaller } from './caller';
import { editedWorktrees } from './edits';
import { addLine, linesOf, readRecord, recordPath, type Line, type SessionRecord } from './record';

const MAX_REQUEST_CHARS = 6000;
const MAX_SCANNED_BYTES = 8 << 20;
const MAX_ROOTS = 8;
const TWIN_WITHIN_MS = 10_000;

export interface Told {
  agent: Adapter;
  /** The agent that the hook's command names. */
  via: string;
  event: HookEvent;
  sessionId: string;
  folder: string;
}

const kept = (text: string): string => maskCautiously(cutBetweenWords(text, MAX_REQUEST_CHARS));

function storable(event: SessionEvent, keepsText: boolean): SessionEvent[] {
  if (event.kind === 'request') return keepsText ? [{ ...event, text: kept(event.text) }] : [];
  const failure = event.kind === 'turn' && event.failure;
  return [failure ? { ...event, failure: { ...failure, message: kept(failure.message) } } : event];
}

/** With those of the edits that are new since the last event. */
function editedIn({ agent, event, folder }: Told, before: SessionRecord | null): SessionRecord['edited'] {
  const { roots = [], size: from = 0 } = before?.edited ?? {};
  const { transcripts } = agent;
  const size = (event.transcript && statOf(event.transcript)?.size) || 0;
  const fresh = Math.min(size < from ? size : size - from, MAX_SCANNED_BYTES);
  const lines =
    transcripts && event.transcript && fresh > 0 ? lastLines(event.transcript, fresh + 1, size) : [];
  const edits = lines.flatMap((line) =>
    transcripts?.editMarks.some((mark) => line.includes(mark)) ? eventsIn(line, transcripts.eventsOf) : [],
  );
  const paths = [...edits, ...event.events].flatMap((each) => (each.kind === 'edit' ? each.path : []));
  const rootOf = editedWorktrees();
  const found = [...new Set(paths)].flatMap((path) => rootOf(resolve(folder, path)) ?? []);
  const all = [...new Set([...found.reverse(), ...roots])];
  return { roots: all.slice(0, MAX_ROOTS), size: size || from };
}

/** Both hooks add their lines, and the first in the file counts. */
function cameBefore(path: string, { at, key, via }: Line): boolean {
  const twins = linesOf(path, (line) => at - line.at > TWIN_WITHIN_MS)
    .filter((line) => line.key === key && at - line.at <= TWIN_WITHIN_MS)
    .reverse();
  const own = twins.findLastIndex((line) => line.via === via && line.at === at);
  const isOwn = (line: Line): boolean => line.via === via;
  const earlier = twins.slice(0, own);
  return earlier.filter((line) => !isOwn(line)).length > earlier.filter(isOwn).length;
}

async function noteCaller(path: string, { agent, via, event }: Told): Promise<void> {
  const caller = event.pid ? callerWith(event.pid) : await findCaller(via, agent.presence.servers);
  if (caller)
    addLine(path, { at: Date.now(), caller: { ...caller, isServer: event.isServer || caller.isServer } });
}

export interface Recorded {
  /** The worktrees that the session has edited in. */
  roots: string[];
  /** True where the same event has come through another hook. */
  isTwin: boolean;
  /** Settles once the agent's process is noted, which outside Linux takes a while. */
  noting: Promise<unknown>;
}

export const NOT_RECORDED: Recorded = { roots: [], isTwin: false, noting: Promise.resolve() };

export function record(told: Told, keepsText: boolean): Recorded {
  const { agent, via, event, sessionId, folder } = told;
  const { moment, key, transcript } = event;
  const path = recordPath(agent.id, sessionId);
  const before = readRecord(path);
  // Such as after a command that only lists its servers.
  if (!before && moment === 'session-end' && !statOf(transcript ?? '')) return NOT_RECORDED;
  const edited = editedIn(told, before);
  const events = event.events.flatMap((each) => storable(each, keepsText));
  const last = before?.caller;
  const caller = last && (moment === 'session-end' || isStillRunning(last)) ? last : null;
  const line: Line = { at: Date.now(), moment, folder, events, edited, caller, ...(key && { key, via }) };
  addLine(path, { ...line, transcript: transcript ?? undefined });
  const isTwin = key !== undefined && cameBefore(path, line);
  // A search that has failed is not repeated at each turn, since it may be slow.
  const isDue = !caller && moment !== 'session-end' && (last !== null || moment === 'session-start');
  return { roots: edited.roots, isTwin, noting: isDue ? noteCaller(path, told) : Promise.resolve() };
}
