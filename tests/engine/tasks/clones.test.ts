import { cpSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { report, startedEngine } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { keepToSha1, world } from '../../helpers/setup';
import {
  allRows,
  cloneOf,
  DONE,
  inWorktree,
  mark,
  overview,
  shop,
  statesByTitle,
  writtenAt,
} from '../../helpers/tasks';

const code = (name) => world.path('home/code', name);

describe('a renamed clone', () => {
  test.each([
    ['a rename', (from, to) => renameSync(from.path, to)],
    ['a move to another disk', (from, to) => [cpSync(from.path, to, { recursive: true }), from.remove('.')]],
  ])('keeps its handoffs and done marks through %s', async (_, move) => {
    const repo = shop().write({ 'HANDOFF.md': '# In the repo' });
    const file = world.handoff(repo);
    cloneOf(repo, code('second'));
    await mark(repo.file('HANDOFF.md'), DONE);
    move(repo, code('store'));
    expect(await statesByTitle()).toEqual({ 'In the repo': 'done', 'Fix the export': 'pending' });
    expect(await report(file)).toMatchObject({
      row: { badge: 'in-sync', repo: { name: 'store' } },
      prompt: expect.stringContaining(`now at ${code('store')}`),
    });
  });

  test.skipIf(IS_STAND_IN_DISK)(
    'is found outside the scanned folders, and through a second rename',
    async () => {
      const { repo, file } = world.dirty();
      await report(file);
      for (const [from, to] of [
        [repo.path, world.path('repos/store')],
        [world.path('repos/store'), world.path('repos/market')],
      ]) {
        renameSync(from, to);
        expect(await report(file)).toMatchObject({ worktree: to, row: { badge: 'in-sync' } });
      }
    },
  );

  test.skipIf(IS_STAND_IN_DISK)('is not confused with a new repo under its old name', async () => {
    const repo = shop();
    const file = world.handoff(repo, { written: new Date(Date.now() - 120_000) });
    await allRows();
    renameSync(repo.path, code('store'));
    const newer = world.handoff(world.codeRepo('shop', { 'new.txt': '' }), { title: 'New' });
    await allRows();
    expect((await report(file)).worktree).toBe(code('store'));
    expect((await report(newer)).worktree).toBe(code('shop'));
  });

  test('keeps the tasks of its removed worktrees', async () => {
    const { repo, own, now } = inWorktree();
    await now();
    cloneOf(repo, code('second'));
    repo.git('worktree', 'remove', own.path);
    renameSync(repo.path, code('store'));
    expect(await allRows()).toMatchObject([{ repo: { name: 'store' }, badge: 'parked' }]);
  });

  test('a second clone does not share its done marks', async () => {
    const repo = world.codeRepo('shop', { 'HANDOFF.md': '# Committed' });
    await mark(repo.file('HANDOFF.md'), DONE);
    cpSync(repo.path, code('copy'), { recursive: true });
    expect(Object.fromEntries((await allRows()).map(({ repo, state }) => [repo.name, state]))).toEqual({
      shop: 'done',
      copy: 'pending',
    });
  });
});

describe('a path from another machine', () => {
  beforeEach(keepToSha1);

  test.each([
    '/workspaces/shop',
    'C:\\Users\\me\\shop',
    '/mnt/c/Users/me/shop',
    '\\\\wsl$\\Ubuntu\\home\\me\\shop',
  ])('such as %s leads to the one clone that holds the commit', async (path) => {
    const repo = world.codeRepo('renamed').write({ 'draft.txt': 'draft\n' });
    world.codeRepo('shop', { 'other.txt': '' });
    const file = writtenAt('/x/shop', repo);
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replaceAll('/x/shop', () => path),
    );
    expect(await report(file)).toMatchObject({
      worktree: repo.path,
      problems: [],
      row: { badge: 'in-sync' },
      prompt: expect.stringContaining(`now at ${repo.path}`),
    });
  });

  test('says in the detail why that clone is used', async () => {
    writtenAt('/workspaces/shop', shop());
    const { engine, checkedRow } = await startedEngine();
    expect((await engine.call('handoff.detail', { id: (await checkedRow()).id })).whereabouts).toMatchObject({
      sentence: expect.stringContaining('contains the recorded commit, so the task is checked there'),
      canLocate: true,
    });
  });

  test('has not lost the work that stayed on that machine', async () => {
    const repo = shop().write({ 'draft.txt': 'draft\n' });
    const file = writtenAt('/workspaces/shop', repo);
    repo.remove('draft.txt');
    expect(await report(file)).toMatchObject({ work: { fate: 'unknown' }, row: { isLost: false } });
  });

  test('is not guessed where two clones hold the commit', async () => {
    const repo = shop();
    const second = cloneOf(repo, code('another'));
    const file = writtenAt('/workspaces/shop', repo);
    expect((await report(file)).drift).toMatchObject({ verdict: 'unknown', fix: { action: 'locate' } });
    expect((await overview(file)).suggestions).toMatchObject([
      { path: repo.path, holdsCommit: true },
      { path: second.path, holdsCommit: true },
    ]);
  });

  test('is not guessed by its name, which is only suggested', async () => {
    const namesake = shop();
    const file = writtenAt('/workspaces/shop', world.repo('elsewhere'));
    expect((await report(file)).drift.verdict).toBe('unknown');
    expect((await overview(file)).suggestions).toMatchObject([{ path: namesake.path, holdsCommit: false }]);
  });
});

