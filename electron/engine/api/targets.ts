// From what the user typed to entries, loading no more than that takes.
import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { DETACHED, isOpen } from '../../../shared/handoff';
import { causeOf, refusalMessage } from '../../common/errors';
import { ancestorsOf, isInside } from '../../common/paths';
import { typedPath } from '../../common/system/path-forms';
import { isFolder, linkStatOf, realPath, realPathOfAny, refusedAbove } from '../base/files';
import type { Checked } from '../check/check';
import { checkAndRecord } from '../check/stages';
import { Desk, type Loaded } from '../desk/desk';
import { loadDesk, loadFile, type Invocation } from '../desk/load';
import { handoffFileAt } from '../desk/places';
import type { Checkpoint } from '../model/checkpoint';
import type { WorktreeReader } from '../repo/reader';
import { firstWorktreeOf, worktreeAround, worktreeAt } from '../repo/worktrees';
import { newestFirst, worktreeRootOf, type Entry } from '../tasks/entry';
import { EVERYTHING, type Scope } from '../tasks/find/scope';
import { keyOfCopy } from '../tasks/store/kept';
import { hasPrompt } from '../views/prompt';
import { hasRow } from '../views/row';

const ID = /^[0-9a-f]{6,16}$/;

export function existingFolder(given: string): string {
  const path = typedPath(given);
  const refused = refusedAbove(path);
  if (refused) throw new DeskError('bad-input', refusalMessage(refused));
  try {
    if (statSync(path).isDirectory()) return realPath(path);
  } catch (error) {
    throw new DeskError('bad-input', `${given} cannot be read: ${causeOf(error)}.`);
  }
  throw new DeskError('bad-input', `${given} is not a folder.`);
}

/** False for a folder that stands for one handoff. */
export function namesFolder(given: string): boolean {
  const path = typedPath(given);
  return isFolder(path) && handoffFileAt(path) === realPath(path);
}

/** By a row's id, else by a task's, else by that of a file which is out of sight. */
function withId({ catalog }: Desk, prefix: string): Entry | undefined {
  const all = [...catalog.entries.values()].sort(newestFirst);
  const named = all.filter(
    ({ id, revision, supersededBy, state }) =>
      id.startsWith(prefix) || (revision.task.startsWith(prefix) && !supersededBy && state !== 'done'),
  );
  if (named.length > 1)
    throw new DeskError('bad-input', `Several ids start with ${prefix}. Type more of the id.`);
  return (
    named[0] ??
    all.find(
      ({ revision, kept, handoff }) =>
        revision.task.startsWith(prefix) || (kept && handoff.id.startsWith(prefix)),
    )
  );
}

/** A task that is out of sight is checked with the rest of its repo. */
async function loadKept({ desk, entry }: Loaded, invocation: Invocation): Promise<Loaded> {
  const folder = entry.worktree?.root;
  const whole = folder ? await loadDesk({ kind: 'repo', folder }, invocation) : desk;
  const same = [...whole.catalog.entries.values()].filter(
    ({ revision }) => revision.task === entry.revision.task,
  );
  const found =
    same.find(({ revision }) => revision.key === entry.revision.key) ??
    same.find(({ supersededBy }) => !supersededBy);
  return found ? { desk: whole, entry: found } : { desk, entry };
}

/** An id says nothing of where its handoff lies, so the search widens step by step. */
async function loadId(prefix: string, invocation: Invocation): Promise<Loaded> {
  let desk = await loadDesk({ kind: 'without-git' }, invocation);
  let entry = withId(desk, prefix);
  // It can take git to find a file's clone, or to tell that it was superseded.
  if (entry?.kept) return loadKept({ desk, entry }, invocation);
  if (entry?.handoff.path) return loadFile(entry.handoff.path, invocation);
  // `status` gives ids in a repo that was never added, too.
  if (!entry)
    entry = withId((desk = await loadDesk({ kind: 'repo', folder: resolve() }, invocation)), prefix);
  if (!entry) entry = withId((desk = await loadDesk(EVERYTHING, invocation)), prefix);
  if (!entry) entry = await desk.catalog.askServers().then(() => withId(desk, prefix));
  if (!entry) throw new DeskError('not-found', `No handoff or checkpoint has the id ${prefix}.`);
  return { desk, entry };
}

