// A snapshot is whole, is repaired, or says what it lacks; and so is a rescue.
import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { ask, report, snapshotted } from '../../helpers/desk';
import { takesAnyName } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { openStore, snapshots } from '../../helpers/snapshots';
import { isPosix } from '../../helpers/world';

const rescue = (file, as = 'files') =>
  ask('handoff.rescueTo', { target: file, as, path: world.path(`out.${as}`) });

const sql = (statement, ...values) => openStore().db.run(statement, ...values);
const removeContents = (test) =>
  snapshots()[0]
    .files.flatMap((file) => test(file) || [])
    .forEach((hash) => sql('DELETE FROM contents WHERE hash = ?', hash));

test('new takes its snapshot at once', async () => {
  const repo = world.repo().write({ 'a.txt': 'two\n' });
  const file = (await cli.run('new', repo.path, '--title', 'Lamp', '--next', 'Wire it')).out.trim();
  repo.git('reset', '-q', '--hard');
  await rescue(file);
  expect(readFileSync(world.path('out.files/a.txt'), 'utf8')).toBe('two\n');
});

test.each([
  ['missing contents', () => removeContents(({ hash }) => hash)],
  ['a missing patch', () => removeContents(({ patch }) => patch)],
  ['a missing list of files', () => sql('DELETE FROM contents')],
  ['altered bytes', () => sql("UPDATE contents SET bytes = x'4b040000'")],
  ['a store that is no database', () => writeFileSync(join(world.data, 'checkpoints.db'), 'x'.repeat(9000))],
  ['a store that was cut short', () => truncateSync(join(world.data, 'checkpoints.db'), 5000)],
  ['a store that was deleted', () => rmSync(join(world.data, 'checkpoints.db'))],
])('a snapshot with %s is repaired while the tree matches', async (_, damage) => {
  const { file } = await snapshotted();
  damage();
  expect((await report(file)).snapshot).toMatchObject({ files: 2, unsaved: [], omitted: 0 });
  for (const as of ['files', 'patch']) expect((await rescue(file, as)).isWhole).toBe(true);
});

test('one that is damaged is not replaced by a tree that has changed, and check says what it lacks', async () => {
  const { repo, file } = await snapshotted();
  removeContents(({ path, hash }) => path === 'd/n.txt' && hash);
  repo.write({ 'd/n.txt': 'other\n' });
  expect((await cli.check(file)).snapshot).toEqual({ files: 1, unsaved: ['d/n.txt'], omitted: 0 });
  expect((await cli.run('check', file)).out).toContain('d/n.txt cannot be rescued');
});

test('the count of files to rescue leaves out deletions and nested repos', async () => {
  const repo = world.repo('shop', { 'a.txt': 'one\n', 'b.txt': 'bee\n' }).write({ 'a.txt': 'two\n' });
  repo.remove('b.txt');
  repo.git('init', '-q', 'sub');
  expect((await report(world.handoff(repo))).snapshot).toMatchObject({ files: 1, unsaved: ['sub/'] });
});

describe.runIf(isPosix)('a patch', () => {
  test.each([
    ['edited', 'a.txt', 'one\nprecious\n'],
    ['unchanged', 'a.txt', 'one\n'],
    ['oddly named', 'a "b" é.txt', 'precious\n'],
  ])('holds a file that was taken out of the index, %s', async (_, name, content) => {
    const repo = world.repo('shop', { [name]: 'one\n' });
    repo.git('rm', '-q', '--cached', name);
    const file = world.handoff(repo.write({ [name]: content }));
    await report(file);
    repo.git('reset', '-q', '--hard');
    expect((await rescue(file, 'patch')).isWhole).toBe(true);
    repo.git('apply', world.path('out.patch'));
    expect(readFileSync(repo.file(name), 'utf8')).toBe(content);
  });

  test('is owner-only', async () => {
    await rescue((await snapshotted()).file, 'patch');
    expect(statSync(world.path('out.patch')).mode & 0o777).toBe(0o600);
  });

  test('that lacks the tracked files names them and exits 1', async () => {
    const { repo, file } = await snapshotted();
    removeContents(({ patch }) => patch);
    repo.git('reset', '-q', '--hard');
    expect(await cli.run('rescue', file, '--patch', 'out')).toMatchObject({
      code: 1,
      err: expect.stringContaining('leaves out a.txt'),
    });
  });
});

describe('a name that is not UTF-8', () => {
  const NAME = Buffer.from('caf\xe9.txt', 'latin1');
  const at = (folder) => Buffer.concat([Buffer.from(`${folder}/`), NAME]);

  test.for(['tracked', 'untracked'])('%s, is followed and rescued byte for byte', async (kind, { skip }) => {
    skip(!takesAnyName());
    const repo = world.repo();
    writeFileSync(at(repo.path), 'zero\n');
    if (kind === 'tracked') repo.commit('Menu');
    writeFileSync(at(repo.path), 'first\n');
    const file = world.handoff(repo);
    await report(file);
    expect((await report(file)).drift).toMatchObject({ verdict: 'in-sync', basis: 'fingerprint' });
    writeFileSync(at(repo.path), 'first\nsecond\n');
    expect(await report(file)).toMatchObject({ drift: { verdict: 'drifted' }, work: { fate: 'edited' } });
    expect((await cli.run('check', file, '--json')).out).toContain('"path": "caf\ufffd.txt"');
    repo.commit('Work');
    expect((await report(file)).work.fate).toBe('committed');

    repo.git('reset', '-q', '--hard', 'HEAD~1');
    for (const as of ['files', 'patch']) expect((await rescue(file, as)).isWhole).toBe(true);
    repo.git('apply', world.path('out.patch'));
    for (const folder of [repo.path, world.path('out.files')])
      expect(readFileSync(at(folder), 'utf8')).toBe('first\n');
  });
});
