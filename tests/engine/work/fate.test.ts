import { chmodSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { imprint, isPosix } from '../../helpers/world';

const lines = (name, count, from = 0) =>
  Array.from({ length: count }, (_, index) => `${name} ${from + index}\n`).join('');
const BASE = lines('tide', 30);
const WORK = lines('lamp', 41);
const TYPO = BASE.replace('tide 0', 'a typo fixed');

/** A repo whose uncommitted work is `files`, with a snapshot of it. Null deletes a file. */
async function paused(files = { 'a.txt': BASE + WORK }, before = (repo) => void repo) {
  const repo = world.repo('shop', { 'a.txt': BASE, 'b.txt': 'bee\n' });
  before(repo);
  for (const [name, content] of Object.entries(files))
    if (content === null) repo.remove(name);
    else repo.write({ [name]: content });
  const file = world.handoff(repo);
  await report(file);
  const wipe = () => [repo.git('reset', '-q', '--hard'), repo.git('clean', '-qfd')];
  return { repo, file, wipe, now: () => report(file), work: async () => (await report(file)).work };
}

describe('wiped work is lost', () => {
  test("though a teammate's commit touches the file, and nothing calls that safe", async () => {
    const { repo, file, wipe, now } = await paused();
    wipe();
    repo.commit('Typo', { 'a.txt': TYPO });
    expect(await now()).toMatchObject({
      work: { fate: 'lost', at: null },
      workFiles: [{ path: 'a.txt', fate: 'lost', lines: { found: 0, total: 41 } }],
      drift: { advice: '2 gates are due.' },
      row: { isLost: true, summary: '41 lines in a.txt' },
      prompt: expect.stringContaining(
        `lost in a.txt. Do not redo it; get it back with: handoff-desk rescue ${file}`,
      ),
    });
  });

  test.each([
    ['a later edit', (repo) => repo.write({ 'a.txt': TYPO })],
    ['other lines in its place', (repo) => repo.write({ 'a.txt': BASE + lines('bell', 41, 100) })],
    ['one line like its own', (repo) => repo.write({ 'a.txt': `${BASE}lamp 99\n` })],
    ['a later stash', (repo) => repo.write({ 'a.txt': TYPO }).git('stash')],
    ['a commit of other contents', (repo) => repo.commit('Replace', { 'a.txt': 'rewritten\n' })],
    ['a commit of a few of its lines', (repo) => repo.commit('Some', { 'a.txt': BASE + lines('lamp', 5) })],
    ['a rename', (repo) => [repo.git('mv', 'a.txt', 'c.txt'), repo.commit('Rename')]],
    [
      "another worktree's edit",
      (repo) => repo.worktree(world.path('linked'), 'other').write({ 'a.txt': TYPO }),
    ],
  ])('though %s touches the file', async (_, touch) => {
    const { repo, wipe, work } = await paused();
    wipe();
    touch(repo);
    expect((await work()).fate).toBe('lost');
  });

  test('though an older stash touches the file', async () => {
    const { wipe, work } = await paused(undefined, (repo) => repo.write({ 'a.txt': TYPO }).git('stash'));
    wipe();
    expect((await work()).fate).toBe('lost');
  });

  test.each([
    [
      'a changed line, that a commit changes otherwise',
      { 'a.txt': BASE.replace('tide 0', 'mine') },
      { 'a.txt': TYPO },
    ],
    ['deleted lines', { 'a.txt': lines('tide', 20) }, { 'a.txt': TYPO }],
    ['a deleted file', { 'a.txt': null }, { 'a.txt': TYPO }],
    [
      'new lines, though its deletions are committed',
      { 'a.txt': `mine\n${lines('tide', 5)}` },
      { 'a.txt': lines('tide', 5) },
    ],
    [
      'a line that another file gains too',
      { 'a.txt': `${BASE}import os\n` },
      { 'b.txt': 'bee\nimport os\n' },
    ],
    [
      'a renamed file, that a commit only renames',
      { 'a.txt': null, 'c.txt': `${BASE}mine\n` },
      { 'c.txt': BASE },
    ],
    [
      'a new file, beside one with the same boilerplate',
      { 'c.txt': `${BASE}mine\n` },
      { 'd.txt': `${BASE}theirs\n` },
    ],
    ['an empty file, beside another', { 'p/mine': '' }, { 'q/theirs': '' }],
    ['a binary file', { 'c.bin': '\0mine' }, { 'c.bin': '\0theirs' }],
    ['indentation alone', { 'a.txt': BASE.replaceAll('tide', '  tide') }, { 'a.txt': TYPO }],
    ['the order of lines alone', { 'a.txt': lines('tide', 15, 15) + lines('tide', 15) }, { 'b.txt': 'x\n' }],
  ])('where it is %s', async (_, files, theirs) => {
    const { repo, wipe, now } = await paused(files);
    wipe();
    repo.commit('Theirs', theirs);
    expect((await now()).workFiles.map(({ fate }) => fate)).toEqual(Object.keys(files).map(() => 'lost'));
  });

  test('where one file is gone and the others were committed', async () => {
    const { repo, wipe, now } = await paused({ 'a.txt': BASE + WORK, 'c.txt': 'mine\n' });
    repo.git('commit', '-qam', 'Most');
    wipe();
    expect(await now()).toMatchObject({
      work: { fate: 'lost' },
      workFiles: [{ fate: 'committed', at: repo.head() }, { fate: 'lost' }],
    });
  });

  test.each([
    [
      "a tool's own ref",
      (repo, sha) => repo.git('update-ref', 'refs/recorder/1', sha),
      () => 'refs/recorder/1',
    ],
    ['the reflog', () => {}, (sha) => sha.slice(0, 7)],
  ])('where only %s leads to it, which is named as a place to look', async (_, keep, name) => {
    const { repo, work } = await paused();
    const sha = repo.commit('Checkpoint');
    keep(repo, sha);
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    expect(await work()).toMatchObject({
      fate: 'lost',
      sentence: expect.stringContaining(`may be in ${name(sha)}`),
    });
  });
});

describe('committed', () => {
  test('whole, it is safe to resume', async () => {
    const { repo, now } = await paused();
    const at = repo.commit('Work');
    expect(await now()).toMatchObject({
      work: { fate: 'committed', at },
      drift: { advice: 'Safe to resume; 2 gates are due.' },
    });
  });

  test('in part, it says how much survives, and not that it is safe', async () => {
    const { repo, now } = await paused();
    const at = repo.commit('Work', { 'a.txt': BASE + lines('lamp', 38) });
    expect(await now()).toMatchObject({
      work: { fate: 'committed', at, sentence: expect.stringContaining('38 of 41 lines') },
      drift: { advice: '2 gates are due.' },
      prompt: expect.stringMatching(/38 of 41 lines.*handoff-desk rescue/),
    });
  });

  test.each([
    ['re-indented', { 'a.txt': BASE + WORK }, { 'a.txt': BASE + WORK.replaceAll('lamp', '\tlamp') }],
    ['with other line ends', { 'a.txt': (BASE + WORK).replaceAll('\n', '\r\n') }, { 'a.txt': BASE + WORK }],
    ['as deleted lines', { 'a.txt': lines('tide', 20) }, { 'a.txt': `${lines('tide', 20)}more\n` }],
    ['as a deleted file', { 'a.txt': null }, {}],
    ['in a renamed file', { 'a.txt': `${BASE}mine\n` }, { 'a.txt': null, 'c.txt': `${BASE}mine\n` }],
    ['in a renamed new file', { 'c.txt': WORK }, { 'c.txt': null, 'd.txt': `${WORK}more\n` }],
    ['in another file', { 'a.txt': BASE + WORK }, { 'a.txt': BASE, 'b.txt': `bee\n${WORK}` }],
    [
      'split over files',
      { 'c.txt': WORK },
      { 'c.txt': null, x: lines('lamp', 14), y: lines('lamp', 14, 14), z: lines('lamp', 13, 28) },
    ],
    ['in a moved folder', { 'p/i.py': '', 'p/x.bin': '\0x' }, { p: null, 'q/i.py': '', 'q/x.bin': '\0x' }],
  ])('%s', async (_, files, then) => {
    const { repo, work } = await paused(files);
    for (const [name, content] of Object.entries(then))
      if (content === null) repo.remove(name);
      else repo.write({ [name]: content });
    const at = repo.commit('Work');
    repo.commit('Later', { 'later.txt': 'later\n' });
    expect(await work()).toMatchObject({ fate: 'committed', at, isAccountedFor: true });
  });

  test('in the commit that brought it, not in a later one that touches the file', async () => {
    const { repo, work } = await paused();
    const at = repo.commit('Work');
    repo.commit('Typo', { 'a.txt': TYPO + WORK });
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test("on the handoff's own branch, though another has it too", async () => {
    const { repo, work } = await paused();
    repo.git('switch', '-qc', 'backup');
    repo.commit('Backup');
    repo.git('switch', '-q', 'main');
    const at = repo.commit('Work', { 'a.txt': BASE + lines('lamp', 40) });
    repo.git('switch', '-q', 'backup');
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test('in a merge commit', async () => {
    const { repo, work } = await paused();
    repo.worktree(world.path('linked'), 'side').commit('Side', { 's.txt': 's\n' });
    repo.git('merge', '-q', '--no-ff', '--no-commit', 'side');
    const at = repo.commit('Merge');
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test('on a branch that is older than the handoff', async () => {
    let at;
    const { wipe, work } = await paused(undefined, (repo) => {
      at = repo.worktree(world.path('linked'), 'old').commit('Old', { 'a.txt': BASE + WORK });
    });
    wipe();
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test.runIf(isPosix)('through a filter, which stores other bytes', async () => {
    const { repo, work } = await paused(undefined, (repo) => {
      for (const way of ['clean', 'smudge'])
        repo.git('config', '--global', `filter.x.${way}`, 'tr a-z n-za-m');
      repo.write({ '.gitattributes': 'a.txt filter=x\n' }).git('add', '--renormalize', '.');
      repo.commit('Filter');
    });
    const at = repo.write({ 'b.txt': 'more\n' }).commit('Work');
    expect(await work()).toMatchObject({ fate: 'committed', at });
    repo.commit('More', { 'a.txt': `${BASE + WORK}more\n` });
    expect((await work()).fate).toBe('unknown');
  });

  test.runIf(isPosix)('as a mode or a link, which are lost if they are not', async () => {
    const { repo, work } = await paused({}, (repo) => {
      chmodSync(repo.file('a.txt'), 0o755);
      symlinkSync('b.txt', repo.file('link'));
    });
    const at = repo.commit('Work');
    expect(await work()).toMatchObject({ fate: 'committed', at });
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    expect((await work()).sentence).toContain('lost: a.txt, link.');
  });
});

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
      work: { fate: 'lost', sentence: expect.stringContaining('with their worktree') },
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
      'edited',
      (repo, linked) => repo.git('worktree', 'move', linked.path, world.path('repos/x')),
    ],
    ['was renamed by hand', 'edited', (_, linked) => renameSync(linked.path, world.path('renamed'))],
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
    const commit = 'commit refs/heads/busy\ncommitter a <a@example.com> 0 +0000\ndata 0\n';
    repo.bytes(['fast-import', '--quiet'], {}, `${commit}from ${repo.head()}\n${commit.repeat(10_000)}`);
    expect(await work()).toMatchObject({ fate: 'unknown', sentence: expect.stringContaining('limits') });
  });

  test('where a file too large to keep has changed, and lost where it is gone', async () => {
    const big = 'x'.repeat((10 << 20) + 1);
    const { repo, wipe, work } = await paused({ big });
    repo.write({ big: `${big}\nmore` });
    expect((await work()).fate).toBe('unknown');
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
