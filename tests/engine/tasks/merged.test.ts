import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { cli } from '../../helpers/cli';
import { openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import {
  allRows,
  cloneOf,
  DONE,
  inWorktree,
  mark,
  moveOn,
  onLamp,
  overview,
  squash,
} from '../../helpers/tasks';
import { TEST_REF_FORMAT } from '../../helpers/world';
import { BASE, TYPO } from '../../helpers/work';

const MERGES = {
  'a true merge': (repo) => [moveOn(repo), repo.git('merge', '-q', '--no-edit', 'lamp')],
  'a fast-forward': (repo) => repo.git('merge', '-q', '--ff-only', 'lamp'),
  'a rebase': (repo) => [moveOn(repo), repo.git('cherry-pick', 'HEAD..lamp')],
  'a squash': (repo) => [moveOn(repo), squash(repo)],
  'a squash over an edit of the same file': (repo) => [repo.commit('Typo', { 'a.txt': TYPO }), squash(repo)],
};

describe.each(Object.entries(MERGES))('after %s', (_, merge) => {
  test('a task is merged while its worktree stays, once that is gone, and once the base moves on', async () => {
    const { repo, own, now } = inWorktree();
    expect((await now()).mergedInto).toBeNull();
    merge(repo);
    expect(await now()).toMatchObject({
      mergedInto: 'main',
      row: { badge: 'finished', summary: 'lamp was merged into main' },
    });
    repo.git('worktree', 'remove', own.path);
    repo.git('branch', '-qD', 'lamp');
    expect((await now()).mergedInto).toBe('main');
    repo.commit('Rework it all', { 'a.txt': 'new\n', 'lamp.txt': 'brighter\n' });
    expect((await now()).mergedInto).toBe('main');
  });

  test('it is merged though we look only once its branch is deleted', async () => {
    const { repo } = onLamp();
    repo.git('switch', '-q', 'main');
    merge(repo);
    repo.git('branch', '-qD', 'lamp');
    repo.git('switch', '-qc', 'next');
    expect(await openRows()).toMatchObject([{ badge: 'finished' }]);
  });

  test('it is merged into the fetched base, with its own branch still checked out', async () => {
    const origin = world.repo('origin', { 'a.txt': BASE });
    const { repo, now } = onLamp({ repo: cloneOf(origin, world.path('home/code/shop')) });
    repo.git('push', '-q', 'origin', 'lamp');
    merge(origin);
    expect((await now()).mergedInto).toBeNull();
    repo.git('fetch', '-q');
    expect((await now()).mergedInto).toBe('main');
  });
});

test('a task that is not merged says so in the JSON', async () => {
  expect((await cli.check(inWorktree().file)).merged).toBeNull();
});

test('the JSON of a merged task names the base, with a prompt that says it looks finished', async () => {
  squash(inWorktree().repo);
  expect(await cli.list()).toMatchObject([
    {
      merged: { into: 'main' },
      prompt: expect.stringContaining('looks finished ("lamp" was merged into "main")'),
    },
  ]);
});

test('the list says how it finished for a merged task', async () => {
  squash(inWorktree().repo);
  expect((await cli.run('list')).out).toContain('Finished · lamp was merged into main');
});

test('a merged task needs no way back', async () => {
  const { repo, file } = onLamp();
  repo.git('switch', '-q', 'main');
  squash(repo);
  expect((await overview(file)).decision).toBeNull();
});

test.each(['master', 'trunk'])('the base may be %s', async (name) => {
  const origin = world.repo('origin', { 'a.txt': BASE });
  origin.git('branch', '-m', name);
  const { repo, now } = inWorktree({ repo: cloneOf(origin, world.path('home/code/shop')) });
  squash(repo);
  expect((await now()).mergedInto).toBe(name);
});

test('work that was committed after the handoff, and then squashed, is merged', async () => {
  const { repo, own, now } = inWorktree({ dirty: { 'draft.txt': 'draft\n' } });
  await now();
  own.commit('Finish');
  squash(repo);
  repo.git('worktree', 'remove', own.path);
  repo.git('branch', '-qD', 'lamp');
  expect(await now()).toMatchObject({ mergedInto: 'main', work: { fate: 'committed' } });
});

test.each([
  ['done', (file) => mark(file, DONE)],
  ['superseded', (_, own) => world.handoff(own, { title: 'Later' })],
])('a task that is %s is still listed as merged', async (state, close) => {
  const { repo, own, file, now } = inWorktree({ dirty: { 'draft.txt': 'draft\n' } });
  await now();
  own.commit('Finish');
  squash(repo);
  await close(file, own);
  expect(await allRows()).toContainEqual(expect.objectContaining({ state, badge: 'finished' }));
});

test('a feature that went into develop is merged', async () => {
  const { repo, now } = inWorktree();
  repo.git('switch', '-qc', 'develop');
  squash(repo);
  expect((await now()).mergedInto).toBe('develop');
});

test.each([
  [
    'renamed the file first',
    (repo) => [repo.git('mv', 'a.txt', 'b.txt'), repo.commit('Rename'), squash(repo)],
  ],
  [
    'added lines in the same place',
    (repo) => {
      repo.commit('Theirs', { 'a.txt': `${BASE}theirs\n` });
      repo.commit('The lamp', { 'a.txt': `${BASE}theirs\nwire\n`, 'lamp.txt': 'lamp\n' });
    },
  ],
])('a squash counts though the base %s', async (_, merge) => {
  const { repo, now } = inWorktree();
  merge(repo);
  expect((await now()).mergedInto).toBe('main');
});

test('a branch that was renamed, reworked, squashed and deleted, all unseen, is merged', async () => {
  const { repo, now } = onLamp();
  repo.git('branch', '-m', 'beacon');
  repo.commit('Rework', { 'lamp.txt': 'beacon\n' });
  repo.git('switch', '-q', 'main');
  squash(repo, 'beacon');
  repo.git('branch', '-qD', 'beacon');
  expect((await now()).row).toMatchObject({ badge: 'finished', summary: 'beacon was merged into main' });
});

test.skipIf(TEST_REF_FORMAT)('the same holds behind a reflog of many megabytes', async () => {
  const { repo, now } = onLamp();
  const log = readFileSync(repo.file('.git/logs/HEAD'), 'utf8');
  const old = `${repo.head()} ${repo.head()} a <a@example.com> 1 +0000\tcommit: ${'x'.repeat(1000)}\n`;
  repo.write({ '.git/logs/HEAD': old.repeat(9000) + log });
  repo.git('branch', '-m', 'beacon');
  repo.git('switch', '-q', 'main');
  squash(repo, 'beacon');
  repo.git('branch', '-qD', 'beacon');
  expect((await now()).row.summary).toBe('beacon was merged into main');
});

test('a task of a bare repo is merged after its worktree is removed', async () => {
  const bare = cloneOf(world.repo('origin'), world.path('shop/.bare'), '--bare');
  world.write('shop/.git', 'gitdir: ./.bare\n');
  bare.git('worktree', 'add', '-q', world.path('shop/main'), 'main');
  const { repo, own, now } = inWorktree({ repo: new Repo(world.path('shop/main'), world.env) });
  await now();
  squash(repo);
  repo.git('worktree', 'remove', own.path);
  expect((await now()).row).toMatchObject({ badge: 'finished', repo: { name: 'shop' } });
});

test('a deleted file and a rename count as contents', async () => {
  const repo = world.codeRepo('shop', { 'a.txt': BASE, 'old.txt': 'old\n' });
  const own = repo.worktree(world.path('linked'), 'lamp');
  own.git('mv', 'a.txt', 'b.txt');
  own.git('rm', '-q', 'old.txt');
  own.commit('Tidy up');
  const file = world.handoff(own);
  repo.git('mv', 'a.txt', 'b.txt');
  repo.commit('Only the rename');
  expect((await report(file)).mergedInto).toBeNull();
  squash(repo);
  expect((await report(file)).mergedInto).toBe('main');
});
