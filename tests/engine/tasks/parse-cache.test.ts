import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Desk } from '../../../electron/engine/desk/desk';
import { RESCAN_ALL } from '../../../electron/engine/tasks/catalog';
import { cacheFiles, cacheText, settle } from '../../helpers/cache';
import { cli } from '../../helpers/cli';
import { loadedDesk } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { keepToSha1, world } from '../../helpers/setup';
import { codes } from '../../helpers/world';

async function cached() {
  const made = world.dirty();
  utimesSync(made.file, 1e9, 1e9);
  await settle();
  await cli.list();
  return made;
}

test('a handoff is cached, and that hides no drift', async () => {
  const { repo } = await cached();
  expect(cacheText()).toContain('Fix the export');
  repo.write({ 'a.txt': 'one\nTWO\n' });
  expect((await cli.list())[0].drift.verdict).toBe('drifted');
});

test.skipIf(IS_STAND_IN_DISK)('the cache hides no edit that keeps the size and the time', async () => {
  const { file } = await cached();
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Fix the', 'Cut the'));
  utimesSync(file, 1e9, 1e9);
  await settle();
  expect(await cli.titles()).toEqual(['Cut the export']);
});

test('a cache that was altered, cut or zeroed is not believed', async () => {
  keepToSha1();
  await cached();
  for (const damage of [
    (text) => text.replaceAll('Fix the', 'Bad the'),
    (text) => text.slice(0, 300),
    () => '\0',
  ]) {
    for (const path of cacheFiles()) writeFileSync(path, damage(readFileSync(path, 'latin1')), 'latin1');
    expect((await cli.list()).map(codes)).toEqual([[]]);
    expect(await cli.titles()).toEqual(['Fix the export']);
  }
});

test('rows from the cache have no verdict until they are checked', async () => {
  world.dirty();
  await (await loadedDesk()).desk.cache.save();
  const desk = new Desk();
  await desk.catalog.restore();
  expect([...desk.catalog.entries.values()].map((entry) => desk.results.of(entry))).toEqual([null]);
  await desk.catalog.scan(RESCAN_ALL);
  expect(desk.catalog.entries.size).toBe(1);
});
