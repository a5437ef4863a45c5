import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { ask, openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import {
  allRows,
  cloneOf,
  DONE,
  inWorktree,
  mark,
  onLamp,
  overview,
  shop,
  squash,
} from '../../helpers/tasks';
import { BASE, TYPO } from '../../helpers/work';

const moveOn = (repo) => repo.commit('Other work', { 'other.txt': 'other\n' });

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
      row: { badge: 'merged', summary: 'lamp was merged into main' },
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
    expect(await openRows()).toMatchObject([{ badge: 'merged' }]);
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

test('the JSON names the base, the text reads Merged, and the prompt says to ask', async () => {
  const { repo, file } = inWorktree();
  expect(world.check(file).merged).toBeNull();
  squash(repo);
  expect(world.list()).toMatchObject([
    {
      merged: { into: 'main' },
      prompt: expect.stringContaining('looks finished (lamp was merged into main)'),
    },
  ]);
  expect(world.cli('list').out).toContain('Merged');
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
  expect(await allRows()).toContainEqual(expect.objectContaining({ state, badge: 'merged' }));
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
  expect((await now()).row).toMatchObject({ badge: 'merged', summary: 'beacon was merged into main' });
});

test('a task of a bare repo is merged after its worktree is removed', async () => {
  const bare = cloneOf(world.repo('origin'), world.path('shop/.bare'), '--bare');
  world.write('shop/.git', 'gitdir: ./.bare\n');
  bare.git('worktree', 'add', '-q', world.path('shop/main'), 'main');
  const { repo, own, now } = inWorktree({ repo: new Repo(world.path('shop/main'), world.env) });
  await now();
  squash(repo);
  repo.git('worktree', 'remove', own.path);
  expect((await now()).row).toMatchObject({ badge: 'merged', repo: { name: 'shop' } });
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

describe('a task is not merged', () => {
  async function expectOpen(file) {
    const { mergedInto, row, prompt } = await report(file);
    expect(mergedInto).toBeNull();
    expect(`${row.summary} ${prompt}`).not.toContain('was merged');
  }

  test.each([
    ['was deleted unmerged', (repo) => repo.git('branch', '-qD', 'lamp')],
    ['went in only in part', (repo) => repo.git('cherry-pick', 'lamp~1')],
    [
      'shares only its file names with the base',
      (repo) => repo.commit('Other', { 'lamp.txt': 'x\n', 'a.txt': TYPO }),
    ],
    [
      'added a line that the base added elsewhere',
      (repo) => repo.commit('Other', { 'lamp.txt': 'lamp\n', 'a.txt': `wire\n${BASE}` }),
    ],
    ['shares only its subject with the base', (repo) => repo.commit('Wire it up')],
    ['was squashed and reverted', (repo) => repo.git('revert', '--no-edit', squash(repo))],
    ['was merged into another task', (repo) => [repo.git('switch', '-qc', 'other'), squash(repo)]],
    [
      'has grown since its merge',
      (repo) => [squash(repo), repo.git('switch', '-q', 'lamp'), repo.commit('More', { 'more.txt': '' })],
    ],
    [
      'grew after its merge and was then deleted',
      (repo) => {
        squash(repo);
        repo.git('switch', '-q', 'lamp');
        repo.commit('More', { 'more.txt': '' });
        repo.git('switch', '-q', 'main');
        repo.git('branch', '-qD', 'lamp');
      },
    ],
  ])('whose branch %s', async (_, change) => {
    const { repo, file } = onLamp();
    repo.git('switch', '-q', 'main');
    change(repo);
    await expectOpen(file);
  });

  test.each([
    ['stays', () => {}],
    ['is left behind by its base', moveOn],
    ['follows its base', (repo, own) => [moveOn(repo), own.git('merge', '-q', 'main')]],
    [
      'is deleted',
      (repo, own) => [
        moveOn(repo),
        repo.git('worktree', 'remove', own.path),
        repo.git('branch', '-d', 'lamp'),
      ],
    ],
    [
      'gains one, and is deleted unmerged',
      (repo, own) => {
        own.commit('Try', { 'try.txt': '' });
        repo.git('worktree', 'remove', own.path);
        repo.git('branch', '-qD', 'lamp');
      },
    ],
  ])('whose branch had no commit of its own, and %s', async (_, change) => {
    const repo = shop();
    const own = repo.worktree(world.path('linked'), 'lamp');
    const file = world.handoff(own);
    await report(file);
    change(repo, own);
    await expectOpen(file);
  });

  test('that is on the default branch, and was pushed', async () => {
    const repo = cloneOf(cloneOf(world.repo('origin'), world.path('bare'), '--bare'), world.path('clone'));
    moveOn(repo);
    const file = world.handoff(repo);
    repo.git('push', '-q');
    await expectOpen(file);
  });
});

describe('uncommitted work keeps a merged branch open', () => {
  async function mergedWithDraft() {
    const task = inWorktree({ dirty: { 'draft.txt': 'draft\n' } });
    await task.now();
    squash(task.repo);
    return task;
  }

  test.each([
    ['in the tree', () => {}],
    ['in a stash', (own) => own.git('stash', '-u')],
    ['lost', (own) => own.remove('draft.txt')],
  ])('while it is %s', async (_, change) => {
    const { own, now } = await mergedWithDraft();
    change(own);
    expect(await now()).toMatchObject({
      mergedInto: null,
      branchNews: [expect.stringContaining('keeps the task open')],
    });
  });

  test('while it is in a commit that was not merged', async () => {
    const { own, now } = await mergedWithDraft();
    own.commit('The draft');
    expect((await now()).mergedInto).toBeNull();
  });

  test('where we never saw it, and it went with its worktree', async () => {
    const { repo, own, now } = inWorktree({ dirty: { 'draft.txt': 'draft\n' } });
    squash(repo);
    repo.git('worktree', 'remove', '--force', own.path);
    expect((await now()).mergedInto).toBeNull();
  });

  test('where it was begun after the handoff', async () => {
    const { repo, own, now } = inWorktree();
    squash(repo);
    own.write({ 'lamp.txt': 'one more thing\n' });
    expect((await now()).mergedInto).toBeNull();
  });

  test('until its loss is dismissed', async () => {
    const { own, file, now } = await mergedWithDraft();
    own.remove('draft.txt');
    await ask('save.dismissal', { target: file, isDismissed: true });
    expect((await now()).mergedInto).toBe('main');
  });
});
