// The tests of reftable repos need git 2.45, which many systems lack.
import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { findProgram } from '../electron/common/programs';
import { fromCondaForge } from './cache';

export const NEWEST_GIT = '2.56';

function hasReftables(git: string): boolean {
  const [major = 0, minor = 0] = execFileSync(git, ['--version']).toString().match(/\d+/g)?.map(Number) ?? [];
  return major > 2 || minor >= 45;
}

/** The folder of such a git: the machine's own, or else conda-forge's. Null where neither is to be had. */
export function reftableGitFolder(): string | null {
  const own = findProgram('git');
  return own && hasReftables(own) ? dirname(own) : fromCondaForge('git', NEWEST_GIT);
}
