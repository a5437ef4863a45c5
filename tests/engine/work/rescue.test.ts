import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  statSync,
  symlinkSync,
  utimesSync,
} from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { openStore, rescue, rescued } from '../../helpers/snapshots';
import { sha256 } from '../../helpers/transfer';
import { isPosix } from '../../helpers/world';

describe.runIf(isPosix)('rescue', () => {
  const files = {
    'a.txt': Buffer.from('caf\xe9\r\nno newline', 'latin1'),
    'deep/er/blob.bin': randomBytes(70_000),
    'run "me".sh': Buffer.from('#!/bin/sh\n'),
    empty: Buffer.alloc(0),
  };
  async function varied() {
    const repo = world.repo('shop', { 'a.txt': 'one\n', 'gone.txt': 'x\n' }).write(files);
    repo.remove('gone.txt');
    chmodSync(repo.file('run "me".sh'), 0o750);
    symlinkSync('a.txt', repo.file('link'));
    const file = world.handoff(repo);
    expect((await cli.check(file)).code).toBe(0);
    return { repo, file };
  }

  test.each([
    ['git reset --hard and git clean', (repo) => [repo.git('reset', '--hard'), repo.git('clean', '-fd')]],
    ["the repo's deletion", (repo) => repo.remove('.')],
  ])('is byte for byte after %s', async (_, destroy) => {
    const { repo, file } = await varied();
    destroy(repo);
    expect(await rescue(file)).toMatchObject({
      code: 0,
      out: expect.stringMatching(/Rescued 5 files.*deleted gone\.txt/),
    });
    for (const [name, bytes] of Object.entries(files)) expect(rescued(name).equals(bytes)).toBe(true);
    expect(statSync(world.path('out', 'run "me".sh')).mode & 0o777).toBe(0o750);
    expect(readlinkSync(world.path('out', 'link'))).toBe('a.txt');
  });

  test('as a patch needs no repo, and git apply brings the fingerprint back', async () => {
    const { repo, file } = await varied();
    renameSync(repo.path, world.path('away'));
    expect((await cli.run('rescue', file, '--patch', 'work.patch')).code).toBe(0);
    renameSync(world.path('away'), repo.path);
    repo.git('reset', '--hard');
    repo.git('clean', '-fd');
    repo.git('apply', world.path('work.patch'));
    expect(repo.fingerprint()).toBe((await cli.check(file)).recorded.fingerprint);
  });

  test('is kept owner-only', async () => {
    await varied();
    const names = readdirSync(world.data, { recursive: true, encoding: 'utf8' });
    expect(names).toContain('checkpoints.db');
    for (const name of ['', ...names]) expect(statSync(join(world.data, name)).mode & 0o077).toBe(0);
  });
});

describe('a rescue never overwrites', () => {
  async function besideMine() {
    const { file } = await snapshotted();
    const mine = world.write('out/a.txt', 'mine');
    return { file, mine };
  }

  function expectMineAlone() {
    expect(readdirSync(world.path('out'))).toEqual(['a.txt']);
    expect(rescued('a.txt').toString()).toBe('mine');
  }

  test('in a folder', async () => {
    const { file } = await besideMine();
    expect(await rescue(file)).toMatchObject({
      code: 2,
      err: expect.stringContaining('not an empty folder'),
    });
    expectMineAlone();
  });

  test('with a patch', async () => {
    const { file, mine } = await besideMine();
    expect(await cli.run('rescue', file, '--patch', mine)).toMatchObject({
      code: 2,
      err: expect.stringContaining('already exists'),
    });
    expectMineAlone();
  });
});

test('a rescue says when there is nothing to give', async () => {
  const unseen = world.dirty('unseen');
  unseen.repo.write({ 'a.txt': 'since\n' });
  expect(await rescue(unseen.file)).toMatchObject({
    code: 1,
    err: expect.stringContaining('No checkpoint has'),
  });
});

test.each([
  ['files that were only touched', {}],
  ['a tracked file that was too large to keep', { 'big.txt': 'x'.repeat((10 << 20) + 1) }],
])('the patch leaves out %s', async (_, edits) => {
  const repo = world.repo('repo', { 'a.txt': 'a\n', 'big.txt': 'b\n', 'c.bin': Buffer.from([0, 1, 2]) });
  repo.write({ 'a.txt': 'edited\n', ...edits });
  const file = world.handoff(repo);
  for (const name of ['big.txt', 'c.bin']) utimesSync(repo.file(name), 2e8, 2e8);
  await cli.check(file);
  await cli.run('rescue', file, '--patch', 'work.patch');
  expect(readFileSync(world.path('work.patch'), 'utf8').match(/^diff .*/gm)).toEqual([
    'diff --git a/a.txt b/a.txt',
  ]);
});

test('damaged contents are named, not handed back', async () => {
  const { repo, file } = await snapshotted();
  repo.write({ 'd/n.txt': 'other\n' });
  openStore().db.run(
    'UPDATE contents SET bytes = ? WHERE hash = ?',
    deflateRawSync('bad\n'),
    sha256('new\n'),
  );
  expect(await rescue(file)).toMatchObject({
    code: 1,
    err: expect.stringContaining('d/n.txt cannot be rescued'),
  });
  expect(readdirSync(world.path('out'))).toEqual(['a.txt']);
});
