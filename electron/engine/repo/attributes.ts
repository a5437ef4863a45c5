import { upsert } from '../../../shared/memo';
import { pathFromBytes } from '../base/path-bytes';
import type { GitTarget } from './git/limit';
import { git } from './git/run';

/** Runs git on that input, and gives what it prints. */
export type Ask = (args: string[], input: string[]) => Promise<string>;

export const askAt =
  (at: GitTarget): Ask =>
  async (args, input) =>
    pathFromBytes((await git(at, args, { input })).stdout);

/** By path, as `git check-attr` words them. Those that are unspecified are left out. */
export async function attributesOf<Name extends string>(
  ask: Ask,
  paths: string[],
  names: readonly Name[],
): Promise<Map<string, Partial<Record<Name, string>>>> {
  const input = paths.map((path) => `${path}\0`);
  const printed = paths.length > 0 ? await ask(['check-attr', '-z', '--stdin', ...names], input) : '';
  const found = new Map<string, Partial<Record<Name, string>>>();
  for (const [, path = '', name, value] of printed.matchAll(/([^\0]*)\0([^\0]*)\0([^\0]*)\0/g))
    if (value !== 'unspecified')
      upsert(found, path, (): Partial<Record<Name, string>> => ({}))[name as Name] = value;
  return found;
}
