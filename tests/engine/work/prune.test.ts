import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pruneSnapshots } from '../../../electron/engine/work/snapshots/prune';
import { cli } from '../../helpers/cli';
import { liveDesk, loadedDesk, snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { stored, storedPaths } from '../../helpers/snapshots';

const days = (count) => Date.now() + count * 86_400_000;

const counts = () => ({ manifests: stored('manifests').length, objects: stored('objects').length });

test('pruning counts from when a handoff is done or gone, and spares one that is open or merely unlisted', async () => {
  const [, done, gone, outside] = ['open', 'done', 'gone', 'outside'].map((name) => world.dirty(name));
  renameSync(outside.file, world.path('outside.md'));
  for (const file of [...(await cli.list()).map(({ path }) => path), world.path('outside.md')])
    await cli.check(file);
  const { desk, idOf } = await loadedDesk();
  await desk.mark([idOf(done.file)], { doneAt: new Date().toISOString() });
  rmSync(gone.file);
  await liveDesk();
  const counting = stored('manifests')
    .map((name) => desk.snapshots.read(name.slice(0, -5))!)
    .filter(({ unneededSince }) => unneededSince);
  expect(counting.map(({ handoffPath }) => handoffPath).sort()).toEqual([done.file, gone.file]);
});

test('pruning waits 30 days, starts over if a snapshot is needed again, and then frees the contents', async () => {
  await snapshotted();
  const { snapshots } = (await loadedDesk()).desk;
  for (const [day, isNeeded] of [
    [0, false],
    [29, false],
    [29, true],
    [40, false],
    [69, false],
  ] as const) {
    await pruneSnapshots(snapshots, () => isNeeded, days(day));
    expect(counts(), `day ${day}`).toEqual({ manifests: 1, objects: 3 });
  }
  await pruneSnapshots(snapshots, () => false, days(71));
  expect(counts()).toEqual({ manifests: 0, objects: 0 });
});

test("pruning leaves a newer version's snapshot, and whatever it may name", async () => {
  await snapshotted();
  writeFileSync(storedPaths('manifests')[0], '{"version":2}');
  await pruneSnapshots((await loadedDesk()).desk.snapshots, () => false, days(99));
  expect(counts()).toEqual({ manifests: 1, objects: 3 });
});
