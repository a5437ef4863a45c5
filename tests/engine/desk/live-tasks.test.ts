import { expect, test } from 'vitest';
import { detailOf } from '../../../electron/engine/views/detail';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, expectFollowedLive, inWorktree, shop, squash } from '../../helpers/tasks';
import { BASE } from '../../helpers/work';

test('a task is followed live: parked, in a new worktree, renamed, merged, removed', expectFollowedLive);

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
  await expect.poll(badge).toBe('finished');
});

test("a commit that rewrites a handoff supersedes a worktree's copy", async () => {
  const repo = shop();
  repo.commit('Pause', { 'HANDOFF.md': '# Lamp\n\nBranch: main\n' });
  repo.worktree(world.path('linked'), 'lamp');
  const { row } = await liveDesk();
  repo.write({ 'HANDOFF.md': '# Lamp, day two\n\nBranch: main\n' });
  await expect.poll(() => row('Lamp, day two')).toBeDefined();
  repo.commit('Pause');
  await expect.poll(() => row('Lamp')?.state).toBe('superseded');
});