/** The newest task whose file lay at one of these paths. */
export const keptAt = ({ catalog }: Desk, ...paths: (string | null)[]): Entry | undefined =>
  [...catalog.entries.values()]
    .filter(({ handoff, kept }) => kept && paths.includes(handoff.path))
    .sort(newestFirst)[0];

/** The handoff with this path or id. */
export async function loadTarget(given: string, invocation: Invocation): Promise<Loaded> {
  if (namesFolder(given))
    throw new DeskError('bad-input', `${given} is a folder. Name a handoff's file or id.`);
  const path = typedPath(given);
  const key = keyOfCopy(realPathOfAny(path));
  const task = key && new Desk(invocation).tasks.revision(key)?.task;
  if (task) return loadId(task, invocation);
  if (linkStatOf(path)) return loadFile(handoffFileAt(path), invocation);
  if (ID.test(given)) return loadId(given, invocation);
  const paths = [path, realPathOfAny(path)];
  const around = ancestorsOf(path).find(isFolder) ?? '';
  for (const scope of [
    { kind: 'without-git' },
    ...(worktreeAround(around) ? [{ kind: 'repo', folder: around }] : []),
  ] as Scope[]) {
    const desk = await loadDesk(scope, invocation);
    const entry = keptAt(desk, ...paths);
    if (entry) return loadKept({ desk, entry }, invocation);
  }
  const refused = refusedAbove(dirname(path));
  throw new DeskError(
    'bad-input',
    refused ? refusalMessage(refused) : `${given} cannot be read: it does not exist.`,
  );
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
    (a, b) =>
      Number(namesOtherBranch(desk, a)) - Number(namesOtherBranch(desk, b)) ||
      Number(a.kept !== null) - Number(b.kept !== null),
  );

export async function loadWorktree(
  given: string,
  invocation: Invocation,
): Promise<{ desk: Desk; folder: string; entries: Entry[] }> {
  const folder = existingFolder(given);
  const desk = await loadDesk({ kind: 'repo', folder }, invocation);
  await desk.catalog.askServers();
  const entries = entriesInWorktree(desk, folder);
  // Only a check says whether these are listed.
  const unsure = entries.filter((entry) => entry.handoff.session && !hasRow(entry, null));
  if (unsure.length > 0) await desk.checker.check(unsure);
  const isListed = (entry: Entry): boolean =>
    !unsure.includes(entry) || hasRow(entry, desk.results.of(entry));
  return { desk, folder, entries: entries.filter(isListed) };
}

/** A folder stands for its newest open handoff. */
export async function loadNewest(given: string, invocation: Invocation): Promise<Loaded> {
  if (!namesFolder(given)) return loadTarget(given, invocation);
  const { desk, folder, entries } = await loadWorktree(given, invocation);
  const open = entries.filter(({ state }) => isOpen(state));
  const entry = open.find(hasPrompt) ?? open[0];
  if (!entry) throw new DeskError('not-found', `There is no open task in ${folder}.`);
  return { desk, entry };
}

export interface Wanted {
  /** To follow "a task that". */
  kind: string;
  test: (entry: Entry) => boolean;
}

/** For a change, a folder stands for a handoff only if it has just one of the `kind` that is wanted. */
export async function loadOnly(given: string, wanted: Wanted, invocation: Invocation): Promise<Loaded> {
  if (!namesFolder(given)) return loadTarget(given, invocation);
  const { desk, folder, entries } = await loadWorktree(given, invocation);
  const all = entries.filter((entry) => !entry.handoff.guards && wanted.test(entry));
  const matches = all.some(({ kept }) => !kept) ? all.filter(({ kept }) => !kept) : all;
  const [entry] = matches;
  if (!entry) throw new DeskError('not-found', `${folder} has no task that ${wanted.kind}.`);
  if (matches.length === 1) return { desk, entry };
  const lines = matches.map(({ id, handoff }) => `  ${id}  ${handoff.title}`);
  const lead = `Nothing was changed: ${folder} has more than one task that ${wanted.kind}. Name one by its id:`;
  throw new DeskError('bad-input', [lead, ...lines].join('\n'));
}

/** The checkpoint whose id starts with this, unless a file has that name. */
export async function checkpointNamed(given: string, desk: Desk): Promise<Checkpoint | null> {
  if (!ID.test(given) || linkStatOf(typedPath(given))) return null;
  await desk.open();
  const [header, other] = desk.store.withIdFrom(given);
  if (other) throw new DeskError('bad-input', `Several ids start with ${given}. Type more of the id.`);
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
