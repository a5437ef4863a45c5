import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pruneSnapshots } from '../../../electron/engine/snapshots/prune';
import { snapshotKey } from '../../../electron/engine/model/baseline';
import { SnapshotStore } from '../../../electron/engine/snapshots/store';
import { takeSnapshot } from '../../../electron/engine/snapshots/take';
import { liveDesk, loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { CLI, isPosix } from '../../helpers/world';

const stored = (folder) =>
  existsSync(join(world.data, 'snapshots', folder)) ? readdirSync(join(world.data, 'snapshots', folder)) : [];
const rescued = (name) => readFileSync(world.path('out', name));
const rescue = (file) => world.cli('rescue', file, '--to', world.path('out'));

describe.runIf(isPosix)('rescue', () => {
  const files = {
    'a.txt': Buffer.from('caf\xe9\r\nno newline', 'latin1'),
    'deep/er/blob.bin': randomBytes(70_000),
    'run "me".sh': Buffer.from('#!/bin/sh\n'),
    empty: Buffer.alloc(0),
  };
  function varied() {
    const repo = world.repo('shop', { 'a.txt': 'one\n', 'gone.txt': 'x\n' }).write(files);
    repo.remove('gone.txt');
    chmodSync(repo.file('run "me".sh'), 0o750);
    symlinkSync('a.txt', repo.file('link'));
    const file = world.handoff(repo);
    expect(world.check(file).code).toBe(0);
    return { repo, file };
  }

  test.each([
    ['git reset --hard and git clean', (repo) => [repo.git('reset', '--hard'), repo.git('clean', '-fd')]],
    ["the repo's deletion", (repo) => repo.remove('.')],
  ])('is byte for byte after %s', (_, destroy) => {
    const { repo, file } = varied();
    destroy(repo);
    expect(rescue(file)).toMatchObject({
      code: 0,
      out: expect.stringMatching(/Rescued 5 files.*deleted gone\.txt/),
    });
    for (const [name, bytes] of Object.entries(files)) expect(rescued(name).equals(bytes)).toBe(true);
    expect(statSync(world.path('out', 'run "me".sh')).mode & 0o777).toBe(0o750);
    expect(readlinkSync(world.path('out', 'link'))).toBe('a.txt');
  });

  test('as a patch needs no repo, and git apply brings the fingerprint back', () => {
    const { repo, file } = varied();
    renameSync(repo.path, world.path('away'));
    expect(world.cli('rescue', file, '--patch', 'work.patch').code).toBe(0);
    renameSync(world.path('away'), repo.path);
    repo.git('reset', '--hard');
    repo.git('clean', '-fd');
    repo.git('apply', world.path('work.patch'));
    expect(repo.fingerprint()).toBe(world.check(file).recorded.fingerprint);
  });

  test('is kept owner-only', () => {
    varied();
    const names = readdirSync(world.data, { recursive: true, encoding: 'utf8' });
    expect(names.length).toBeGreaterThan(5);
    for (const name of ['', ...names]) expect(statSync(join(world.data, name)).mode & 0o077).toBe(0);
  });
});

test('a rescue never overwrites, and says when there is nothing to give', () => {
  const { file } = world.snapshotted();
  const mine = world.write('out/a.txt', 'mine');
  expect(rescue(file)).toMatchObject({ code: 2, err: expect.stringContaining('not an empty folder') });
  expect(world.cli('rescue', file, '--patch', mine)).toMatchObject({
    code: 2,
    err: expect.stringContaining('already exists'),
  });
  expect([readdirSync(world.path('out')), rescued('a.txt').toString()]).toEqual([['a.txt'], 'mine']);
  expect(rescue(world.dirty('unseen').file)).toMatchObject({
    code: 1,
    err: expect.stringContaining('no snapshot'),
  });
});

test('contents are stored once, and a renamed or reworded handoff keeps its snapshot', () => {
  const { file } = world.snapshotted('one');
  const objects = stored('objects');
  world.snapshotted('two');
  expect([stored('objects'), stored('manifests').length]).toEqual([objects, 2]);
  const reworded = world.write(
    'elsewhere.md',
    readFileSync(file, 'utf8').replace('Fix the export', 'Reworded'),
  );
  expect(rescue(reworded).code).toBe(0);
});

test('only check takes one, only in sync, and not when they are turned off', () => {
  const { repo, file } = world.dirty();
  world.cli('list');
  world.cli('prompt', file);
  world.check(world.handoff(world.repo('clean')));
  repo.write({ extra: '' });
  world.check(file);
  repo.remove('extra');
  world.cli('add', repo.path);
  const settings = join(world.data, 'settings.json');
  writeFileSync(
    settings,
    JSON.stringify({ ...JSON.parse(readFileSync(settings, 'utf8')), preferences: { snapshots: false } }),
  );
  expect([world.check(file).code, stored('manifests')]).toEqual([0, []]);
});

test('a file over 10 MiB keeps only its hash, and the rescue says so', () => {
  const repo = world.repo().write({ 'big.bin': Buffer.alloc((10 << 20) + 1), 'small.txt': 'small' });
  const file = world.handoff(repo);
  world.check(file);
  repo.git('add', '-A');
  expect(world.check(file).drift.verdict).toBe('in-sync');
  expect(rescue(file)).toMatchObject({ code: 1, err: expect.stringContaining('big.bin cannot be rescued') });
  expect(readdirSync(world.path('out'))).toEqual(['small.txt']);
});

test.each([
  ['files that were only touched', {}],
  ['a tracked file that was too large to keep', { 'big.txt': 'x'.repeat((10 << 20) + 1) }],
])('the patch leaves out %s', (_, edits) => {
  const repo = world.repo('repo', { 'a.txt': 'a\n', 'big.txt': 'b\n', 'c.bin': Buffer.from([0, 1, 2]) });
  repo.write({ 'a.txt': 'edited\n', ...edits });
  const file = world.handoff(repo);
  for (const name of ['big.txt', 'c.bin']) utimesSync(repo.file(name), 2e8, 2e8);
  world.check(file);
  world.cli('rescue', file, '--patch', 'work.patch');
  expect(readFileSync(world.path('work.patch'), 'utf8').match(/^diff .*/gm)).toEqual([
    'diff --git a/a.txt b/a.txt',
  ]);
});

async function take(file, limits = {}, meanwhile = () => {}) {
  const { desk, idOf } = await loadedDesk();
  const { baseline, folder } = desk.entry(idOf(file));
  const store = new SnapshotStore(join(world.data, 'snapshots'), desk.notices.add, {
    ...desk.snapshots.limits,
    ...limits,
  });
  const reader = await desk.checker.reader(folder!);
  await reader.fingerprint();
  meanwhile();
  await takeSnapshot(baseline, reader, store);
  return store.read(snapshotKey(baseline));
}

test.each([
  [{ snapshotBytes: 250 }, [true, true, false], 0],
  [{ totalBytes: 150 }, [true, false, false], 0],
  [{ files: 2 }, [true, true], 1],
])('the cap %o', async (limits, kept, omitted) => {
  const repo = world.repo().write({ x: 'x'.repeat(100), y: 'y'.repeat(100), z: 'z'.repeat(100) });
  expect(await take(world.handoff(repo), limits)).toMatchObject({
    files: kept.map((isKept) => ({ isKept, hash: expect.any(String) })),
    omitted,
  });
});

test('is not kept if the tree changed meanwhile', async () => {
  const { repo, file } = world.dirty();
  expect(await take(file, {}, () => repo.write({ 'a.txt': 'changed\n' }))).toBeNull();
});

test('is never written inside the repo', () => {
  const { repo, file } = world.dirty();
  const { err } = world.run(['check', file], { env: { HANDOFF_DESK_HOME: repo.file('data') } });
  expect([err, existsSync(repo.file('data'))]).toEqual([
    expect.stringContaining('lies inside that repo'),
    false,
  ]);
});

test('a kill during a snapshot leaves the store usable', async () => {
  const files = Object.fromEntries(
    Array.from({ length: 600 }, (_, index) => [`f${index}`, randomBytes(20_000)]),
  );
  const file = world.handoff(world.repo().write(files));
  const child = spawn(process.execPath, [CLI, 'check', file], { env: world.env });
  await expect.poll(() => stored('objects').length, { interval: 1 }).toBeGreaterThan(3);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(stored('manifests')).toEqual([]);

  expect([world.check(file).code, rescue(file).code]).toEqual([0, 0]);
  for (const [name, bytes] of Object.entries(files)) expect(rescued(name).equals(bytes)).toBe(true);
});

test('damaged contents are named, not handed back', () => {
  const { file } = world.snapshotted();
  const objects = stored('objects').map((name) => join(world.data, 'snapshots', 'objects', name));
  writeFileSync(
    objects.find((path) => readFileSync(path, 'utf8') === 'new\n')!,
    'bad\n',
  );
  expect(rescue(file)).toMatchObject({ code: 1, err: expect.stringContaining('d/n.txt cannot be rescued') });
  expect(readdirSync(world.path('out'))).toEqual(['a.txt']);
});

describe('pruning', () => {
  const days = (count) => Date.now() + count * 86_400_000;

  test('counts from when a handoff is done or gone, and spares one that is open or merely unlisted', async () => {
    const [, done, gone, outside] = ['open', 'done', 'gone', 'outside'].map((name) => world.dirty(name));
    renameSync(outside.file, world.path('outside.md'));
    for (const file of [...world.list().map(({ path }) => path), world.path('outside.md')]) world.check(file);
    const { desk, idOf } = await loadedDesk();
    await desk.mark([idOf(done.file)], { doneAt: new Date().toISOString() });
    rmSync(gone.file);
    await liveDesk();
    const counting = stored('manifests')
      .map((name) => desk.snapshots.read(name.slice(0, -5))!)
      .filter(({ unneededSince }) => unneededSince);
    expect(counting.map(({ handoffPath }) => handoffPath).sort()).toEqual([done.file, gone.file]);
  });

  test('waits 30 days, starts over if it is needed again, and then frees the contents', async () => {
    world.snapshotted();
    const { snapshots } = (await loadedDesk()).desk;
    for (const [day, isNeeded] of [
      [0, false],
      [29, false],
      [29, true],
      [40, false],
      [69, false],
    ] as const) {
      await pruneSnapshots(snapshots, () => isNeeded, days(day));
      expect([stored('manifests').length, stored('objects').length]).toEqual([1, 3]);
    }
    await pruneSnapshots(snapshots, () => false, days(71));
    expect([stored('manifests'), stored('objects')]).toEqual([[], []]);
  });

  test("leaves a newer version's snapshot, and whatever it may name", async () => {
    world.snapshotted();
    writeFileSync(join(world.data, 'snapshots', 'manifests', stored('manifests')[0]), '{"version":2}');
    await pruneSnapshots((await loadedDesk()).desk.snapshots, () => false, days(99));
    expect([stored('manifests').length, stored('objects').length]).toEqual([1, 3]);
  });
});
