// Starts git, whatever it is to do. Only `run.ts`, the scratch repo and the writer may call this.
import { isFolder } from '../../base/files';
import { startProgram } from '../../base/shell-pool';
import type { GitFault } from '../../model/obstacle';
import { gitEnvironment, gitProgram, gitTimeoutMs, READ_ONLY_CONFIG } from './environment';
import { faultIn, GitError } from './errors';
import { withGitProcess, type GitTarget } from './limit';

export interface GitOptions {
  /** Exit codes that are answers, not failures. */
  accept?: number[];
  config?: string[];
  env?: NodeJS.ProcessEnv;
  input?: (string | Buffer)[];
  /** Takes the output as it comes, in place of `stdout`. */
  onData?: (chunk: Buffer) => void;
  /** Stops git once it has printed more than this. */
  maxBytes?: number;
  /** How long it may stay silent. */
  timeoutMs?: number;
}

export interface GitResult {
  stdout: Buffer;
  stderr: string;
  code: number;
}

const MAX_STDERR_CHARS = 8192;
const running = new Set<() => void>();

process.on('exit', () => running.forEach((kill) => kill()));

function start({ root, signal }: GitTarget, args: string[], options: GitOptions): Promise<GitResult> {
  const { accept = [0], config = [], env: extraEnv, input, onData, maxBytes = Infinity } = options;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = '';
    const failure = (fault: GitFault, exitCode: number | null = null): GitError =>
      new GitError(fault, { args, stderr, exitCode });
    const settle = (outcome: number | Error): void => {
      if (!running.delete(kill)) return;
      clearTimeout(silence);
      signal?.removeEventListener('abort', onAbort);
      if (outcome instanceof Error) reject(outcome);
      else resolve({ stdout: Buffer.concat(chunks), stderr, code: outcome });
    };
    const stop = (outcome: number | Error): void => {
      kill();
      settle(outcome);
    };
    const onAbort = (): void => stop(signal?.reason as Error);

    const kill = startProgram({
      program: gitProgram(),
      args: [...[...READ_ONLY_CONFIG, ...config].flatMap((setting) => ['-c', setting]), ...args],
      folder: root,
      env: gitEnvironment(),
      extraEnv,
      input,
      onStdout: (chunk) => {
        silence.refresh();
        if (onData) onData(chunk);
        else chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > maxBytes) stop(0);
      },
      onStderr: (chunk) => (stderr = (stderr + chunk.toString()).slice(0, MAX_STDERR_CHARS)),
      onEnd: (code) => {
        if (code === 'missing')
          settle(failure(isFolder(root) ? { kind: 'no-git' } : { kind: 'no-folder', folder: root }));
        else settle(code !== null && accept.includes(code) ? code : failure(faultIn(root, stderr), code));
      },
    });
    running.add(kill);
    signal?.addEventListener('abort', onAbort);
    const { timeoutMs = gitTimeoutMs() } = options;
    const silence = setTimeout(
      () => stop(failure({ kind: 'timeout', seconds: timeoutMs / 1000 })),
      timeoutMs,
    );
  });
}

export function spawnGit(at: GitTarget, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return withGitProcess(at, args, () => start(at, args, options));
}
