// The engine's second entrance, for what an agent runs before and after each turn. It records the event, takes a
// checkpoint where the session works, and copies any handoff that the turn wrote into the temp folder. It loads no format.
import { resolve } from 'node:path';
import type { RepoId } from '../../shared/handoff';
import { causeOf } from '../common/errors';
import { log } from '../common/log';
import { dataFolder, isInside } from '../common/paths';
import { localPath } from '../common/system/path-forms';
import { readHookEvent } from './agents';
import { rememberHome } from './agents/common/home';
import { recordsFolder, SESSION_ID } from './agents/sessions/record';
import { NOT_RECORDED, record, type Recorded, type Told } from './agents/sessions/recording';
import { tempNotesOf } from './agents/temp-notes';
import { isFolder, orNull } from './base/files';
import { isStillRunning } from './base/processes';
import { wasSeenIn } from './base/store/repos';
import { openSettings, type Settings } from './base/store/settings';
import { NotSavedError } from './base/store/write';
import { DAY_MS } from './base/time';
import type { AgentEvent, Checkpoint } from './model/checkpoint';
import { WorktreeReader } from './repo/reader';
import { Repos } from './repo/repos';
import { worktreeAround, worktreeAt, type Worktree } from './repo/worktrees';
import { isKeptIn, keep, noteFailure, notTakenNotice, whyNotTaken } from './work/checkpoints/not-kept';
import type { Deadlines } from './work/checkpoints/read-files';
import { needsRoom } from './work/checkpoints/retention';
import { CheckpointStore } from './work/checkpoints/store';
import { isHome } from './work/own-work';

/** An event in a worktree that gets checkpoints. */
export interface WorktreeEvent {
  root: string;
  event: AgentEvent;
}

/** Which process is finishing a worktree's checkpoint, and the event that has come since it began. */
interface Finishing {
  pid: number;
  at: number;
  due: AgentEvent | null;
}

const logNotice = (notice: string): void => log(notice);
const storeNow = (): CheckpointStore => new CheckpointStore(dataFolder(), logNotice);
const settingsNow = (): Settings => openSettings(dataFolder(), logNotice).value;

const keepsWorkOf = (settings: Settings, repo: RepoId | undefined): boolean =>
  isKeptIn(settings, repo ?? { path: '' }) && !(repo && wasSeenIn(settings.unkept, repo.key));

export interface Heard {
  wantsNotice: boolean;
  /** For the session's own worktree, and for each that it has edited in. */
  turns: WorktreeEvent[];
  /** Settles once all is in the session's record. */
  noting: Promise<unknown>;
}

/** The checkpoint matters more, so a failure here is only logged. */
function recordEvent(heard: Omit<Told, 'sessionId'>, worktree: Worktree | null): Recorded {
  const { agent, event } = heard;
  const { sessionId } = event;
  const wouldLieInRepo = worktree && isInside(recordsFolder(), worktree.root) && !isHome(worktree);
  if (!sessionId || !SESSION_ID.test(sessionId) || wouldLieInRepo) return NOT_RECORDED;
  const onError = (error: unknown): void =>
    log(`The session ${sessionId} was not recorded: ${causeOf(error)}`);
  try {
    const file = openSettings(dataFolder(), logNotice);
    const keepsText = file.value.sources.session?.isOn !== false && keepsWorkOf(file.value, worktree?.repo);
    const recorded = record({ ...heard, sessionId }, keepsText);
    const remembering = agent.transcripts && rememberHome(agent.transcripts.home, () => file);
    return { ...recorded, noting: Promise.all([recorded.noting, remembering]).catch(onError) };
  } catch (error) {
    onError(error);
    return NOT_RECORDED;
  }
}

