import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkAndKeep } from '../../../electron/engine/check/stages';
import { keep } from '../../../electron/engine/work/checkpoints/not-kept';
import { cli } from '../../helpers/cli';
import { loadedDesk, snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { checkpointsOf, openStore, rescue, snapshots, storedContents } from '../../helpers/snapshots';

test('contents that two snapshots share are stored once', async () => {
  await snapshotted('one');
  const objects = storedContents();
  await snapshotted('two');
  // Only the list of its files is new, and not even that on a disk that counts whole seconds.
  expect(storedContents().length - objects.length).toBeOneOf([0, 1]);
  expect(snapshots()).toHaveLength(2);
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
    expect(snapshots()).toEqual([]);
  });

  test('of a clean tree', async () => {
    await cli.check(world.handoff(world.repo('clean')));
    expect(snapshots()).toEqual([]);
  });

  test('of a tree that has drifted', async () => {
    const { repo, file } = world.dirty();
    repo.write({ extra: '' });
    await cli.check(file);
    expect(snapshots()).toEqual([]);
  });

  test('while they are turned off', async () => {
    const { file } = world.dirty();
    world.turnSnapshotsOff();
    expect((await cli.check(file)).code).toBe(0);
    expect(snapshots()).toEqual([]);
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

test.each([
  ["one checkpoint's bytes", { checkpointBytes: 250 }, [true, true, false], 0],
  ['the number of files', { files: 2 }, [true, true], 1],
])('a checkpoint keeps within the cap on %s', async (_, limits, kept, omitted) => {
  const repo = world.repo().write({ x: 'x'.repeat(100), y: 'y'.repeat(100), z: 'z'.repeat(100) });
  const reader = await (await loadedDesk()).desk.checker.reader(repo.path);
  expect(await keep(reader, openStore(limits), 'check')).toMatchObject({
    files: kept.map((isKept) => ({ isKept, hash: expect.any(String) })),
    omitted,
  });
});

test('a handoff gets no snapshot if the tree changed after its verdict', async () => {
  const { repo, file } = world.dirty();
  const { desk, idOf } = await loadedDesk();
  const entry = desk.entry(idOf(file));
  for await (const { kind } of desk.checker.stagesIn(repo.path, [entry], checkAndKeep))
    if (kind === 'verdicts') repo.write({ 'a.txt': 'changed\n' });
  expect(checkpointsOf(repo)).toHaveLength(1);
  expect(snapshots()).toEqual([]);
});

test('a snapshot is never written inside the repo', () => {
  const { repo, file } = world.dirty();
  const { err } = world.run(['check', file], { env: { HANDOFF_DESK_HOME: repo.file('data') } });
  expect(err).toContain('is inside that repo');
  expect(existsSync(repo.file('data/checkpoints.db'))).toBe(false);
  expect(repo.git('status', '--porcelain', '--', 'data')).toBe('');
});
