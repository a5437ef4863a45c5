import {
  appendFileSync,
  chmodSync,
  cpSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findProgram } from '../../../electron/common/programs';
import { ChangePacer } from '../../../electron/engine/desk/watch/change-pacer';
import { liveDesk } from '../../helpers/desk';
import { takesAnyName } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

// The slow sweep would in time hide a missing watch, so these tests run without it.
beforeEach(() => void (process.env.HANDOFF_DESK_SWEEP_MS = '3600000'));

const until = expect.poll;

/** Watches the repo, and waits until no check is under way that could catch the next change by luck. */
async function inSync(repo) {
  world.handoff(repo);
  const live = await liveDesk();
  await until(live.badge).toBe('in-sync');
  await live.checked();
  return live;
}

/** Puts a git on the PATH that runs `before` first. */
function wrapGit(before: string) {
  world.script('bin/git', `${before}\nexec ${findProgram('git')} "$@"`);
  process.env.PATH = `${world.path('bin')}:${process.env.PATH}`;
}

test.each([
  ['an edit in .github/', (repo) => repo.write({ 'lib/.github/ci.yml': 'edited\n' })],
  ['an edit in vendor/', (repo) => repo.write({ 'lib/vendor/x.c': 'edited\n' })],
  ['a new file', (repo) => repo.write({ 'lib/new.txt': 'new\n' })],
  ['an amend', (repo) => repo.git('-C', 'lib', 'commit', '-q', '--amend', '-m', 'Other')],
])('in a submodule, %s shows', async (_, change) => {
  const repo = world.withSubmodule({ '.github/ci.yml': 'ci\n', 'vendor/x.c': 'x\n' });
  const { badge } = await inSync(repo);
  change(repo);
  await until(badge).toBe('drifted');
});

test('a repo that is swapped for a copy is watched anew', async () => {
  const repo = world.repo('shop', { 'd/a.txt': 'one\n' });
  const { badge } = await inSync(repo);
  cpSync(repo.path, world.path('copy'), { recursive: true });
  writeFileSync(world.path('copy/d/a.txt'), 'edited\n');
  renameSync(repo.path, world.path('old'));
  renameSync(world.path('copy'), repo.path);
  await until(badge).toBe('drifted');
  repo.write({ 'd/a.txt': 'one\n' });
  await until(badge).toBe('in-sync');
});

test('a worktree that is removed bit by bit ends as lost work', async () => {
  const linked = world.repo().worktree(world.path('linked'), 'lamp').write({ 'n.txt': 'new\n' });
  const { badge, row } = await inSync(linked);
  linked.remove('.git');
  await until(badge).toBe('parked');
  expect(row()!.isLost).toBe(false);
  linked.remove('.');
  await until(() => row()!.isLost).toBe(true);
});

test('an ignored folder that is replaced by a file shows', async () => {
  const repo = world.repo('shop', { '.gitignore': 'build/\n' }).write({ 'build/x': '' });
  const { badge } = await inSync(repo);
  repo.remove('build');
  await sleep(200);
  repo.write({ build: 'a file\n' });
  await until(badge).toBe('drifted');
});

test.runIf(isPosix)('a mode change on an untracked file shows', async () => {
  const repo = world.repo().write({ 'run.sh': '' });
  const { badge } = await inSync(repo);
  chmodSync(repo.file('run.sh'), 0o755);
  await until(badge).toBe('drifted');
});

test('a new file in a folder whose name is not UTF-8 shows', async ({ skip }) => {
  skip(!takesAnyName());
  const repo = world.repo();
  const folder = Buffer.from(`${repo.path}/caf\xe9`, 'latin1');
  mkdirSync(folder);
  const { badge } = await inSync(repo);
  writeFileSync(Buffer.concat([folder, Buffer.from('/x')]), '');
  await until(badge).toBe('drifted');
});

test.runIf(isPosix)(
  'where git hangs, outdated verdicts turn to Checking, and a healthy repo is not held up',
  async () => {
    // Longer than the test may run, so only a repo that does not wait can pass.
    process.env.HANDOFF_DESK_GIT_TIMEOUT_MS = '600000';
    const hang = world.path('hang');
    wrapGit(`case "$PWD" in */slow*) while [ -e ${hang} ]; do sleep 0.5; done;; esac`);
    const names = ['slow1', 'slow2', 'slow3', 'slow4', 'slow5', 'healthy'];
    const repos = names.map((title) => world.dirty(title, { title }).repo);
    const { badge } = await liveDesk();
    onTestFinished(() => rmSync(hang, { force: true }));
    const badges = () => names.map(badge).join();
    await until(badges).toBe(names.map(() => 'in-sync').join());

    writeFileSync(hang, '');
    for (const repo of repos) repo.write({ 'x.txt': '' }).git('add', 'x.txt');
    await until(badges).toBe(`${'checking,'.repeat(5)}drifted`);
    rmSync(hang);
    await until(badges).toBe(names.map(() => 'drifted').join());
  },
);

test.runIf(isPosix)(
  'an ignored log that appears later costs one git process, and counts once it is not ignored',
  async () => {
    wrapGit(`echo "$*" >> ${world.path('calls')}`);
    const repo = world.repo();
    world.write(repo.file('.git/info/exclude'), '*.log\n');
    const { badge } = await inSync(repo);
    writeFileSync(world.path('calls'), '');
    for (let line = 0; line < 20; line++) {
      appendFileSync(repo.file('dev.log'), 'more\n');
      await sleep(30);
      await until(() => readFileSync(world.path('calls'), 'utf8')).not.toBe('');
    }
    const calls = readFileSync(world.path('calls'), 'utf8').trim().split('\n');
    expect(calls.filter((call) => !call.includes('check-ignore'))).toEqual([]);
    expect(calls.length).toBeLessThan(10);
    world.write(repo.file('.git/info/exclude'), '');
    await until(badge).toBe('drifted');
  },
);

describe('a file that never stops changing', () => {
  beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
  afterEach(() => void vi.useRealTimers());

  async function afterAMinute(isNews = false) {
    const batches = [];
    const pacer = new ChangePacer(
      async (paths) => Boolean(batches.push(paths)) && isNews,
      () => 30_000,
    );
    for (let tick = 0; tick < 1200; tick++) {
      pacer.add('log');
      await vi.advanceTimersByTimeAsync(50);
    }
    return { pacer, batches };
  }

  test('is checked less and less often', async () => {
    expect((await afterAMinute()).batches.length).toBeLessThan(20);
  });

  test('is checked each time while that brings news', async () => {
    expect((await afterAMinute(true)).batches).toHaveLength(1200);
  });

  test('does not delay a change to another', async () => {
    const { pacer, batches } = await afterAMinute();
    pacer.add('source');
    await vi.advanceTimersByTimeAsync(50);
    expect(batches.at(-1)).toEqual(['log', 'source']);
  });

  test('is checked once more soon after it stops', async () => {
    const { batches } = await afterAMinute();
    const before = batches.length;
    await vi.advanceTimersByTimeAsync(2000);
    expect(batches).toHaveLength(before + 1);
  });
});
