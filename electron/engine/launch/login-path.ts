import { spawn } from 'node:child_process';
import { delimiter } from 'node:path';
import { once } from '../../../shared/memo';

const TIMEOUT_MS = 5000;
const MARK = '_HANDOFF_DESK_PATH_';

function readLoginPath(shell: string): Promise<string> {
  return new Promise((resolve) => {
    // printenv, since fish would print $PATH with spaces. The marks set it apart from whatever a profile prints.
    const child = spawn(shell, ['-ilc', `echo ${MARK}; printenv PATH; echo ${MARK}`], {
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

/** An app started from a dock lacks the shell's PATH, and with it the agents and git's filters. */
export const adoptLoginPath = once(async (): Promise<void> => {
  if (process.platform === 'win32') return;
  const login = await readLoginPath(process.env.SHELL || '/bin/sh');
  const folders = [process.env.PATH ?? '', login].flatMap((path) => path.split(delimiter)).filter(Boolean);
  process.env.PATH = [...new Set(folders)].join(delimiter);
});
