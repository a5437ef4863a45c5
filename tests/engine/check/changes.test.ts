import { cpSync, readFileSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { cli } from '../../helpers/cli';
import { snapshotted, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { FAKE_TOKEN } from '../../helpers/world';

test("files are compared with the handoff's own state, not with HEAD", async () => {
  const { repo, file } = await snapshotted();
  const sha = repo.commit('Change b', { 'b.txt': 'buzz\n' });
  repo.write({ 'a.txt': 'one\ntwo\nthree\n' });
  expect((await cli.check(file)).changes).toMatchObject({
    commits: [{ sha, subject: 'Change b', author: 'agent', time: expect.stringMatching(/^\d{4}-/) }],
    files: [
      { path: 'a.txt', status: 'modified' },
      { path: 'b.txt', status: 'modified' },
    ],
    note: null,
  });
  expect((await cli.run('diff', file)).out).toContain(' one\n two\n+three\n');
});

test('work that was only committed is no change', async () => {
  const { repo, file } = await snapshotted();
  repo.commit('the work');
  expect((await cli.check(file)).changes.files).toEqual([]);
  expect((await cli.run('diff', file)).out).toBe('');
});

/** Renames, binaries and odd names, with a copy of the repo as it was at the handoff. */
async function reshuffled() {
  const repo = world.repo('shop', {
    'a.txt': 'one\n',
    'git-moved.txt': 'g\n'.repeat(20),
    'moved.txt': 'm\n',
    'gone.txt': 'x\n',
    'back.txt': 'b\n',
  });
  repo
    .write({ 'a.txt': 'two\n', 'n.bin': Buffer.from([0, 1, 2]), 'draft.txt': 'draft\n' })
    .remove('back.txt');
  const file = world.handoff(repo);
  await cli.check(file);
  cpSync(repo.path, world.path('then'), { recursive: true });

  repo.git('mv', 'git-moved.txt', 'git-moved2.txt');
  repo.git('checkout', '--', 'back.txt');
  renameSync(repo.file('moved.txt'), repo.file('moved2.txt'));
  renameSync(repo.file('draft.txt'), repo.file('final.txt'));
  repo
    .write({ 'n.bin': Buffer.from([0, 255]), 'é [x] $(y).txt': Buffer.from('caf\xe9', 'latin1') })
    .remove('gone.txt');
  return { repo, file };
}

test('the files that changed are listed, with renames, binaries and odd names', async () => {
  const { file } = await reshuffled();
  expect((await cli.check(file)).changes.files).toEqual([
    { path: 'back.txt', status: 'added' },
    { path: 'final.txt', status: 'renamed', from: 'draft.txt' },
    { path: 'git-moved2.txt', status: 'renamed', from: 'git-moved.txt' },
    { path: 'gone.txt', status: 'deleted' },
    { path: 'moved2.txt', status: 'renamed', from: 'moved.txt' },
    { path: 'n.bin', status: 'modified' },
    { path: 'é [x] $(y).txt', status: 'added' },
  ]);
});

test("the patch turns the handoff's tree into today's", async () => {
  const { repo, file } = await reshuffled();
  repo.git('config', '--global', 'diff.noprefix', 'true');
  const then = new Repo(world.path('then'), world.env);
  then.git('apply', world.write('drift.patch', (await cli.run('diff', file)).bytes));
  const tree = (each) => [each.git('add', '-A'), each.git('write-tree')];
  expect(tree(then)).toEqual(tree(repo));
  expect(readFileSync(then.file('n.bin'))).toEqual(Buffer.from([0, 255]));
});

test('without a snapshot, the listed paths are compared and the limit is stated', async () => {
  const { repo, file } = world.dirty();
  repo.git('checkout', '--', 'a.txt');
  repo.write({ 'c.txt': 'c\n' });
  expect((await cli.check(file)).changes).toMatchObject({
    files: [{ path: 'c.txt', status: 'added' }],
    listed: [
      { path: 'a.txt', uncommitted: false },
      { path: 'd/n.txt', uncommitted: true },
    ],
    note: expect.stringContaining('we can only tell whether'),
  });
  expect((await cli.run('diff', file)).err).toContain('has no checkpoint');
});

describe('the window', () => {
  /** The diff that it gets of the one file that `files` changes. */
  async function diffOf(files) {
    (await snapshotted()).repo.write(files);
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    expect((await engine.call('handoff.changes', { id })).files).toHaveLength(1);
    return engine.call('handoff.fileDiff', { id, index: 0 });
  }

  test('sees no secret in a diff', async () => {
    expect((await diffOf({ 'a.txt': `${FAKE_TOKEN}\n` })).text).toContain('+••••••');
  });

  test('gets the start of a huge diff, and is told so', async () => {
    const { text, note } = await diffOf({ 'b.txt': 'line\n'.repeat(300_000) });
    expect(text.length).toBe(512 << 10);
    expect(note).toContain('large diff');
  });

  test('is told of a binary file', async () => {
    expect(await diffOf({ 'c.bin': '\0' })).toEqual({ text: '', note: 'A binary file.' });
  });

  test('gets the diff of the file that it asks for, among several', async () => {
    (await snapshotted()).repo.write({ 'a.txt': 'first\n', 'b.txt': 'second\n', 'c.txt': 'third\n' });
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    expect((await engine.call('handoff.changes', { id })).files).toHaveLength(3);
    const diffs = await Promise.all([0, 1, 2].map((index) => engine.call('handoff.fileDiff', { id, index })));
    expect(diffs).toMatchObject(
      ['+first', '+second', '+third'].map((line) => ({ text: expect.stringContaining(line) })),
    );
  });
});

test('a patch with a secret stays exact, with a warning', async () => {
  const { repo, file } = await snapshotted();
  repo.write({ 'a.txt': `${FAKE_TOKEN}\n` });
  expect(await cli.run('diff', file)).toMatchObject({
    out: expect.stringContaining(FAKE_TOKEN),
    err: expect.stringContaining('secret'),
  });
});

test('the patch holds every one of thousands of files', async () => {
  const { repo, file } = await snapshotted();
  const many = (folder) =>
    Object.fromEntries(
      Array.from({ length: 1500 }, (_, index) => [`${folder}/${index}.txt`, `${folder} ${index}\n`]),
    );
  repo.write(many('tracked')).git('add', 'tracked');
  repo.write(many('untracked'));
  expect((await cli.run('diff', file)).out.match(/^diff --git/gm)).toHaveLength(3000);
});

test.each(['Dis-li ò ara', 'Fix òò here', 'Quote "a"; b | c', '修复导出'])(
  'the commit %j is listed whole',
  async (subject) => {
    const { repo, file } = await snapshotted();
    repo.git('config', 'i18n.logOutputEncoding', 'UTF-16');
    const sha = repo.commit(subject, { 'b.txt': 'buzz\n' });
    expect((await cli.check(file)).changes.commits).toMatchObject([{ sha, subject, author: 'agent' }]);
  },
);
