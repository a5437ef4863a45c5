import { join } from 'node:path';
import { entriesOf, linkStatOf, streamRegular } from '../system/files';
import { git } from './run';
import { openWorktree, type Worktree } from './worktree';

const GITLINK_MODE = Buffer.from([0, 0, 0xe0, 0]);
const MAX_SUBMODULE_DEPTH = 8;

/** An index that nowhere holds a submodule's mode has none, which saves most repos a git call. */
async function mayHaveSubmodules({ gitDir }: Worktree): Promise<boolean> {
  if (entriesOf(gitDir).some(({ name }) => name.startsWith('sharedindex.'))) return true;
  let isFound = false;
  let tail = Buffer.alloc(0);
  await streamRegular(join(gitDir, 'index'), Infinity, (chunk) => {
    isFound ||=
      chunk.includes(GITLINK_MODE) || Buffer.concat([tail, chunk.subarray(0, 3)]).includes(GITLINK_MODE);
    tail = Buffer.from(chunk.subarray(-3));
  }).catch(() => undefined);
  return isFound;
}

async function submodulesOf(worktree: Worktree): Promise<string[]> {
  if (!(await mayHaveSubmodules(worktree))) return [];
  const { stdout } = await git(worktree, ['ls-files', '--stage', '-z']);
  return [...stdout.toString().matchAll(/(?:^|\0)160000 \w+ \d\t([^\0]+)/g)]
    .map(([, path = '']) => join(worktree.root, path))
    .filter((folder) => linkStatOf(join(folder, '.git')));
}

/** The programs that reading this tree could start. Git looks into submodules, so theirs count too. */
export async function ownPrograms(worktree: Worktree, depth = 0): Promise<string[]> {
  const programs = [...worktree.config.ownPrograms];
  for (const folder of depth < MAX_SUBMODULE_DEPTH ? await submodulesOf(worktree) : []) {
    programs.push(...(await ownPrograms(await openWorktree(folder, worktree.signal), depth + 1)));
  }
  return [...new Set(programs)];
}
