// The tests of reftable repos need git 2.45, which many systems lack.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findProgram } from '../electron/common/programs';
import { cachePath } from './cache';

const VERSION = '2.56';

function hasReftables(git: string): boolean {
  const [major = 0, minor = 0] = execFileSync(git, ['--version']).toString().match(/\d+/g)?.map(Number) ?? [];
  return major > 2 || minor >= 45;
}

/** The folder of such a git: the machine's own, or else conda-forge's. Null where neither is to be had. */
export function reftableGitFolder(): string | null {
  const own = findProgram('git');
  if (own && hasReftables(own)) return dirname(own);
  if (!findProgram('micromamba')) return null;
  const prefix = cachePath(`git-${VERSION}`);
  if (!existsSync(join(prefix, 'bin', 'git'))) {
    console.error(`Installing git ${VERSION} into ${prefix}…`);
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', `git=${VERSION}`]);
  }
  return join(prefix, 'bin');
}
