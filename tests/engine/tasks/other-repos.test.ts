import { readFileSync, renameSync, rmSync, writeFileSync, statSync } from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { mstackText, stateOf } from '../../../build/scenario/mstack';
import { ALL_STALE } from '../../../electron/engine/tasks/catalog';
import { Desk } from '../../../electron/engine/desk/desk';
import { ask, openRows } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

let own, other, othersFile;

const cachePath = () => world.path('data/cache/handoffs.ndjson');

const titlesIn = async (folder: string) =>
  (await ask('report.rows', { folder, includesClosed: false })).items.map(({ title }) => title).sort();

beforeEach(() => {
  // A file that has just changed is not cached, so the clock runs ahead.
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  own = world.codeRepo('own');
  other = world.codeRepo('other', { 'docs/deep/b.txt': 'bee\n' }).write({ 'HANDOFF.md': '# In the other' });
  world.handoff(own, { title: 'Own' });
  othersFile = world.handoff(other, { title: 'Elsewhere' });
});

test("a repo's scope does not load what the cache knows to be for another repo", async () => {
  await openRows();
  const { catalog } = new Desk({ scope: { kind: 'repo', folder: own.path } });
  await catalog.restore({ show: false });
  await catalog.scan(ALL_STALE);
  expect([...catalog.entries.values()].map(({ handoff }) => handoff.title)).toEqual(['Own']);
});

test('a cached handoff that is rewritten for this repo is listed here', async () => {
  await openRows();
  writeFileSync(othersFile, mstackText(stateOf(own), { title: 'Corrected' }));
  expect(await titlesIn(own.path)).toEqual(['Corrected', 'Own']);
});

test("a cached handoff in another repo's tree that is rewritten for this one is listed here", async () => {
  await openRows();
  other.write({ 'HANDOFF.md': mstackText(stateOf(own), { title: 'Corrected' }) });
  expect(await titlesIn(own.path)).toEqual(['Corrected', 'Own']);
});

test('a new handoff for this repo deep in another is listed here, and again from the cache', async () => {
  own.git('remote', 'add', 'origin', 'https://example.com/acme/api.git');
  await openRows();
  other.write({ 'docs/deep/x.handoff': sample('handoff-file.txt').replace('81d0e44', own.head()) });
  expect(await titlesIn(own.path)).toEqual(['Finish the retry queue', 'Own']);
  await openRows();
  expect(await titlesIn(own.path)).toEqual(['Finish the retry queue', 'Own']);
});

test('a cached handoff follows its clone to a new name', async () => {
  await openRows();
  renameSync(other.path, world.path('home/code/renamed'));
  expect(await titlesIn(world.path('home/code/renamed'))).toEqual(['Elsewhere', 'In the other']);
});

test('a cached handoff whose clone is gone is listed in the one that holds its commit', async () => {
  await openRows();
  own.git('fetch', '-q', other.path, 'main:theirs');
  rmSync(other.path, { recursive: true });
  expect(await titlesIn(own.path)).toEqual(['Elsewhere', 'Own']);
});

test("a repo's scope that had to read many files caches them, beside what was cached", async () => {
  await openRows();
  for (let index = 0; index < 50; index++)
    world.write(`home/.mstack/handoffs/other/${index}.md`, readFileSync(othersFile));
  await titlesIn(own.path);
  const cache = readFileSync(cachePath(), 'utf8');
  expect(cache).toContain('other/49.md');
  expect(cache).toContain('In the other');
});

test("a repo's scope that parsed nothing leaves the cache alone", async () => {
  await titlesIn(own.path);
  const written = statSync(cachePath()).ino;
  await titlesIn(own.path);
  expect(statSync(cachePath()).ino).toBe(written);
});
