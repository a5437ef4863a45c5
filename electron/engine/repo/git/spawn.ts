// Starts git, whatever it is to do. Only `run.ts`, the scratch repo and the writer may call this.
import { startProgram } from '../../base/shell-pool';
import { wslGitIn } from '../../base/wsl';
import type { GitFault } from '../../model/obstacle';
import {
  DEFAULT_CONFIG,
  gitEnvironment,
  gitTimeoutMs,
  OWN_VARIABLES,
  readOnlyConfig,
  VERSION_PROBE,
} from './environment';
import { faultIn, folderFault, GitError } from './errors';
import { withGitProcess, type GitTarget } from './limit';
import { gitProgram } from './program';

export interface GitOptions {
  /** Exit codes that are answers, not failures. */
  accept?: number[];
  config?: string[];
  /** Keeps the user's own diff settings, by which the fingerprint is defined. */
  isAsConfigured?: boolean;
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

    const wsl = wslGitIn(root, Object.keys({ ...OWN_VARIABLES, ...extraEnv }));
    const settings = [
      ...readOnlyConfig(wsl !== null),
      ...(options.isAsConfigured ? [] : DEFAULT_CONFIG),
      ...config,
    ].flatMap((setting) => ['-c', setting]);
    const words = [VERSION_PROBE, ...settings, ...args];
    const kill = startProgram({
      program: wsl?.program ?? gitProgram(),
      args: wsl ? [...wsl.args, ...wsl.translate(words)] : words,
      folder: root,
      env: gitEnvironment(),
      extraEnv: wsl ? { ...extraEnv, ...wsl.env } : extraEnv,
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
        if (code === 'missing') settle(failure(folderFault(root) ?? { kind: 'no-git' }));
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
