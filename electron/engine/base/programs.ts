import { spawn, type ChildProcess } from 'node:child_process';
import { Readable } from 'node:stream';
import { errorCode } from '../../common/errors';
import { traitsOf } from '../../common/system/traits';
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

const hasGroups = traitsOf().hasProcessGroups;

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
