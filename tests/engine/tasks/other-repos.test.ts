// A command for one repo reads only where a handoff for it may be.
import fs, { readFileSync, renameSync, rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { mstackText, stateOf } from '../../../build/scenario/mstack';
import { cacheText, settle } from '../../helpers/cache';
import { ask, openRows } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { isPosix, sample } from '../../helpers/world';

let own, other, othersFile, touched;

const titlesIn = async (folder: string) =>
  (await ask('report.rows', { folder, includesClosed: false })).items.map(({ title }) => title).sort();

/** Runs once, and from then on notes each file and folder that is opened. */
async function readAgainFor(folder: string) {
  await settle();
  await titlesIn(folder);
  const spies = ['openSync', 'readdirSync'].map((name) => vi.spyOn(fs, name));
  syncBuiltinESMExports();
  onTestFinished(() => {
    for (const spy of spies) spy.mockRestore();
    syncBuiltinESMExports();
  });
  touched = () => spies.flatMap(({ mock }) => mock.calls.map(([path]) => String(path)));
  await titlesIn(folder);
  return touched();
}

beforeEach(() => {
  own = world.codeRepo('own');
  other = world.codeRepo('other', { 'docs/deep/b.txt': 'bee\n' }).write({ 'HANDOFF.md': '# In the other' });
  world.handoff(own, { title: 'Own' });
  othersFile = world.handoff(other, { title: 'Elsewhere' });
});

test("it opens neither another repo's tree nor its folder of handoffs", async () => {
  const read = await readAgainFor(own.path);
  expect(read).toContain(own.path);
  expect(read.filter((path) => path.startsWith(other.path) || path.startsWith(dirname(othersFile)))).toEqual(
    [],
  );
});

test('it opens only the transcript that has grown', async () => {
  const sessions = Array.from({ length: 20 }, () => world.claude(own).ask('Fix it').reply('Done.'));
  expect((await readAgainFor(own.path)).filter((path) => path.endsWith('.jsonl'))).toEqual([]);
  sessions[7].ask('And the rest').hitUsageLimit();
  expect(await titlesIn(own.path)).toEqual(['Fix it', 'Own']);
  expect(new Set(touched().filter((path) => path.endsWith('.jsonl')))).toEqual(new Set([sessions[7].path]));
});

describe.each([
  ['the whole list', openRows],
  ['a command for this repo', () => titlesIn(own.path)],
])('after %s', (_, first) => {
  beforeEach(() => settle().then(first));
  const forOwn = () => mstackText(stateOf(own), { title: 'Also own' });

  test.each([
    ["written over another repo's", () => writeFileSync(othersFile, forOwn())],
    ["saved in another repo's folder", () => world.write(`${dirname(othersFile)}/new.md`, forOwn())],
    ['saved in a new folder there', () => world.write(`${dirname(othersFile)}/deep/new.md`, forOwn())],
    ['saved in a new folder of handoffs', () => world.write(`${world.mstack}/new/new.md`, forOwn())],
    ['saved in the folder above it', () => world.write('home/code/HANDOFF.md', forOwn())],
  ])('a handoff for it that is %s is listed', async (_, save) => {
    save();
    expect(await titlesIn(own.path)).toEqual(['Also own', 'Own']);
  });

  test('a handoff follows its clone to a new name', async () => {
    renameSync(other.path, world.path('home/code/renamed'));
    expect(await titlesIn(world.path('home/code/renamed'))).toEqual(['Elsewhere', 'In the other']);
  });

  test('a handoff whose clone is gone is listed in the one that holds its commit', async () => {
    own.git('fetch', '-q', other.path, 'main:theirs');
    rmSync(other.path, { recursive: true });
    expect(await titlesIn(own.path)).toEqual(['Elsewhere', 'Own']);
  });

  test.runIf(isPosix)('a handoff whose folder has become a link to this repo is listed', async () => {
    rmSync(other.path, { recursive: true });
    symlinkSync(own.path, other.path);
    expect(await titlesIn(own.path)).toContain('Elsewhere');
  });

  test('what it has read is cached, beside the rest', async () => {
    world.write(`${dirname(othersFile)}/copy.md`, readFileSync(othersFile));
    await titlesIn(own.path);
    expect(cacheText()).toContain('copy.md');
    expect(cacheText()).toContain('In the other');
  });
});

test("a handoff that is written over the oldest of another repo's many is listed", async () => {
  const text = readFileSync(othersFile);
  for (let index = 0; index < 250; index++) world.write(`${dirname(othersFile)}/later-${index}.md`, text);
  utimesSync(othersFile, 1, 1);
  await settle();
  expect(await titlesIn(own.path)).toEqual(['Own']);
  writeFileSync(othersFile, mstackText(stateOf(own), { title: 'Also own' }));
  expect(await titlesIn(own.path)).toEqual(['Also own', 'Own']);
});

test('a repo that is known to hold handoffs for others is searched for new ones', async () => {
  own.git('remote', 'add', 'origin', 'https://example.com/acme/api.git');
  other.write({ 'docs/deep/x.handoff': sample('handoff-file.txt').replace('81d0e44', own.head()) });
  await openRows();
  expect(await titlesIn(own.path)).toEqual(['Finish the retry queue', 'Own']);
  other.write({ 'HANDOFF.md': mstackText(stateOf(own), { title: 'Corrected' }) });
  expect(await titlesIn(own.path)).toContain('Corrected');
});

test('a command that learns nothing leaves the cache alone', async () => {
  await readAgainFor(own.path);
  const before = cacheText();
  await titlesIn(own.path);
  expect(cacheText()).toBe(before);
});
