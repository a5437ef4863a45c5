import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Repo } from '../../build/scenario/repo';
import { cli } from '../helpers/cli';
import { snapshotted } from '../helpers/desk';
import { world } from '../helpers/setup';
import { event, rescue, rescued, turn } from '../helpers/snapshots';
import { expectInOrder } from '../helpers/text';
import { rules } from '../helpers/work';

const history = async (target: string) => JSON.parse((await cli.run('history', target, '--json')).out);

async function threeTurns() {
  const repo = world.repo();
  for (const name of ['first', 'second', 'third'])
    await turn(repo, { 'a.txt': `${name}\n`, 'n.js': rules(name) });
  const ids = (await history(repo.path)).checkpoints.map(({ id }) => id);
  return { repo, second: ids[1] };
}

test('lists checkpoints newest first, as JSON and in words', async () => {
  const repo = world.repo();
  await turn(repo, { 'a.txt': 'two\n', 'd/n.txt': 'new\n' });
  const base = repo.head();
  await turn(repo, () => repo.commit('Work'));
  const each = {
    id: expect.stringMatching(/^[0-9a-f]{16}$/),
    at: expect.stringMatching(/Z$/),
    branch: 'main',
    worktree: repo.path,
    session: 's1',
  };
  expect(await history(repo.file('d'))).toEqual({
    version: 1,
    revisions: [],
    checkpoints: [
      { ...each, cause: 'turn-end', commit: repo.head(), files: 0 },
      { ...each, cause: 'turn-end', commit: base, files: 2 },
      { ...each, cause: 'turn-start', commit: base, files: 0 },
    ],
  });
  expectInOrder((await cli.run('history', repo.path)).out, [
    "After Claude Code's turn",
    '2 files committed',
    'n.txt added, a.txt edited',
    "Before Claude Code's turn",
  ]);
});

test("a handoff's history is that of its branch, and a folder's takes in removed worktrees", async () => {
  const { repo, file } = await snapshotted();
  await turn(repo, () => [repo.git('switch', '-qc', 'other'), repo.commit('Elsewhere')]);
  const linked = repo.worktree(world.path('linked'), 'gone');
  await event('Stop', linked);
  repo.git('worktree', 'remove', linked.path);
  const branchesIn = async (target) => (await history(target)).checkpoints.map(({ branch }) => branch);
  expect(await branchesIn(file)).toEqual(['main']);
  expect(await branchesIn(repo.path)).toEqual(['gone', 'other', 'main']);
});

test('says what takes a checkpoint where there is none, and refuses what it does not know', async () => {
  expect(await cli.run('history', world.repo().path)).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^No checkpoints\.\nA checkpoint is taken/),
  });
  expect(await cli.run('history', 'nowhere')).toMatchObject({
    code: 2,
    err: expect.stringContaining('does not exist'),
  });
  expect(await cli.run('rescue', 'abcdef12', '--to', 'out')).toMatchObject({
    code: 1,
    err: expect.stringContaining('No handoff or checkpoint'),
  });
});

test('diff gives the patch from a checkpoint to now', async () => {
  const { repo, second } = await threeTurns();
  repo.bytes(['apply', '-R'], {}, (await cli.run('diff', second.slice(0, 8))).out);
  expect(readFileSync(repo.file('n.js'), 'utf8')).toBe(rules('second'));
  expect(readFileSync(repo.file('a.txt'), 'utf8')).toBe('second\n');
});

test('restore makes a worktree of a checkpoint, and leaves the checkout as it is', async () => {
  const { repo, second } = await threeTurns();
  const before = repo.fingerprint();
  expect(await cli.run('restore', second, '--to', 'back', '--agent', 'claude')).toMatchObject({
    code: 2,
    err: expect.stringContaining('no prompt'),
  });
  expect(await cli.run('restore', second, '--to', 'back')).toMatchObject({
    code: 0,
    out: expect.stringContaining('main-restored'),
  });
  expect(readFileSync(world.path('back/n.js'), 'utf8')).toBe(rules('second'));
  expect(repo.fingerprint()).toBe(before);
});

test('history and both kinds of rescue work after the repo is gone', async () => {
  const { repo, second } = await threeTurns();
  repo.git('clone', '-q', repo.path, world.path('clone'));
  repo.remove('.');
  expect((await history(repo.path)).checkpoints).toHaveLength(4);
  expect(await cli.run('restore', second, '--to', 'back')).toMatchObject({
    code: 1,
    err: expect.stringContaining('can still be rescued'),
  });
  expect((await rescue(second)).code).toBe(0);
  expect(rescued('n.js').toString()).toBe(rules('second'));
  expect((await cli.run('rescue', second, '--patch', 'p')).code).toBe(0);
  new Repo(world.path('clone'), world.env).git('apply', world.path('p'));
  expect(readFileSync(world.path('clone/a.txt'), 'utf8')).toBe('second\n');
});
