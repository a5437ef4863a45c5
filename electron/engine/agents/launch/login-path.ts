import { spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { once } from '../../../../shared/memo';
import { findProgram } from '../../../common/programs';
import { loginArguments } from './scripts';

const TIMEOUT_MS = 5000;
const MARK = '_HANDOFF_DESK_PATH_';

export const loginShell = (): string => findProgram(process.env.SHELL ?? '') ?? '/bin/sh';

const joined = (...paths: string[]): string =>
  [...new Set(paths.flatMap((path) => path.split(delimiter)))].filter(Boolean).join(delimiter);

function readLoginPath(): Promise<string> {
  if (process.platform === 'win32') return Promise.resolve('');
  const shell = loginShell();
  return new Promise((resolve) => {
    // printenv, since fish would print $PATH with spaces. The marks set it apart from whatever a profile prints.
    const child = spawn(shell, loginArguments(shell, `echo ${MARK}; printenv PATH; echo ${MARK}`), {
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: true,
    });
    let output = '';
    const finish = (): void => {
      clearTimeout(timer);
      child.kill('SIGKILL');
      resolve(output.split(MARK).length > 2 ? (output.split(MARK)[1]?.trim() ?? '') : '');
    };
    const timer = setTimeout(finish, TIMEOUT_MS);
    child.on('error', finish).on('close', finish);
    child.stdout.on('data', (chunk: Buffer) => {
      output += chunk.toString();
      if (output.split(MARK).length > 2) finish();
    });
  });
}

/** Where the user's own terminal finds programs, and then where we do. It is read anew, as they install things. */
export const usersPath = async (): Promise<string> => joined(await readLoginPath(), process.env.PATH ?? '');

/** An app started from a dock lacks the shell's PATH, and with it the git that the user runs, and git's filters. */
export const adoptLoginPath = once(async (): Promise<void> => {
  process.env.PATH = await usersPath();
});
