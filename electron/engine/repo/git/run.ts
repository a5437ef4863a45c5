import { pathFromBytes } from '../../base/path-bytes';
import type { GitTarget } from './limit';
import { spawnGit, type GitOptions, type GitResult } from './spawn';

export type { GitOptions };

/** Where a command can also write, the form that does not is spelled out. */
const READS =
  /^(cat-file|check-(attr|ignore|ref-format)|diff|diff-tree|for-each-ref|grep|log|ls-(files|tree)|merge-base|rev-(list|parse)|status|config --list|hash-object -t|pack-objects --stdout|symbolic-ref -q)( |$)/;

/** The one byte-exact way to ask git. `client.ts` is the other, for answers that are plain text. */
export function git(at: GitTarget, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const command = args.slice(0, 2).join(' ');
  if (!READS.test(command)) return Promise.reject(new Error(`git ${command} is not known to only read.`));
  return spawnGit(at, args, options);
}

export async function gitLines(at: GitTarget, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(at, args, options)).stdout.toString().split('\n').filter(Boolean);
}

/** For commands run with -z. */
export async function gitFields(at: GitTarget, args: string[], options?: GitOptions): Promise<string[]> {
  return pathFromBytes((await git(at, args, options)).stdout)
    .split('\0')
    .filter(Boolean);
}

/** A path as a pathspec that matches nothing else, whatever characters it holds. */
export const literal = (path: string): string => `:(literal)${path}`;
