import { join, resolve } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { entriesOf, isFolder, statOf } from '../base/files';
import { readConfig, type RepoConfig } from './config';
import { faultIn, GitError } from './git/errors';
import { logFailure, type GitTarget } from './git/limit';
import { git, gitLines } from './git/run';

export interface Worktree extends GitTarget {
  /** Where the handoff says to look: the root, or a folder below it. */
  folder: string;
  gitDir: string;
  commonDir: string;
  /** Null before the first commit. */
  head: string | null;
  branch: string;
  operation: { name: string; beganAt: number } | null;
  config: RepoConfig;
}

const OPERATIONS: [marker: string, name: string][] = [
  ['rebase-merge/onto', 'rebase'],
  ['rebase-apply/next', 'rebase'],
  ['MERGE_HEAD', 'merge'],
  ['CHERRY_PICK_HEAD', 'cherry-pick'],
  ['REVERT_HEAD', 'revert'],
];

function operationIn(gitDir: string): Worktree['operation'] {
  const names = new Set(entriesOf(gitDir).map(({ name }) => name));
  for (const [marker, name] of OPERATIONS) {
    const stats = names.has(marker.replace(/\/.*/, '')) && statOf(join(gitDir, marker));
    if (stats) return { name, beganAt: stats.mtimeMs };
  }
  return null;
}

export async function openWorktree(folder: string, signal?: AbortSignal): Promise<Worktree> {
  if (!isFolder(folder)) throw new GitError({ kind: 'no-folder', folder });
  const at = { root: folder, signal };
  const args = [
    'rev-parse',
    '--show-toplevel',
    '--absolute-git-dir',
    '--git-common-dir',
    'HEAD',
    '--symbolic-full-name',
    'HEAD',
    '--',
  ];
  const [answer, config] = await Promise.all([git(at, args, { accept: [0, 128] }), readConfig(at)]);
  const [root, gitDir, commonDir, head, ref] = answer.stdout.toString().split('\n');
  if (!root || !gitDir || !commonDir) {
    const error = new GitError(faultIn(folder, answer.stderr), {
      args,
      stderr: answer.stderr,
      exitCode: answer.code,
    });
    logFailure(folder, error);
    throw error;
  }

  // With no commit, or with a tag called HEAD, rev-parse names no branch. A damaged ref fails here.
  const isNamed = ref === 'HEAD' || ref?.startsWith('refs/');
  const [name] = isNamed ? [ref] : await gitLines(at, ['symbolic-ref', '-q', 'HEAD'], { accept: [0, 1] });
  return {
    folder,
    signal,
    root: resolve(root),
    gitDir: resolve(gitDir),
    commonDir: resolve(folder, commonDir),
    head: answer.code === 0 && head ? head : null,
    branch: name?.startsWith('refs/heads/') ? name.slice('refs/heads/'.length) : DETACHED,
    operation: operationIn(gitDir),
    config,
  };
}
