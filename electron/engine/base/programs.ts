import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import { Readable } from 'node:stream';
import { errorCode } from '../../common/errors';
import { entriesOf } from './files';
import { onDisk } from './path-bytes';

export interface Command {
  program: string;
  args: string[];
  folder: string;
  env: NodeJS.ProcessEnv;
  /** On top of `env`, for this job alone. */
  extraEnv?: NodeJS.ProcessEnv;
  input?: (string | Buffer)[];
  onStdout: (chunk: Buffer) => void;
  onStderr: (chunk: Buffer) => void;
  /** Null if it was killed or could not be started, and `missing` if the program or the folder is not there. */
  onEnd: (code: number | null | 'missing') => void;
}

const hasGroups = process.platform !== 'win32';

/** Kills the whole group, since what hangs is often something that the program started. */
export function killGroup(child: ChildProcess): void {
  try {
    if (hasGroups && child.pid) process.kill(-child.pid, 'SIGKILL');
    else child.kill('SIGKILL');
  } catch {
    // It had already gone.
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}

/**
 * Starts a program that may outlive us. On Linux it would inherit Chromium's files, and keep our sockets and
 * watches open after we quit, so it gets the null device in their places.
 */
export function startDetached(program: string, args: string[], folder: string): ChildProcess {
  const open = process.platform === 'linux' ? entriesOf('/proc/self/fd').map(({ name }) => Number(name)) : [];
  const nothing = openSync(devNull, 'r+');
  try {
    const stdio = Array.from({ length: Math.max(2, ...open) + 1 }, (_, fd) =>
      open.includes(fd) ? nothing : 'ignore',
    );
    return spawn(program, args, { cwd: folder, detached: true, stdio });
  } finally {
    closeSync(nothing);
  }
}

/** Returns the function that kills it. */
export function startDirectly({
  program,
  args,
  folder,
  env,
  extraEnv,
  input,
  onStdout,
  onStderr,
  onEnd,
}: Command): () => void {
  const child = spawn(program, args, {
    cwd: folder,
    env: { ...env, ...extraEnv },
    stdio: [input ? 'pipe' : 'ignore', 'pipe', 'pipe'],
    detached: hasGroups,
    windowsHide: true,
  });
  child.stdout?.on('data', onStdout);
  child.stderr?.on('data', onStderr);
  child.on('close', onEnd).on('error', (error) => {
    onStderr(Buffer.from(error.message));
    onEnd(errorCode(error) === 'ENOENT' ? 'missing' : null);
  });
  // A broken pipe only means that the program has ended, and its exit code says why.
  const chunks = input?.map((chunk) => (typeof chunk === 'string' ? onDisk(chunk) : chunk));
  if (chunks && child.stdin) Readable.from(chunks).pipe(child.stdin.on('error', () => undefined));
  return () => killGroup(child);
}
