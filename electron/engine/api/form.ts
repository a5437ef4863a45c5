// The window's form for a new handoff.
import type { Added } from '../../../shared/results';
import { shortenHome } from '../../common/paths';
import { composeHandoff, readRepoFacts, writeHandoff, type Composed } from '../desk/compose';
import { knownRoot, pathId, trustRepo } from '../desk/places';
import { GitError } from '../repo/git/errors';
import { trustQuestion } from '../repo/git/faults';
import { fileId } from '../tasks/read/handoff';
import { listedIdOf, whyUnlisted } from '../views/places';
import type { Actions } from './context';
import type { WatchedDesk } from './live-desk';

/** Writes a handoff that the user has asked for in the window, and lists it. */
export async function writeAndList(
  { desk, feed, ownHandoffs }: WatchedDesk,
  composed: Composed,
): Promise<Added> {
  const path = await writeHandoff(composed);
  ownHandoffs.add(fileId(path));
  await desk.catalog.scan({ fixedLocations: true });
  await feed.flush();
  const id = listedIdOf(desk, path);
  const unlisted = (): string =>
    `It is saved as ${shortenHome(path)}, but is not listed: ${whyUnlisted(desk, path)}`;
  return { id, message: id ? 'Handoff written' : unlisted() };
}

export const formActions = {
  'compose.repos': (_, { watched }) =>
    [...watched.desk.catalog.finder.worktrees.keys()].sort().map((path) => ({ id: pathId(path), path })),

  'compose.facts': ({ repo }, { watched: { desk }, signal }) =>
    readRepoFacts(desk, knownRoot(desk, repo), signal).catch((error: unknown) => {
      if (!(error instanceof GitError && error.fault.kind === 'untrusted')) throw error;
      return { untrusted: trustQuestion(error.fault.programs) };
    }),

  'compose.trust': async ({ repo }, { watched: { desk, monitor }, signal }) => {
    await trustRepo(desk, knownRoot(desk, repo), signal);
    monitor.startRefresh();
  },

  'compose.readForm': async (_, { watched }) => {
    await watched.formFile().settled();
    const { form, repo: path } = watched.formFile().value;
    return { form, repo: path === null ? null : { id: pathId(path), path } };
  },

  'compose.keepForm': ({ form, repo }, { watched }) =>
    watched.formFile().update((stored) => {
      const roots = [stored.repo ?? '', ...watched.desk.catalog.finder.worktrees.keys()];
      return { ...stored, form, repo: roots.find((root) => pathId(root) === repo) ?? null };
    }),

  'compose.write': async ({ repo, draft, isForced }, { watched, signal }) => {
    const composed = await composeHandoff(watched.desk, knownRoot(watched.desk, repo), draft, signal);
    if (!isForced && composed.objections.length > 0)
      return { objections: composed.objections.map(({ text }) => text) };
    const added = await writeAndList(watched, composed);
    if (added.id) await watched.monitor.checkAfresh(added.id).catch(watched.desk.notices.report);
    return added;
  },
} satisfies Actions;
