// Large programs that we fetch are kept between runs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../electron/common/programs';

export const cachePath = (name: string): string =>
  join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'handoff-desk', name);

/** Installs conda-forge's build into the cache, and gives the folder of its programs. Null without micromamba. */
export function fromCondaForge(name: string, version: string, program = name): string | null {
  const prefix = cachePath(`${name}-${version}`);
  if (!existsSync(join(prefix, 'bin', program))) {
    if (!findProgram('micromamba')) return null;
    console.error(`Installing ${name} ${version} into ${prefix}…`);
    const wanted = `${name}=${version}`;
    execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', wanted]);
  }
  return join(prefix, 'bin');
}
