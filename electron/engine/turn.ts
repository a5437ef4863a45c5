// The engine's second entrance, for what an agent runs before and after each turn. It takes one checkpoint, and a copy
// of any handoff that the turn wrote into the temp folder. It loads no format and no other repo.
import { resolve } from 'node:path';
import { log } from '../common/log';
import { dataFolder } from '../common/paths';
import { agentNamed, DEFAULT_AGENT } from './agents';
import { tempNotesOf } from './agents/temp-notes';
import { isFolder, orNull } from './base/files';
import { isStillRunning } from './base/processes';
import { openSettings, type Settings } from './base/store/settings';
import { NotSavedError } from './base/store/write';
import { DAY_MS } from './base/time';
import type { AgentEvent, Checkpoint } from './model/checkpoint';
import { WorktreeReader } from './repo/reader';
import { Repos } from './repo/repos';
import { worktreeAround, worktreeAt } from './repo/worktrees';
import { isKeptIn, keep, noteFailure, notTakenNotice, whyNotTaken } from './work/checkpoints/keeping';
import type { Deadlines } from './work/checkpoints/read-files';
import { needsRoom } from './work/checkpoints/retention';
import { CheckpointStore } from './work/checkpoints/store';

/** An event in a worktree that gets checkpoints. */
export interface Turn {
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

export function readEvent(agent: string, input: string): { isStart: boolean; turn: Turn | null } {
  // A later version may have connected an agent that we do not know.
  const told = (agentNamed(agent) ?? DEFAULT_AGENT).hook.read(input);
  if (!told) throw new Error("its input is not an agent's event");
  const { folder, moment, sessionId: session, transcript } = told;
  if (!isFolder(folder ?? '.')) throw new Error(`${folder} cannot be read: it does not exist`);
  const root = worktreeAround(resolve(folder ?? '.'))?.root;
  const event = { cause: moment, agent, session, transcript, at: Date.now() };
  return { isStart: moment === 'session-start', turn: root ? { root, event } : null };
}

async function take(
  { root, event }: Turn,
  store: CheckpointStore,
  signal?: AbortSignal,
  deadlines?: Deadlines,
): Promise<Checkpoint | null> {
  const settings = settingsNow();
  const worktree = worktreeAt(root);
  if (!worktree || !isKeptIn(settings, worktree.repo)) return null;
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
export async function recordTurn(turn: Turn, deadlines: Deadlines & { all: number }): Promise<boolean> {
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
export async function finishTurn({ root, event }: Turn): Promise<void> {
  const store = storeNow();
  const name = `finishing ${root}`;
  const own: Finishing = { pid: process.pid, at: Date.now(), due: null };
  try {
    let due = store.db.write(() => {
      const other = store.note<Finishing>(name);
      const isTaken = other !== undefined && isStillRunning(other.pid, other);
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
