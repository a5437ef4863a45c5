import { readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { Desk } from '../../../electron/engine/desk/desk';
import { ALL_STALE } from '../../../electron/engine/tasks/catalog';
import { cli } from '../../helpers/cli';
import { loadedDesk } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { keepToSha1, world } from '../../helpers/setup';
import { codes } from '../../helpers/world';

const cache = () => join(world.data, 'cache', 'handoffs.ndjson');

afterEach(() => void vi.useRealTimers());

/** Gives the file a fixed time, and moves the clock on: fresher files are read again in any case. */
function settle(file: string) {
  utimesSync(file, 1e9, 1e9);
  vi.setSystemTime(Date.now() + 5000);
}

async function cached() {
  const made = world.dirty();
  settle(made.file);
  await cli.list();
  return made;
}

test('the cache is used, and hides no drift', async () => {
  const { repo } = await cached();
  const { ino } = statSync(cache());
  repo.write({ 'a.txt': 'one\nTWO\n' });
  expect((await cli.list())[0].drift.verdict).toBe('drifted');
  expect(statSync(cache()).ino).toBe(ino);
});

test.skipIf(IS_STAND_IN_DISK)('the cache hides no edit that keeps the size and the time', async () => {
  const { file } = await cached();
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Fix the', 'Cut the'));
  settle(file);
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
    writeFileSync(cache(), damage(readFileSync(cache(), 'utf8')));
    expect((await cli.list()).map(codes)).toEqual([[]]);
    expect(await cli.titles()).toEqual(['Fix the export']);
  }
});

test('rows from the cache have no verdict until they are checked', async () => {
  world.dirty();
  await (await loadedDesk()).desk.catalog.saveCache();
  const desk = new Desk();
  await desk.catalog.restore({ show: true });
  expect([...desk.catalog.entries.values()].map((entry) => desk.results.of(entry))).toEqual([null]);
  await desk.catalog.scan(ALL_STALE);
  expect(desk.catalog.entries.size).toBe(1);
});
