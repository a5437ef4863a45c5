// The window's form for a new handoff.
import { isOpen } from '../../../shared/handoff';
import { composeHandoff, entriesContinuedBy, readRepoFacts } from '../desk/compose';
import type { Desk } from '../desk/desk';
import { knownRoot, knownWorktrees, pathId } from '../desk/places';
import { GitError } from '../repo/git/errors';
import { trustQuestion } from '../repo/git/faults';
import type { Actions } from './context';

const rootsOf = (desk: Desk): string[] => knownWorktrees(desk).map(({ root }) => root);

export const formActions = {
  'compose.repos': (_, { live }) =>
    rootsOf(live.desk)
      .sort()
      .map((path) => ({ id: pathId(path), path })),

  'compose.facts': ({ repo }, { live: { desk }, signal }) =>
    readRepoFacts(desk, knownRoot(desk, repo), signal).catch((error: unknown) => {
      if (!(error instanceof GitError && error.fault.kind === 'untrusted')) throw error;
      return { untrusted: trustQuestion(error.fault.programs) };
    }),

  'compose.superseded': async ({ repo, draft }, { live: { desk }, signal }) => {
    const composed = composeHandoff(await readRepoFacts(desk, knownRoot(desk, repo), signal), draft);
    const rows = (await entriesContinuedBy(desk, composed)).map(({ id, supersededBy }) => supersededBy ?? id);
    return [...new Set(rows)].filter((id) => isOpen(desk.entry(id).state));
  },

  'compose.readForm': async (_, { live }) => {
    await live.formFile().settled();
    const { form, repo: path } = live.formFile().value;
    return { form, repo: path === null ? null : { id: pathId(path), path } };
  },

  'compose.keepForm': ({ form, repo }, { live }) =>
    live.formFile().update((stored) => {
      const roots = [stored.repo ?? '', ...rootsOf(live.desk)];
      return { ...stored, form, repo: roots.find((root) => pathId(root) === repo) ?? null };
    }),
} satisfies Actions;
