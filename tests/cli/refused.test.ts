// A folder that the system refuses says so, and nothing in it is taken for gone.
import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { snapshotted, report } from '../helpers/desk';
import { world } from '../helpers/setup';
import { WORK } from '../helpers/work';
import { isPosix, isRoot } from '../helpers/world';

/** Root gives up its right to read anything. */
const through = isRoot ? ['setpriv', '--bounding-set=-dac_override,-dac_read_search'] : [];
const canBeRefused = isPosix && (!isRoot || spawnSync(through[0], [through[1], 'true']).status === 0);

const run = (...args: string[]) => world.run(args, { through });
const json = (...args: string[]) => JSON.parse(run(...args, '--json').out);

function refuse(folder: string) {
  chmodSync(folder, 0);
  const allow = () => chmodSync(folder, 0o755);
  onTestFinished(allow);
  return allow;
}

const says = (folder: string) => expect.stringContaining(`The system refuses access to ${folder}`);

describe.runIf(canBeRefused)('a refused folder', () => {
  test.each([
    ['is the repo', (path) => path],
    ['holds the repo', dirname],
  ])('that %s is named, though another clone has its commit', async (_, folderOf) => {
    const { repo, file } = await snapshotted();
    repo.git('clone', '-q', '.', join(world.home, 'code/twin'));
    const allow = refuse(folderOf(repo.path));
    const { drift, hasLostWork, prompt } = json('check', file);
    expect(drift).toMatchObject({
      summary: says(folderOf(repo.path)),
      fix: expect.stringMatching(/Give|Allow/),
    });
    expect([hasLostWork, prompt]).toEqual([false, expect.not.stringContaining('does not exist')]);
    allow();
    expect(json('check', file).drift.verdict).toBe('in-sync');
  });

  test('that holds a linked worktree has not lost its work', async () => {
    const worktree = world
      .codeRepo()
      .worktree(world.path('Documents/lamp'), 'lamp')
      .write({ 'lamp.txt': WORK });
    await report(world.handoff(worktree));
    refuse(world.path('Documents'));
    expect(json('list').handoffs).toMatchObject([
      { hasLostWork: false, drift: { summary: says(world.path('Documents')) } },
    ]);
  });

  test('inside a repo has not lost its work', async () => {
    const repo = world.repo('shop', { 'src/a.txt': 'one\n' }).write({ 'src/a.txt': WORK, 'src/b.txt': WORK });
    const file = world.handoff(repo);
    await report(file);
    refuse(repo.file('src'));
    expect(json('check', file)).toMatchObject({
      hasLostWork: false,
      drift: { summary: says(repo.file('src')) },
    });
  });

  test('of handoffs closes no task', async () => {
    await snapshotted();
    const allow = refuse(world.mstack);
    expect(run('list').err).toEqual(says(world.mstack));
    expect(json('list', '--all').handoffs).toMatchObject([{ state: 'pending' }]);
    allow();
    expect(json('list').handoffs).toMatchObject([{ state: 'pending', parked: null }]);
  });

  test('is named as a place, and by each command that is given a path in it', () => {
    const folder = world.path('Documents');
    const repo = world.repo(join(folder, 'shop'), { 'HANDOFF.md': '# Lamp\n' });
    world.cli('add', repo.path);
    refuse(folder);
    for (const args of [
      ['list'],
      ['add', repo.path],
      ['check', repo.file('HANDOFF.md')],
      ['status', repo.path],
    ])
      expect(run(...args).err, args[0]).toEqual(says(folder));
  });
});
