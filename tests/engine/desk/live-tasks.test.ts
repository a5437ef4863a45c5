import { expect, test } from 'vitest';
import { detailOf } from '../../../electron/engine/views/detail';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, inWorktree, onLamp, shop, squash } from '../../helpers/tasks';
import { BASE } from '../../helpers/work';

test('a task is followed live: parked, in a new worktree, renamed, merged, removed', async () => {
  const { repo } = onLamp();
  const path = world.path('shop-lamp');
  const { row } = await liveDesk();
  const steps: [() => unknown, object][] = [
    [() => {}, { badge: 'in-sync', worktreeName: null }],
    [() => repo.git('switch', '-q', 'main'), { badge: 'parked' }],
    [() => repo.git('worktree', 'add', '-q', path, 'lamp'), { badge: 'in-sync', worktreeName: 'shop-lamp' }],
    [() => world.write(`${path}/lamp.txt`, 'brighter\n'), { badge: 'drifted' }],
    [() => repo.git('-C', path, 'commit', '-qam', 'Brighter'), { summary: '1 new commit' }],
    [() => repo.git('-C', path, 'branch', '-m', 'beacon'), { badge: 'drifted', branch: 'beacon' }],
    [() => squash(repo, 'beacon'), { badge: 'merged' }],
    [() => repo.git('worktree', 'remove', path), { badge: 'merged', worktreeName: null }],
  ];
  for (const [change, expected] of steps) {
    change();
    await expect.poll(row, { message: `${change}` }).toMatchObject(expected);
  }
});

test('a fetch shows a moved upstream, and then a merge', async () => {
  const origin = world.repo('origin', { 'a.txt': BASE });
  const { repo, own } = inWorktree({ repo: cloneOf(origin, world.path('home/code/shop')) });
  own.git('push', '-qu', 'origin', 'lamp');
  const { desk, row, badge } = await liveDesk();
  await expect.poll(badge).toBe('in-sync');
  origin.git('switch', '-q', 'lamp');
  origin.commit('A review fix', { 'lamp.txt': 'fixed\n' });
  repo.git('fetch', '-q');
  await expect
    .poll(() => detailOf(desk, row().id).branchNews)
    .toEqual([expect.stringContaining('1 commit ahead')]);
  origin.git('switch', '-q', 'main');
  squash(origin);
  repo.git('fetch', '-q');
  await expect.poll(badge).toBe('merged');
});

test("a commit that rewrites a handoff supersedes a worktree's copy", async () => {
  const repo = shop();
  repo.commit('Pause', { 'HANDOFF.md': '# Last week\n\nBranch: main\n' });
  repo.worktree(world.path('linked'), 'lamp');
  const { row } = await liveDesk();
  repo.write({ 'HANDOFF.md': '# This week\n\nBranch: main\n' });
  await expect.poll(() => row('This week')).toBeDefined();
  repo.commit('Pause');
  await expect.poll(() => row('Last week')?.state).toBe('superseded');
});
