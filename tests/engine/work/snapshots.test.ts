import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { snapshotKey } from '../../../electron/engine/model/baseline';
import { SnapshotStore } from '../../../electron/engine/work/snapshots/store';
import { takeSnapshot } from '../../../electron/engine/work/snapshots/take';
import { cli } from '../../helpers/cli';
import { loadedDesk, snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { rescue, rescued, stored } from '../../helpers/snapshots';
import { CLI } from '../../helpers/world';

test('contents that two snapshots share are stored once', async () => {
  await snapshotted('one');
  const objects = stored('objects');
  await snapshotted('two');
  expect(stored('objects')).toEqual(objects);
  expect(stored('manifests')).toHaveLength(2);
});

test('a renamed or reworded handoff keeps its snapshot', async () => {
  const { file } = await snapshotted();
  const reworded = world.write(
    'elsewhere.md',
    readFileSync(file, 'utf8').replace('Fix the export', 'Reworded'),
  );
  expect((await rescue(reworded)).code).toBe(0);
});

describe('no snapshot is taken', () => {
  test.each([
    ['list', () => ['list']],
    ['prompt', ({ file }) => ['prompt', file]],
    ['add', ({ repo }) => ['add', repo.path]],
  ])('by %s', async (_, args) => {
    expect((await cli.run(...args(world.dirty()))).code).toBe(0);
    expect(stored('manifests')).toEqual([]);
  });

  test('of a clean tree', async () => {
    await cli.check(world.handoff(world.repo('clean')));
    expect(stored('manifests')).toEqual([]);
  });

  test('of a tree that has drifted', async () => {
    const { repo, file } = world.dirty();
    repo.write({ extra: '' });
    await cli.check(file);
    expect(stored('manifests')).toEqual([]);
  });

  test('while they are turned off', async () => {
    const { file } = world.dirty();
    world.turnSnapshotsOff();
    expect((await cli.check(file)).code).toBe(0);
    expect(stored('manifests')).toEqual([]);
  });
});

test('a file over 10 MiB keeps only its hash, and the rescue says so', async () => {
  const repo = world.repo().write({ 'big.bin': Buffer.alloc((10 << 20) + 1), 'small.txt': 'small' });
  const file = world.handoff(repo);
  await cli.check(file);
  repo.git('add', '-A');
  expect((await cli.check(file)).drift.verdict).toBe('in-sync');
  expect(await rescue(file)).toMatchObject({
    code: 1,
    err: expect.stringContaining('big.bin cannot be rescued'),
  });
  expect(readdirSync(world.path('out'))).toEqual(['small.txt']);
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
  ["one snapshot's bytes", { snapshotBytes: 250 }, [true, true, false], 0],
  ['the bytes of all snapshots', { totalBytes: 150 }, [true, false, false], 0],
  ['the number of files', { files: 2 }, [true, true], 1],
])('a snapshot keeps within the cap on %s', async (_, limits, kept, omitted) => {
  const repo = world.repo().write({ x: 'x'.repeat(100), y: 'y'.repeat(100), z: 'z'.repeat(100) });
  expect(await take(world.handoff(repo), limits)).toMatchObject({
    files: kept.map((isKept) => ({ isKept, hash: expect.any(String) })),
    omitted,
  });
});

test('a snapshot is not kept if the tree changed meanwhile', async () => {
  const { repo, file } = world.dirty();
  expect(await take(file, {}, () => repo.write({ 'a.txt': 'changed\n' }))).toBeNull();
});

test('a snapshot is never written inside the repo', () => {
  const { repo, file } = world.dirty();
  const { err } = world.run(['check', file], { env: { HANDOFF_DESK_HOME: repo.file('data') } });
  expect(err).toContain('lies inside that repo');
  expect(existsSync(repo.file('data'))).toBe(false);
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

  expect((await cli.check(file)).code).toBe(0);
  expect((await rescue(file)).code).toBe(0);
  for (const [name, bytes] of Object.entries(files)) expect(rescued(name).equals(bytes)).toBe(true);
});
