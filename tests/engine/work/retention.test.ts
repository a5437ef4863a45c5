import { randomBytes } from 'node:crypto';
import { readFileSync, renameSync, rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { keep } from '../../../electron/engine/work/checkpoints/not-kept';
import { cli } from '../../helpers/cli';
import { loadedDesk, snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import {
  alarms,
  checkpointsOf,
  openStore,
  rescue,
  rescued,
  snapshots,
  storedContents,
  turn,
} from '../../helpers/snapshots';
import { lines, wipeTree, WORK } from '../../helpers/work';

const DAY_MS = 86_400_000;

/** Lets the days pass one by one, with a look at the list on each. */
async function pass(days: number, jump = 1) {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { desk } = await loadedDesk();
  for (let day = 0; day < days; day += jump) {
    vi.setSystemTime(Date.now() + jump * DAY_MS);
    desk.prune();
  }
}

async function growing(repo, turns: number) {
  for (let index = 1; index <= turns; index++) await turn(repo, { 'n.txt': lines('lamp', 10 * index) });
  await cli.list();
}

describe('by age', () => {
  test('every checkpoint stays a week, then one a day, and in the end only the newest', async () => {
    const repo = world.repo();
    await pass(0);
    vi.setSystemTime(new Date(Date.now() + DAY_MS).setUTCHours(12));
    await growing(repo, 3);
    await pass(1);
    await turn(repo, { 'm.txt': 'more\n' });
    await cli.list();
    await pass(6);
    expect(checkpointsOf(repo)).toHaveLength(5);

    const before = storedContents().length;
    await pass(3);
    expect(checkpointsOf(repo).map(({ files }) => files.length)).toEqual([1, 2]);
    expect(storedContents().length).toBeLessThan(before);
    await pass(90);
    expect(checkpointsOf(repo).map(({ files }) => files.length)).toEqual([2]);
  });

  test("an open task's baseline and newest checkpoint stay, and so does work that is lost", async () => {
    const { repo, file } = await snapshotted();
    const other = world.repo('other');
    await growing(repo, 2);
    await turn(other, { 'n.txt': WORK });
    await turn(other, wipeTree);
    await pass(200);

    expect(checkpointsOf(repo)).toHaveLength(2);
    await rescue(file);
    expect(rescued('d/n.txt').toString()).toBe('new\n');
    const [{ id }] = await alarms();
    await cli.run('rescue', id, '--to', 'lost');
    expect(readFileSync(world.path('lost/n.txt'), 'utf8')).toBe(WORK);

    await cli.list();
    await pass(2);
    expect(checkpointsOf(other).flatMap(({ files }) => files)).toEqual([]);
  });

  test('a snapshot goes 30 days after its handoff is done or gone, and not while that is open or merely unlisted', async () => {
    const [open, done, gone, outside] = ['open', 'done', 'gone', 'outside'].map((name) => world.dirty(name));
    renameSync(outside.file, world.path('outside.md'));
    for (const file of [open.file, done.file, gone.file, world.path('outside.md')]) await cli.check(file);
    await cli.run('done', done.file);
    rmSync(gone.file);
    await cli.list();

    await pass(30);
    expect(snapshots()).toHaveLength(4);
    await pass(3);
    expect(
      snapshots()
        .map(({ root }) => root)
        .sort(),
    ).toEqual([open.repo.path, outside.repo.path]);
  });

  test('the count starts over when a task is reopened', async () => {
    const { file } = await snapshotted();
    await cli.run('done', file);
    await pass(25);
    await cli.run('reopen', file);
    await cli.run('done', file);
    await pass(25);
    expect(snapshots()).toHaveLength(1);
  });

  test.each([
    ['jumps ten years ahead', () => pass(3650, 3650)],
    ['was ten years behind', async () => {}],
  ])('nothing expires when the clock %s', async (name, then) => {
    const { repo, file } = world.dirty();
    await pass(0);
    if (name.includes('behind')) vi.setSystemTime(Date.now() - 3650 * DAY_MS);
    await cli.check(file);
    await cli.run('done', file);
    await growing(repo, 3);
    vi.useRealTimers();
    await then();
    await cli.list();
    expect(checkpointsOf(repo)).toHaveLength(4);
    expect(snapshots()).toHaveLength(1);
  });
});

describe('for room', () => {
  const noise = () => ({ 'n.bin': randomBytes(100_000) });
  const take = async (repo, store) =>
    keep(await (await loadedDesk()).desk.checker.reader(repo.path), store, 'check');

  test("the oldest go, done tasks' snapshots among them, and never a baseline, a loss or new work", async () => {
    const [open, done] = ['open', 'done'].map((name) => {
      const repo = world.repo(name).write(noise());
      return { repo, file: world.handoff(repo) };
    });
    for (const { file } of [open, done]) await cli.check(file);
    await cli.run('done', done.file);
    await turn(done.repo, (repo) => repo.commit('Done'));
    const wiped = world.repo('wiped');
    await turn(wiped, { 'n.txt': WORK });
    await turn(wiped, wipeTree);
    await cli.list();

    const store = openStore({ totalBytes: 600_000 });
    for (let index = 0; index < 10; index++) {
      const files = noise();
      const [{ hash }] = (await take(open.repo.write(files), store)).files;
      expect(store.contents.get(hash).equals(files['n.bin'])).toBe(true);
      expect(store.bytes).toBeLessThanOrEqual(600_000);
    }
    expect(snapshots().map(({ root }) => root)).toEqual([open.repo.path]);
    expect(await alarms()).toMatchObject([{ worktree: wiped.path }]);
  });

  test('a wipe that no check has seen yet is not dropped', async () => {
    const repo = world.repo();
    await turn(repo, { 'n.txt': WORK });
    await turn(repo, wipeTree);
    await take(repo.write(noise()), openStore({ totalBytes: 1 }));
    await rescue((await alarms())[0].id);
    expect(rescued('n.txt').toString()).toBe(WORK);
  });
});
