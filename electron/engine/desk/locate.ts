// The user's word on where a handoff's repo is. It is kept in our data, and the handoff stays as it is.
import { basename, dirname, join } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { ParentOffer, Suggestion } from '../../../shared/whereabouts';
import { shortSha } from '../../../shared/wording';
import { lastName, shortenHome } from '../../common/paths';
import { realPath } from '../base/files';
import { resolveCommit } from '../repo/history';
import { isIntact, worktreeAround, worktreeAt } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { clonesHolding } from '../tasks/locate/clone-search';
import { chosenFolders, parentOf, type Choice } from '../tasks/locate/task-folder';
import type { Desk } from './desk';
import { pathId } from './places';

/** Known clones that hold the recorded commit or have the same name, the likeliest first. */
export async function suggestClones(
  { catalog, repos }: Desk,
  { baseline: { commit }, whereabouts }: Entry,
): Promise<Suggestion[]> {
  const worktrees = [...catalog.finder.worktrees.values()].filter(isIntact);
  const known = { worktrees, repoOf: repos.forOnePass(), isWanted: () => true };
  const holders = commit ? (await clonesHolding([commit], known))(commit) : [];
  const name = lastName(whereabouts.origin).toLowerCase();
  const namesakes = worktrees.flatMap(({ root }) => (basename(root).toLowerCase() === name ? root : []));
  const holdsCommit = (root: string): boolean =>
    holders.some((holder) => worktreeAt(holder)?.repo.key === worktreeAt(root)?.repo.key);
  return [...new Set([...namesakes.filter(holdsCommit), ...holders, ...namesakes])].map((path) => ({
    id: pathId(path),
    path,
    holdsCommit: holdsCommit(path),
  }));
}

const lackingCommit = (root: string, commit: string): string =>
  `${shortenHome(root)} does not have the recorded commit, ${shortSha(commit)}. Fetch it there, or locate another clone.`;

/** The choice for its parent folder that would lead to `root` too. */
function parentChoice(origin: string, root: string): Choice | null {
  const from = parentOf(origin);
  return from && lastName(origin) === basename(root) ? { from, to: dirname(root) } : null;
}

/** Offered where that one choice would also place a handoff from another folder. */
export function parentOffer(
  { catalog }: Desk,
  { whereabouts: { origin } }: Entry,
  root: string,
): ParentOffer | null {
  const choice = parentChoice(origin, root);
  if (!choice) return null;
  const others = [...catalog.entries.values()].filter(({ worktree, whereabouts }) => {
    const [chosen] = worktree ? [] : chosenFolders(whereabouts.origin, { [choice.from]: choice.to });
    return chosen && whereabouts.origin !== origin && worktreeAround(chosen.folder);
  });
  return others.length > 0 ? { clone: pathId(root), ...choice, others: others.length } : null;
}

/** `folder` is in the clone, or is the folder that holds it under its recorded name. */
function choiceOf(origin: string, folder: string, isForParent: boolean): { choice: Choice; root: string } {
  const inner = worktreeAt(realPath(join(folder, lastName(origin))));
  const root = worktreeAt(realPath(folder))?.root ?? inner?.root ?? worktreeAround(folder)?.root;
  if (!root)
    throw new DeskError(
      'bad-input',
      `${folder} is not in a git repo, and contains no repo named ${lastName(origin)}.`,
    );
  const parent = (isForParent || root === inner?.root) && parentChoice(origin, root);
  return { choice: parent || { from: origin, to: root }, root };
}

/** Takes the place of any earlier choice. Gives a warning if the recorded commit is not there. */
export async function relocate(
  desk: Desk,
  entry: Entry,
  folder: string,
  isForParent = false,
): Promise<string | null> {
  const { origin } = entry.whereabouts;
  const { commit } = entry.baseline;
  const { choice, root } = choiceOf(origin, folder, isForParent);
  const isMissing = commit && !(await resolveCommit({ root, signal: desk.signal }, commit));
  await desk.settings.update((settings) => ({
    ...settings,
    moves: { ...without(settings.moves, origin), [choice.from]: choice.to },
  }));
  return isMissing ? lackingCommit(root, commit) : null;
}

const without = (moves: Record<string, string>, from: string): Record<string, string> =>
  Object.fromEntries(Object.entries(moves).filter(([other]) => other !== from));

/** `id` stands for the recorded folder. */
export async function forgetChoice({ settings }: Desk, id: string): Promise<void> {
  const from = Object.keys(settings.value.moves).find((path) => pathId(path) === id);
  if (from) await settings.update((current) => ({ ...current, moves: without(current.moves, from) }));
}
