// Every git process passes through here, whichever client starts it.
import pLimit from 'p-limit';
import { log } from '../../../common/log';
import { untilSettledOr } from '../../../common/timing';
import { pace } from '../../base/pace';
import { GitError } from './errors';

/** Where git runs, and what stops it. A `Worktree` is one. */
export interface GitTarget {
  root: string;
  signal?: AbortSignal;
}

const SLOW_MS = 2000;
const MAX_LOGGED_ARGUMENTS = 12;
/** An older process no longer counts against the lower limit, so those that hang do not hold up the rest. */
const YOUNG_MS = 400;
const youngProcesses = pLimit(12);
const allProcesses = pLimit(96);

const commandIn = (root: string, args: string[]): string =>
  `git ${args.slice(0, MAX_LOGGED_ARGUMENTS).join(' ')} in ${root}`;

/** Logs only git's own last words: the rest of stderr can be a filter's, which may quote a file. */
export function logFailure(root: string, { fault, call }: GitError): void {
  if (!call) return;
  const lastWords = /(?:^|\n)(fatal: .*)\n?$/.exec(call.stderr)?.[1] ?? '';
  log(`${commandIn(root, call.args)} failed (${fault.kind}, exit ${call.exitCode ?? 'none'}) ${lastWords}`);
}

/** Runs `start` once a process is free, unless the call was cancelled meanwhile, and logs what goes wrong. */
export function withGitProcess<T>(
  { root, signal }: GitTarget,
  args: string[],
  start: () => Promise<T>,
): Promise<T> {
  const run = async (): Promise<T> => {
    for (let pause = pace(); pause; pause = pace()) await pause;
    signal?.throwIfAborted();
    const began = performance.now();
    try {
      const result = await start();
      const tookMs = Math.round(performance.now() - began);
      if (tookMs >= SLOW_MS) log(`${commandIn(root, args)} was slow:`, `${tookMs} ms`);
      return result;
    } catch (error) {
      if (error instanceof GitError) logFailure(root, error);
      throw error;
    }
  };
  return allProcesses(
    () =>
      new Promise<T>((resolve) => {
        void youngProcesses(() => {
          const running = run();
          resolve(running);
          return untilSettledOr(YOUNG_MS, running);
        });
      }),
  );
}
