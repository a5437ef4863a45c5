import { existsSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { gitText } from '../../../electron/engine/repo/git/client';
import { git } from '../../../electron/engine/repo/git/run';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

const CLIENTS = {
  'our own runner': (at, args) => git(at, args),
  'simple-git': (at, args) => gitText(at, args),
};

/** Puts a git on the PATH that notes its process id and never answers. */
function hangingGit() {
  const pids = world.path('pids');
  world.script('hang/git', `echo $$ >> '${pids}'; exec sleep 600`);
  process.env.PATH = world.path('hang') + delimiter + process.env.PATH;
  // The shell makes the file before it writes a line.
  const started = () =>
    existsSync(pids) ? readFileSync(pids, 'utf8').split('\n').slice(0, -1).map(Number) : [];
  const isAlive = (pid) => {
    try {
      return process.kill(pid, 0);
    } catch {
      return false;
    }
  };
  return { started, alive: () => started().filter(isAlive) };
}

describe.each(Object.entries(CLIENTS))('through %s', (_, run) => {
  test('a failure keeps its arguments and what git said', async () => {
    await expect(run({ root: world.repo().path }, ['log', 'no-such-ref'])).rejects.toMatchObject({
      code: 'git',
      fault: { kind: 'git-failed' },
      call: {
        args: expect.arrayContaining(['log', 'no-such-ref']),
        stderr: expect.stringContaining("Use '--' to separate paths"),
      },
    });
  });

  test.runIf(isPosix)('a cancelled call ends with the reason, and its process with it', async () => {
    const root = world.repo().path;
    const { alive } = hangingGit();
    const controller = new AbortController();
    const call = run({ root, signal: controller.signal }, ['status']);
    await expect.poll(alive).toHaveLength(1);
    controller.abort(new Error('no longer wanted'));
    await expect(call).rejects.toThrow('no longer wanted');
    await expect.poll(alive).toEqual([]);
  });
});

test.runIf(isPosix)(
  'both clients share one limit, and a call that is cancelled while it waits never starts',
  async () => {
    const root = world.repo().path;
    const { started, alive } = hangingGit();
    // A process that has run for a while makes room for another, so the clock stands still.
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const controllers = Array.from({ length: 20 }, () => new AbortController());
    const clients = Object.values(CLIENTS);
    const calls = controllers.map(({ signal }, index) =>
      clients[index % 2]({ root, signal }, ['status']).catch(() => 'cancelled'),
    );
    while (alive().length < 12) await new Promise(setImmediate);
    expect(alive()).toHaveLength(12);
    vi.useRealTimers();
    for (const controller of controllers) controller.abort(new Error('no longer wanted'));
    await Promise.all(calls);
    expect(started()).toHaveLength(12);
  },
);
