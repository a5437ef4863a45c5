// Which git to run.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { findProgram } from '../../../common/programs';
import { traitsOf } from '../../../common/system/traits';
import { GitError } from './errors';

/** On macOS this one only starts the developer tools' git. Without them it opens an installer. */
const APPLE_SHIM = '/usr/bin/git';

function hasDeveloperTools(): boolean {
  const folder = spawnSync(findProgram('xcode-select') ?? '/usr/bin/xcode-select', ['-p'])
    .stdout?.toString()
    .trim();
  // An upgrade of the system removes the tools, and leaves their folder on record.
  return Boolean(folder) && existsSync(join(folder, APPLE_SHIM));
}

function search(searchPath: string): string | null {
  for (const folder of [...searchPath.split(delimiter), ...traitsOf().gitFolders(process.env)]) {
    const program = findProgram('git', folder);
    if (program && (process.platform !== 'darwin' || program !== APPLE_SHIM || hasDeveloperTools()))
      return program;
  }
  return null;
}

let found: { searchPath: string; program: string } | null = null;

export function gitProgram(): string {
  const searchPath = process.env.PATH ?? '';
  if (found?.searchPath === searchPath) return found.program;
  const program = search(searchPath);
  if (!program) throw new GitError({ kind: 'no-git' });
  found = { searchPath, program };
  return program;
}
