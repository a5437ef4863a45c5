import { join, resolve } from 'node:path';
import { DETACHED } from '../../../shared/handoff';
import { entriesOf, isFolder, statOf } from '../system/files';
import { readConfig, type RepoConfig } from './config';
import { gitFailure, noRepo } from './errors';
import { git, gitLines } from './run';

export interface Worktree {
  /** Where the handoff says to look: the root, or a folder below it. */
  folder: string;
  root: string;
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

export async function openWorktree(folder: string): Promise<Worktree> {
  if (!isFolder(folder)) throw noRepo(`The folder ${folder} does not exist`);
  const question = [
    '--show-toplevel',
    '--absolute-git-dir',
    '--git-common-dir',
    'HEAD',
    '--symbolic-full-name',
    'HEAD',
  ];
  const [answer, config] = await Promise.all([
    git(folder, ['rev-parse', ...question, '--'], { accept: [0, 128] }),
    readConfig(folder),
  ]);
  const [root, gitDir, commonDir, head, ref] = answer.stdout.toString().split('\n');
  if (!root || !gitDir || !commonDir) throw gitFailure(folder, answer.stderr);

  // With no commit, or with a tag called HEAD, rev-parse names no branch. A damaged ref fails here.
  const isNamed = ref === 'HEAD' || ref?.startsWith('refs/');
  const [name] = isNamed ? [ref] : await gitLines(folder, ['symbolic-ref', '-q', 'HEAD'], { accept: [0, 1] });
  return {
    folder,
    root: resolve(root),
    gitDir: resolve(gitDir),
    commonDir: resolve(folder, commonDir),
    head: answer.code === 0 && head ? head : null,
    branch: name?.startsWith('refs/heads/') ? name.slice('refs/heads/'.length) : DETACHED,
    operation: operationIn(gitDir),
    config,
  };
}
