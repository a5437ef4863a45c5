import pLimit from 'p-limit';
import { isFolder } from '../system/files';
import { startJob } from '../system/launcher';
import { pace } from '../system/pace';
import { gitEnvironment, gitProgram, gitTimeoutMs, READ_ONLY_CONFIG } from './environment';
import { GitError, gitFailure, noGit, noRepo } from './errors';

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
}

export interface GitResult {
  stdout: Buffer;
  stderr: string;
  code: number;
}

const MAX_PROCESSES = 12;
const MAX_STDERR_CHARS = 8192;
const limit = pLimit(MAX_PROCESSES);
const running = new Set<() => void>();

process.on('exit', () => running.forEach((kill) => kill()));

function start(folder: string, args: string[], options: GitOptions): Promise<GitResult> {
  const { accept = [0], config = [], env: extraEnv, input, onData, maxBytes = Infinity } = options;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = '';
    const settle = (outcome: number | Error): void => {
      if (!running.delete(kill)) return;
      clearTimeout(silence);
      if (outcome instanceof Error) reject(outcome);
      else resolve({ stdout: Buffer.concat(chunks), stderr, code: outcome });
    };

    const kill = startJob({
      program: gitProgram(),
      args: [...[...READ_ONLY_CONFIG, ...config].flatMap((setting) => ['-c', setting]), ...args],
      folder,
      env: gitEnvironment(),
      extraEnv,
      input,
      onStdout: (chunk) => {
        silence.refresh();
        if (onData) onData(chunk);
        else chunks.push(chunk);
        bytes += chunk.length;
        if (bytes <= maxBytes) return;
        kill();
        settle(0);
      },
      onStderr: (chunk) => (stderr = (stderr + chunk.toString()).slice(0, MAX_STDERR_CHARS)),
      onEnd: (code) => {
        if (code === 'missing')
          settle(isFolder(folder) ? noGit() : noRepo(`The folder ${folder} does not exist`));
        else settle(code !== null && accept.includes(code) ? code : gitFailure(folder, stderr));
      },
    });
    running.add(kill);
    const silence = setTimeout(() => {
      kill();
      const summary = `Git timed out after ${gitTimeoutMs() / 1000} s and was stopped`;
      settle(
        new GitError('timeout', summary, 'See whether git status hangs in this repo too, then refresh.'),
      );
    }, gitTimeoutMs());
  });
}

/** The one byte-exact way to run git. `client.ts` is the other, for answers that are plain text. */
export function git(folder: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return limit(async () => {
    for (let pause = pace(); pause; pause = pace()) await pause;
    return start(folder, args, options);
  });
}

export async function gitLines(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(folder, args, options)).stdout.toString().split('\n').filter(Boolean);
}

/** For commands run with -z. */
export async function gitFields(folder: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(folder, args, options)).stdout.toString().split('\0').filter(Boolean);
}

/** A path as a pathspec that matches nothing else, whatever characters it holds. */
export const literal = (path: string): string => `:(literal)${path}`;