/** Records an agent's event, and says what else it calls for. `via` is the agent that the hook's command names. */
export function hearEvent(via: string, input: string): Heard {
  const { agent, event } = readHookEvent(via, input);
  const { folders, moment, sessionId: session, transcript } = event;
  const [folder = resolve(), ...others] = folders.map((each) => resolve(localPath(each)));
  const worktree = worktreeAround(folder);
  const { roots, isTwin, noting } = recordEvent({ agent, via, event, folder }, worktree);
  if (!isFolder(folder) && roots.length === 0) throw new Error(`${folder} cannot be read: it does not exist`);
  if (!moment || isTwin) return { wantsNotice: false, turns: [], noting };
  const all = new Set([worktree?.root, ...others.map((each) => worktreeAround(each)?.root), ...roots]);
  const own = { cause: moment, agent: agent.id, session, transcript, at: Date.now() };
  const turns = [...all].flatMap((root) => (root ? { root, event: own } : []));
  return { wantsNotice: event.wantsNotice, turns, noting };
}

async function take(
  { root, event }: WorktreeEvent,
  store: CheckpointStore,
  signal?: AbortSignal,
  deadlines?: Deadlines,
): Promise<Checkpoint | null> {
  const settings = settingsNow();
  const worktree = worktreeAt(root);
  if (!worktree || !keepsWorkOf(settings, worktree.repo)) return null;
  const opening = WorktreeReader.open(root, { repos: new Repos(signal), trusted: settings.trusted, signal });
  // Opening the store takes about as long as git's first answers, so the two overlap.
  setTimeout(() => store.newest(root));
  const reader = await opening.catch((error: unknown) => {
    if (!signal?.aborted) noteFailure(store, root, whyNotTaken(error));
    throw error;
  });
  if (event.cause !== 'turn-start' && event.cause !== 'session-start')
    orNull(() => catchTempNotes(reader, store, event));
  return keep(reader, store, event, deadlines);
}

/** A reboot may come before the app next looks there. */
function catchTempNotes(
  { root, ownBranch: branch }: WorktreeReader,
  store: CheckpointStore,
  event: AgentEvent,
): void {
  const last = store.newest(root)?.lastEvent;
  const since = last?.session === event.session ? last.at : event.at - DAY_MS;
  for (const { path, savedAt, bytes } of tempNotesOf(event, since))
    store.handoffs.add({ path, savedAt, branch, folder: root }, bytes);
}

/** Keeps what it can by these times, and returns whether `finishTurn` has anything left to do. */
export async function recordTurn(
  turn: WorktreeEvent,
  deadlines: Deadlines & { all: number },
): Promise<boolean> {
  const msLeft = Math.max(Math.floor(deadlines.all - performance.now()), 0);
  const store = storeNow();
  store.db.waitMs = msLeft / 4;
  const signal = AbortSignal.timeout(msLeft);
  try {
    const checkpoint = await take(turn, store, signal, deadlines);
    return checkpoint !== null && (Boolean(checkpoint.isUnfinished) || needsRoom(store));
  } catch (error) {
    if (signal.aborted) return true;
    log(notTakenNotice(turn.root, error));
    // The store may only have been busy.
    return error instanceof NotSavedError;
  }
}

/** Takes as long as it takes. Where another process is at it already, that one takes this event on too. */
export async function finishTurn({ root, event }: WorktreeEvent): Promise<void> {
  const store = storeNow();
  const name = `finishing ${root}`;
  const own: Finishing = { pid: process.pid, at: Date.now(), due: null };
  try {
    let due = store.db.write(() => {
      const other = store.note<Finishing>(name);
      const isTaken = other !== undefined && isStillRunning(other);
      store.setNote(name, isTaken ? { ...other, due: event } : own);
      return isTaken ? null : event;
    });
    while (due) {
      await take({ root, event: due }, store);
      due = store.db.write(() => {
        const next = store.note<Finishing>(name)?.due ?? null;
        store.setNote(name, next ? own : undefined);
        return next;
      });
    }
  } catch (error) {
    noteFailure(store, root, whyNotTaken(error));
    log(notTakenNotice(root, error));
  }
}
