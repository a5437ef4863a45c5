// A handoff's problems that only its repo can show.
import type { Problem } from '../../../shared/handoff';
import { findCitedFiles } from '../drift/cited-files';
import { formatOf } from '../formats';
import { error, warning } from '../formats/common/parts';
import { isUnignoredIn } from '../git/files';
import type { Worktree } from '../git/worktree';
import type { Entry } from '../tasks/entry';

const EXPOSED = 'The handoff lies unignored inside its own repo, where it can be committed by accident.';

export async function repoProblems({ handoff, baseline }: Entry, worktree: Worktree): Promise<Problem[]> {
  const { path, citedFiles } = handoff;
  const isExposed =
    formatOf(handoff).traits?.belongsOutsideRepos && path !== null && (await isUnignoredIn(worktree, path));
  const cited = citedFiles && (await findCitedFiles(citedFiles, baseline.commit, worktree));
  return [
    ...(isExposed ? [warning('inside-repo', null, EXPOSED)] : []),
    ...(cited?.files ?? [])
      .filter(({ exists }) => !exists)
      .map((file) => error('missing-file', file.line, `${file.path} does not exist at ${baseline.commit}.`)),
  ];
}
