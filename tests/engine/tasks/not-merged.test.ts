import { describe, expect, test } from 'vitest';
import { ask, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, inWorktree, moveOn, onLamp, shop, squash } from '../../helpers/tasks';
import { BASE, TYPO } from '../../helpers/work';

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
      branchNews: [expect.stringContaining('but its uncommitted changes are not')],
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
    await ask('handoff.dismissLoss', { target: file, isDismissed: true });
    expect((await now()).mergedInto).toBe('main');
  });
});
