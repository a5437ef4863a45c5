import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram } from '../electron/common/programs';
import { cachePath } from './cache';

/** Installs conda-forge's build into the cache, and gives the folder of its programs. Null without micromamba. */
export function fromCondaForge(name: string, version: string, program = name): string | null {
  const prefix = cachePath(`${name}-${version}`);
  if (!existsSync(join(prefix, 'bin', program))) {
    if (!findProgram('micromamba')) return null;
    console.error(`Installing ${name} ${version} into ${prefix}…`);
    execFileSync('micromamba', [
      'create',
      '-y',
      '-q',
      '-p',
      prefix,
      '-c',
      'conda-forge',
      `${name}=${version}`,
    ]);
  }
  return join(prefix, 'bin');
}
