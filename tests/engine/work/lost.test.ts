import { describe, expect, test } from 'vitest';
import { world } from '../../helpers/setup';
import { BASE, lines, paused, TYPO, WORK } from '../../helpers/work';

describe('wiped work is lost', () => {
  test("though a teammate's commit touches the file, and nothing calls that safe", async () => {
    const { repo, file, wipe, now } = await paused();
    wipe();
    repo.commit('Typo', { 'a.txt': TYPO });
    expect(await now()).toMatchObject({
      work: { fate: 'lost', at: null },
      workFiles: [{ path: 'a.txt', fate: 'lost', lines: { found: 0, total: 41 } }],
      drift: { advice: '2 gates need to be run.' },
      row: { isLost: true, summary: '41 lines in a.txt' },
      prompt: expect.stringContaining(
        `lost in "a.txt". Do not redo it; get it back with: handoff-desk rescue ${file}`,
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
