// Watching as on macOS and Windows. On Linux, Node builds its recursive watch from plain ones.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { treeTops } from '../../../electron/engine/desk/watch/tree-watches';
import { watchesLeft } from '../../../electron/engine/desk/watch/watch-set';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { pretendToBe } from '../../helpers/systems';

beforeEach(() => {
  process.env.HANDOFF_DESK_SWEEP_MS = '3600000';
  if (process.platform === 'linux') pretendToBe('darwin');
});

const until = expect.poll;

test('folders are watched through their outermost repo, or the outermost of them, and never through the home', () => {
  const repo = world.codeRepo();
  const inner = repo.worktree(repo.file('.claude/worktrees/lamp'), 'lamp');
  mkdirSync(join(world.home, '.git'));
  const [notes, alone] = [join(world.home, 'notes'), join(world.home, 'alone')];
  const folders = [
    repo.file('.git/refs/heads'),
    inner.file('docs'),
    notes,
    join(notes, 'a/b'),
    alone,
    world.home,
  ];
  expect(folders.map(treeTops(new Set(folders)))).toEqual([repo.path, repo.path, notes, notes, null, null]);
});

test('a repo takes one watch, however many folders and branches it has, and gives it back', async () => {
  const watchesFor = async (count: number) => {
    const names = Array.from({ length: count }, (_, index) => `part${index}`);
    const repo = world.repo(
      `shop${count}`,
      Object.fromEntries(names.map((name) => [`docs/handoffs/${name}/a.txt`, ''])),
    );
    for (const name of names) repo.git('branch', `${name}/work`);
    world.handoff(repo, { title: `Task ${count}` });
    const before = watchesLeft();
    const live = await liveDesk();
    await until(() => live.badge(`Task ${count}`)).toBe('in-sync');
    await live.checked();
    const taken = before - watchesLeft();
    live.stop();
    expect(watchesLeft()).toBe(before);
    return taken;
  };
  // From the second repo on, their folder is watched too.
  await watchesFor(1);
  const few = await watchesFor(2);
  expect(await watchesFor(20)).toBe(few + 1);
});

test('an edit, a commit, and new handoffs in the repo and the home all show', async () => {
  const repo = world.repo('shop', { 'src/deep/a.txt': 'one\n', 'docs/handoffs/.keep': '' });
  world.handoff(repo);
  const { badge, row, titles, checked } = await liveDesk();
  await until(badge).toBe('in-sync');
  await checked();
  repo.write({ 'src/deep/a.txt': 'two\n' });
  await until(badge).toBe('drifted');
  repo.write({ 'src/deep/a.txt': 'one\n' });
  await until(badge).toBe('in-sync');
  await checked();
  repo.git('commit', '-q', '--allow-empty', '-m', 'More');
  await until(() => row().fact).toContain('1 new commit');
  repo.write({ 'docs/handoffs/lamp.md': '# Wire the lamp\n\n## Next step\nSolder it.\n' });
  await until(titles).toContain('Wire the lamp');
  world.handoff(world.repo('pier'), { title: 'Paint the pier' });
  await until(titles).toContain('Paint the pier');
});
