import { appendFileSync, linkSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { findProgram } from '../../../electron/common/programs';
import { Sweep } from '../../../electron/engine/desk/watch/sweep';
import { liveDesk, snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

beforeEach(() => void (process.env.HANDOFF_DESK_SWEEP_MS = '30'));

const until = expect.poll;

async function afterTurns(count: number) {
  const turns = vi.spyOn(Sweep.prototype, 'takeTurn');
  await until(() => turns.mock.calls.length).toBeGreaterThan(count);
  turns.mockRestore();
}

/** Waits until no check is under way that could catch the next change by luck. */
async function inSync(repo) {
  world.handoff(repo);
  const live = await liveDesk();
  await until(live.badge).toBe('in-sync');
  await sleep(300);
  await live.checked();
  return live;
}

/** Too many folders to walk, so that a search for its handoffs takes git. */
function largeRepo(name: string) {
  const repo = world.codeRepo(name);
  for (let index = 0; index < 70; index++) mkdirSync(repo.file(`d${index}/deep`), { recursive: true });
  return repo;
}

describe.runIf(isPosix)('the slow round', () => {
  test('starts no git while nothing changes but what git ignores', async () => {
    const trace = (process.env.GIT_TRACE = world.write('trace', ''));
    largeRepo('unwatched');
    const repo = largeRepo('shop').write({ '.gitignore': 'logs/\n', 'logs/server.log': '' });
    await inSync(repo);
    await afterTurns(5);
    const before = readFileSync(trace, 'utf8');
    expect(before).toContain('git diff');
    appendFileSync(repo.file('logs/server.log'), 'more\n');
    await afterTurns(10);
    expect(readFileSync(trace, 'utf8')).toBe(before);
  });

  test('finds an edit that no watch reports', async () => {
    const repo = world.repo('shop', { 'src/deep/a.txt': 'one\n' });
    linkSync(repo.file('src/deep/a.txt'), world.path('link'));
    const { badge } = await inSync(repo);
    appendFileSync(world.path('link'), 'two\n');
    await until(badge).toBe('drifted');
  });

  test("finds a change to the rules that the user's git config names", async () => {
    const repo = world.repo().write({ 'unseen.txt': '' });
    repo.git('config', '--global', 'core.excludesFile', world.write('ignore', 'unseen.txt\n'));
    const { badge } = await inSync(repo);
    world.write('ignore', '');
    await until(badge).toBe('drifted');
  });

  test('finds that a folder above the repo was moved', async () => {
    const { badge } = await inSync(world.repo('group/shop'));
    renameSync(world.path('repos/group'), world.path('moved'));
    await until(badge).toBe('unknown');
  });

  test('finds a handoff deep in a repo that is not watched', async () => {
    const repo = largeRepo('shop');
    const { titles } = await liveDesk();
    await sleep(1500);
    repo.write({ 'd69/deep/HANDOFF.md': '# Deep down\n\nNext: go on.\n' });
    await until(titles).toEqual(['Deep down']);
  });

  test('finds that work which lay in another worktree is wiped', async () => {
    const { repo } = await snapshotted();
    const other = repo.worktree(world.path('other'), 'other').write({ 'a.txt': 'one\ntwo\n' });
    repo.git('checkout', '-q', 'a.txt');
    const { row, checked } = await liveDesk();
    await until(row).toMatchObject({ badge: 'drifted' });
    await sleep(300);
    await checked();
    await until(row).toMatchObject({ isLost: false });
    other.write({ 'a.txt': 'one\n' });
    await until(row).toMatchObject({ isLost: true });
  });

  test('checks again where git has failed, though the repo is as it was', async () => {
    world.handoff(world.repo());
    const fault = world.write('fault', '');
    world.script('bin/git', `[ -e '${fault}' ] && exit 3\nexec ${findProgram('git')} "$@"`);
    process.env.PATH = `${world.path('bin')}:${process.env.PATH}`;
    const { badge } = await liveDesk();
    await until(badge).toBe('unknown');
    rmSync(fault);
    await until(badge).toBe('in-sync');
  });
});