describe('locate', () => {
  /** Two repos that no scan finds, with handoffs from a container. */
  async function unplaced() {
    const [shop, api] = ['shop', 'api'].map((name) => world.repo(name, { [name]: '' }));
    const files = [shop, api].map((repo, index) =>
      writtenAt(`/workspaces/${index ? 'api' : 'shop'}`, repo, { title: index ? 'Api' : 'Shop' }),
    );
    const { engine } = await startedEngine();
    const { id } = (await report(files[0])).row;
    await expect.poll(() => engine.call('handoff.detail', { id }).catch(() => null)).not.toBeNull();
    const locate = (folder) => engine.call('handoff.relocate', { id, to: { folder } });
    const worktrees = () => Promise.all(files.map(async (file) => (await report(file)).worktree));
    return { shop, api, files, engine, id, locate, worktrees };
  }

  test('is remembered, and leaves the handoff as it is', async () => {
    const { shop, files, locate } = await unplaced();
    const text = readFileSync(files[0], 'utf8');
    expect(await locate(shop.path)).toBeNull();
    expect(await cli.check(files[0])).toMatchObject({ code: 0, repo: { path: shop.path } });
    expect(readFileSync(files[0], 'utf8')).toBe(text);
  });

  test('warns of a missing commit', async () => {
    const { api, locate } = await unplaced();
    expect(await locate(api.path)).toContain('does not have the recorded commit');
  });

  test('can be redone', async () => {
    const { shop, api, files, engine, id, locate } = await unplaced();
    await locate(api.path);
    expect((await engine.call('handoff.detail', { id })).whereabouts.canLocate).toBe(true);
    await locate(shop.path);
    expect(await report(files[0])).toMatchObject({ worktree: shop.path, row: { badge: 'in-sync' } });
  });

  test('can be forgotten', async () => {
    const { api, files, engine, locate } = await unplaced();
    await locate(api.path);
    const [choice] = (await engine.call('settings.read', undefined)).choices;
    expect(choice).toMatchObject({ from: '/workspaces/shop', to: api.path });
    await engine.call('places.forgetChoice', { id: choice.id });
    expect((await report(files[0])).drift.fix).toMatchObject({ action: 'locate' });
  });

  test('refuses a folder that is no repo', async () => {
    const { locate } = await unplaced();
    mkdirSync(world.path('plain'));
    await expect(locate(world.path('plain'))).rejects.toThrow('is not in a git repo');
  });

  test('of the folder above maps all that lies in it', async () => {
    const { shop, api, locate, worktrees } = await unplaced();
    await locate(world.path('repos'));
    expect(await worktrees()).toEqual([shop.path, api.path]);
  });

  test('of one clone offers to do the same for its neighbours', async () => {
    const { shop, api, engine, id, locate, worktrees } = await unplaced();
    await locate(shop.path);
    const { parentOffer } = await engine.call('handoff.overview', { id });
    expect(parentOffer).toMatchObject({ from: '/workspaces', to: world.path('repos'), others: 1 });
    await engine.call('handoff.relocate', { id, to: { repo: parentOffer.clone, isForParent: true } });
    expect(await worktrees()).toEqual([shop.path, api.path]);
  });
});
