import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { BASE, paused, TYPO, WORK } from '../../helpers/work';
import { imprint } from '../../helpers/world';

describe('elsewhere', () => {
  test('in an autostash', async () => {
    const { repo, work } = await paused(undefined, (repo) => {
      repo.worktree(world.path('linked'), 'side').commit('Theirs', { 'b.txt': 'theirs\n' });
      repo.commit('Ours', { 'b.txt': 'ours\n' });
    });
    expect(() => repo.git('rebase', '--autostash', 'side')).toThrow();
    const { fate, at } = await work();
    expect(fate).toBe('stashed');
    expect(repo.git('show', `${at}:a.txt`)).toContain('lamp 40');
  });

  test('in a stash from before the handoff', async () => {
    const { wipe, work } = await paused(undefined, (repo) =>
      repo.write({ 'a.txt': BASE + WORK }).git('stash'),
    );
    wipe();
    expect(await work()).toMatchObject({ fate: 'stashed', at: 'stash@{0}' });
  });

  test('in the index alone', async () => {
    const { repo, work } = await paused();
    repo.git('add', '-A');
    repo.write({ 'a.txt': BASE });
    expect(await work()).toMatchObject({ fate: 'edited', sentence: expect.stringContaining('index') });
  });

  test('in another worktree', async () => {
    const { repo, now } = await paused();
    repo.git('stash');
    const linked = repo.worktree(world.path('linked'), 'other');
    linked.git('stash', 'pop');
    expect((await now()).workFiles).toMatchObject([{ fate: 'edited', worktree: linked.path }]);
  });

  test('in a file that a pull has renamed', async () => {
    const { repo, work } = await paused({ 'a.txt': `${BASE}mine\n` });
    const linked = repo.worktree(world.path('linked'), 'side');
    linked.git('mv', 'a.txt', 'c.txt');
    linked.commit('Rename');
    repo.git('rebase', '--autostash', 'side');
    expect(await work()).toMatchObject({ fate: 'edited', isAccountedFor: true });
  });

  test.each([
    ['a changed line is written over', BASE.replace('tide 0', 'first try'), BASE.replace('tide 0', 'other')],
    ['a new line is retouched', `${BASE}watts = 12\n`, `${BASE}watts = 13\n`],
    ['a name changes in every new line', BASE + WORK, BASE + WORK.replaceAll('lamp', 'light')],
  ])('in the tree where %s, which is carrying on but not safe', async (_, first, second) => {
    const { repo, work } = await paused({ 'a.txt': first });
    repo.write({ 'a.txt': second });
    expect(await work()).toMatchObject({ fate: 'edited', isAccountedFor: false });
  });
});

describe('a linked worktree', () => {
  async function inWorktree(path = world.path('linked')) {
    const repo = world.repo('shop', { 'a.txt': BASE, '.gitignore': '.trees\n' });
    const linked = repo.worktree(path, 'lamp').write({ 'a.txt': BASE + WORK });
    const file = world.handoff(linked);
    await report(file);
    return { repo, linked, now: () => report(file) };
  }

  test('that was removed has lost its work', async () => {
    const { repo, linked, now } = await inWorktree();
    repo.git('worktree', 'remove', '--force', linked.path);
    expect(await now()).toMatchObject({
      work: { fate: 'lost', sentence: expect.stringContaining('when their worktree was removed') },
      prompt: expect.stringContaining('handoff-desk rescue'),
    });
  });

  test.each([
    [
      'was committed first',
      'committed',
      (repo, linked) => [linked.commit('Work'), repo.git('worktree', 'remove', linked.path)],
    ],
    [
      'was moved by git',
      'in-tree',
      (repo, linked) => repo.git('worktree', 'move', linked.path, world.path('repos/x')),
    ],
    ['was renamed by hand', 'in-tree', (_, linked) => renameSync(linked.path, world.path('renamed'))],
    [
      'is locked and away',
      'unknown',
      (repo, linked) => [repo.git('worktree', 'lock', linked.path), linked.remove('.')],
    ],
    ['went with its repo', 'unknown', (repo, linked) => [repo.remove('.'), linked.remove('.')]],
  ])('that %s is %s', async (_, fate, change) => {
    const { repo, linked, now } = await inWorktree();
    change(repo, linked);
    expect((await now()).work.fate).toBe(fate);
  });

  test('that left its files behind inside the main one has not lost them', async () => {
    const { repo, linked, now } = await inWorktree(world.path('repos/shop/.trees/lamp'));
    rmSync(linked.file('.git'));
    repo.git('worktree', 'prune');
    expect((await now()).work.fate).toBe('in-tree');
  });
});

describe('unknown', () => {
  test('where the search hits a cap', async () => {
    const { repo, wipe, work } = await paused();
    wipe();
    const commit = `commit refs/heads/busy\ncommitter a <a@example.com> ${Math.ceil(Date.now() / 1000)} +0000\ndata 0\n`;
    repo.bytes(['fast-import', '--quiet'], {}, `${commit}from ${repo.head()}\n${commit.repeat(10_000)}`);
    expect(await work()).toMatchObject({
      fate: 'unknown',
      sentence: expect.stringContaining('too much to search'),
    });
  });

  const big = 'x'.repeat((10 << 20) + 1);

  test('where a file too large to keep has changed', async () => {
    const { repo, work } = await paused({ big });
    repo.write({ big: `${big}\nmore` });
    expect((await work()).fate).toBe('unknown');
  });

  test('but lost where such a file is gone', async () => {
    const { wipe, work } = await paused({ big });
    wipe();
    expect((await work()).fate).toBe('lost');
  });

  test('where a partial clone lacks the contents of later commits, which are not fetched', async () => {
    const origin = world.repo('origin', { 'a.txt': BASE });
    origin.git('config', 'uploadpack.allowFilter', 'true');
    origin.git('clone', '-q', '--filter=blob:none', `file://${origin.path}`, world.path('clone'));
    const clone = new Repo(world.path('clone'), world.env).write({ 'a.txt': BASE + WORK });
    const file = world.handoff(clone);
    await report(file);
    origin.commit('Theirs', { 'a.txt': TYPO });
    clone.git('fetch', '-q');
    clone.git('reset', '-q', '--hard');
    const before = imprint(clone.path);
    expect(await report(file)).toMatchObject({
      work: { fate: 'unknown', sentence: expect.stringContaining('changes to a.txt') },
      prompt: expect.stringContaining('handoff-desk rescue'),
    });
    expect(imprint(clone.path)).toEqual(before);
  });

  test('where another worktree may not be read', async () => {
    const { repo, wipe, work } = await paused();
    wipe();
    repo.git('config', 'extensions.worktreeConfig', 'true');
    const linked = repo.worktree(world.path('linked'), 'other');
    linked.git('config', '--worktree', 'filter.x.clean', 'cat');
    expect(await work()).toMatchObject({ fate: 'unknown', sentence: expect.stringContaining('Not trusted') });
  });
});
