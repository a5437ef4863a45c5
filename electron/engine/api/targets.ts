// From what the user typed to entries, loading no more than that takes.
import { statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { DETACHED, isOpen } from '../../../shared/handoff';
import { causeOf } from '../../common/errors';
import { isInside } from '../../common/paths';
import { isFolder, linkStatOf, realPath } from '../base/files';
import type { Checked } from '../check/check';
import { checkAndRecord } from '../check/stages';
import type { Desk, Loaded } from '../desk/desk';
import { loadDesk, loadFile, type Caller } from '../desk/load';
import { handoffFileAt } from '../desk/places';
import type { Checkpoint } from '../model/checkpoint';
import type { WorktreeReader } from '../repo/reader';
import { firstWorktreeOf, worktreeAround, worktreeAt } from '../repo/worktrees';
import { newestFirst, worktreeRootOf, type Entry } from '../tasks/entry';
import { EVERYTHING } from '../tasks/find/scope';
import { hasPrompt } from '../views/prompt';

const ID = /^[0-9a-f]{6,16}$/;

export function existingFolder(given: string): string {
  try {
    if (statSync(given).isDirectory()) return realPath(resolve(given));
  } catch (error) {
    throw new DeskError('bad-input', `${given} cannot be read: ${causeOf(error)}.`);
  }
  throw new DeskError('bad-input', `${given} is not a folder.`);
}

/** False for a folder that stands for one handoff. */
export const namesFolder = (given: string): boolean =>
  isFolder(given) && handoffFileAt(resolve(given)) === realPath(resolve(given));

function withId({ catalog }: Desk, prefix: string): Entry | undefined {
  const [entry, ...others] = [...catalog.entries.values()].filter(({ id }) => id.startsWith(prefix));
  if (others.length > 0)
    throw new DeskError('bad-input', `Several ids start with ${prefix}. Give more of it.`);
  return entry;
}

/** An id says nothing of where its handoff lies, so the search widens step by step. */
async function loadId(prefix: string, caller: Caller): Promise<Loaded> {
  let desk = await loadDesk({ kind: 'without-git' }, caller);
  let entry = withId(desk, prefix);
  // It can take git to find a file's clone, or to tell that it was superseded.
  if (entry?.handoff.path && !entry.handoff.former) return loadFile(entry.handoff.path, caller);
  // `status` gives ids in a repo that was never added, too.
  if (!entry) entry = withId((desk = await loadDesk({ kind: 'repo', folder: resolve() }, caller)), prefix);
  if (!entry) entry = withId((desk = await loadDesk(EVERYTHING, caller)), prefix);
  if (!entry) entry = await desk.catalog.askServers().then(() => withId(desk, prefix));
  if (!entry) throw new DeskError('not-found', `No handoff or checkpoint has the id ${prefix}.`);
  return { desk, entry };
}

/** The newest of our copies of a handoff that lay at one of these paths. */
export const formerAt = ({ catalog }: Desk, ...paths: (string | null)[]): Entry | undefined =>
  [...catalog.entries.values()]
    .filter(({ handoff }) => handoff.former && paths.includes(handoff.path))
    .sort(newestFirst)[0];

/** The handoff with this path or id. */
export async function loadTarget(given: string, caller: Caller): Promise<Loaded> {
  if (namesFolder(given))
    throw new DeskError('bad-input', `${given} is a folder. Name a handoff's file or id.`);
  if (linkStatOf(given)) return loadFile(handoffFileAt(resolve(given)), caller);
  if (ID.test(given)) return loadId(given, caller);
  const desk = await loadDesk({ kind: 'without-git' }, caller);
  const entry = formerAt(desk, resolve(given), join(realPath(dirname(resolve(given))), basename(given)));
  if (entry) return { desk, entry };
  throw new DeskError('bad-input', `${given} cannot be read: it does not exist.`);
}

/** Checks a handoff, takes a checkpoint, and lets go of those that are no longer needed. */
export async function checkAndPrune({ desk, entry }: Loaded): Promise<Checked> {
  const checked = await desk.checkAfresh(entry.id, checkAndRecord);
  desk.prune();
  return checked;
}

/** Newest first. A folder stands for the repo around it, or for that one worktree, or else for the repos below it. */
export function entriesAt({ catalog }: Desk, folder: string, reach: 'repo' | 'worktree'): Entry[] {
  const here = worktreeAround(folder);
  const isHere = (entry: Entry): boolean => {
    const { repo, worktree, folder: own } = entry;
    if (here)
      return reach === 'repo'
        ? repo?.key === here.repo.key
        : (entry.handoff.guards ? worktree?.root : worktreeRootOf(entry)) === here.root;
    return (
      own !== null && (reach === 'repo' ? isInside(worktree?.root ?? own, folder) : realPath(own) === folder)
    );
  };
  return [...catalog.entries.values()].filter(isHere).sort(newestFirst);
}

const namesOtherBranch = ({ catalog }: Desk, { worktree, baseline: { branch } }: Entry): boolean =>
  worktree !== null &&
  branch !== null &&
  branch !== (catalog.repoOf(worktree.repo).branchAt(worktree) ?? DETACHED);

/** Those of the worktree around `folder`, newest first, but the parked ones last. */
export const entriesInWorktree = (desk: Desk, folder: string): Entry[] =>
  entriesAt(desk, folder, 'worktree').sort(
    (a, b) => Number(namesOtherBranch(desk, a)) - Number(namesOtherBranch(desk, b)),
  );

export async function loadWorktree(
  given: string,
  caller: Caller,
): Promise<{ desk: Desk; folder: string; entries: Entry[] }> {
  const folder = existingFolder(given);
  const desk = await loadDesk({ kind: 'repo', folder }, caller);
  await desk.catalog.askServers();
  return { desk, folder, entries: entriesInWorktree(desk, folder) };
}

/** A folder stands for its newest open handoff. */
export async function loadNewest(given: string, caller: Caller): Promise<Loaded> {
  if (!namesFolder(given)) return loadTarget(given, caller);
  const { desk, folder, entries } = await loadWorktree(given, caller);
  const open = entries.filter(({ state }) => isOpen(state));
  const entry = open.find(hasPrompt) ?? open[0];
  if (!entry) throw new DeskError('not-found', `There is no open handoff for ${folder}.`);
  return { desk, entry };
}

export interface Wanted {
  /** To follow "a handoff that". */
  kind: string;
  test: (entry: Entry) => boolean;
}

/** For a change, a folder stands for a handoff only if it has just one of the `kind` that is wanted. */
export async function loadOnly(given: string, wanted: Wanted, caller: Caller): Promise<Loaded> {
  if (!namesFolder(given)) return loadTarget(given, caller);
  const { desk, folder, entries } = await loadWorktree(given, caller);
  const matches = entries.filter((entry) => !entry.handoff.former && wanted.test(entry));
  const [entry] = matches;
  if (!entry) throw new DeskError('not-found', `${folder} has no handoff that ${wanted.kind}.`);
  if (matches.length === 1) return { desk, entry };
  const lines = matches.map(({ id, handoff }) => `  ${id}  ${handoff.title}`);
  const lead = `Nothing was changed: ${folder} has more than one handoff that ${wanted.kind}. Name one by its id:`;
  throw new DeskError('bad-input', [lead, ...lines].join('\n'));
}

/** The checkpoint whose id starts with this, unless a file has that name. */
export async function checkpointNamed(given: string, desk: Desk): Promise<Checkpoint | null> {
  if (!ID.test(given) || linkStatOf(given)) return null;
  await desk.migrate();
  const [header, other] = desk.store.withIdFrom(given);
  if (other) throw new DeskError('bad-input', `Several ids start with ${given}. Give more of it.`);
  return header ? desk.store.read(header.id) : null;
}

/** Of its own worktree or, where that is gone, of another of its repo. */
export function readerFor(
  { root, repo }: Checkpoint,
  desk: Desk,
  signal: AbortSignal,
): Promise<WorktreeReader> {
  const moved = desk.catalog.memory.pathNow(root, 0);
  const worktree = worktreeAt(root) ?? (moved ? worktreeAt(moved) : null) ?? firstWorktreeOf(repo);
  if (!worktree)
    throw new DeskError(
      'nothing-to-give',
      `The repo of that checkpoint, ${repo.path}, is gone. Its files can still be rescued.`,
    );
  return desk.checker.reader(worktree.root, signal);
}
