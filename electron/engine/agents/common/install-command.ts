// Gives the user `handoff-desk` where no installer has: a link to the shim, so that it outlasts a move of the app.
import { accessSync, constants } from 'node:fs';
import { mkdir, rm, symlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { shortenHome } from '../../../common/paths';
import { findProgram } from '../../../common/programs';
import { linkStatOf, orNull, realPath, statOf } from '../../base/files';
import { NotSavedError } from '../../base/store/write';
import { usersPath } from '../launch/login-path';
import { shimPath, shimState, writeShim } from './shim';

const NAME = 'handoff-desk';
/** After the user's own. Homebrew makes them writable. */
const SHARED_FOLDERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['/opt/homebrew/bin', '/usr/local/bin'],
};

const isWritable = (folder: string): boolean =>
  orNull(() => accessSync(folder, constants.W_OK) ?? true) ?? false;

/** Gives what to tell the user. It asks for no password, and replaces no other program. */
export async function installCommand(): Promise<string> {
  const searchPath = await usersPath();
  const found = findProgram(NAME, searchPath);
  if (found) return `${NAME} is on your PATH already: ${shortenHome(found)}.`;

  const onPath = searchPath.split(delimiter).map((folder) => resolve(folder));
  const usual = join(homedir(), '.local', 'bin');
  const others = [join(homedir(), 'bin'), ...(SHARED_FOLDERS[process.platform] ?? [])].filter(isWritable);
  const folder = [usual, ...others].find((each) => onPath.includes(each)) ?? usual;
  const link = join(folder, NAME);
  if (shimState() === 'none') await writeShim();
  try {
    await mkdir(folder, { recursive: true });
    // One that leads nowhere is from before a move.
    if (linkStatOf(link) && !statOf(link)) await rm(link);
    if (realPath(link) !== realPath(shimPath())) await symlink(shimPath(), link);
  } catch (error) {
    throw new NotSavedError(link, error);
  }
  return onPath.includes(folder)
    ? `Installed ${shortenHome(link)}.`
    : `Installed ${shortenHome(link)}. To use it, add this to your shell's profile: export PATH="$HOME/.local/bin:$PATH"`;
}
