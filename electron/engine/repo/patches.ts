// What commits changed, apart from where in their files and on top of what.
import type { CommitRange } from '../../../shared/handoff';
import { PLAIN_DIFF } from './edits';
import type { GitTarget } from './git/limit';
import { git, literal } from './git/run';
import { batchesOf } from './objects';

const MAX_COMMITS = 2000;
const MAX_BYTES = 32 << 20;

export interface CommitPatch {
  sha: string;
  subject: string;
  /** By the `diff --git` line of each file, its added and deleted lines, or for a binary file its ids. */
  files: Map<string, string[]>;
}

/** Newest first, without merges. With `paths`, only what they did to those. Null where there is too much to read. */
export async function patchesIn(
  at: GitTarget,
  { from, to }: CommitRange,
  paths: string[] = [],
): Promise<CommitPatch[] | null> {
  const args = [
    'log',
    ...PLAIN_DIFF,
    '--no-merges',
    '--full-history',
    '-p',
    '-U0',
    '--no-renames',
    '--full-index',
    `-${MAX_COMMITS}`,
  ];
  const range = [
    to,
    ...(from ? [`^${from}`] : []),
    '--',
    ...(batchesOf(paths).length > 1 ? [] : paths.map(literal)),
  ];
  const { stdout } = await git(at, [...args, '--format=%x01%H %s', ...range], { maxBytes: MAX_BYTES });
  if (stdout.length > MAX_BYTES) return null;
  const commits: CommitPatch[] = [];
  let [lines, ids] = [[] as string[], ''];
  for (const line of stdout.toString().split('\n')) {
    if (line.startsWith('\x01')) {
      const [sha = '', ...words] = line.slice(1).split(' ');
      commits.push({ sha, subject: words.join(' '), files: new Map() });
    } else if (line.startsWith('diff --git ')) commits.at(-1)?.files.set(line, (lines = []));
    else if (line.startsWith('index ')) ids = line;
    else if (line.startsWith('Binary files ')) lines.push(ids);
    else if (/^([+-]|new mode|deleted file)/.test(line)) lines.push(line);
  }
  return commits.length < MAX_COMMITS ? commits : null;
}
