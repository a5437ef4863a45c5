import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { loadedDesk, snapshotted, startedEngine } from '../../helpers/desk';
import { sha256 } from '../../helpers/transfer';
import { world } from '../../helpers/setup';
import { openStore } from '../../helpers/snapshots';

const read = (name: string) => JSON.parse(readFileSync(join(world.data, name), 'utf8'));

/** Changes a stored file as a later version, or an editor, might. */
function edit(name: string, change) {
  const json = read(name);
  change(json);
  world.write(join(world.data, name), JSON.stringify(json));
}

async function addFolder(name: string) {
  mkdirSync(world.path(name));
  return await cli.run('add', world.path(name));
}

test('settings keep unknown fields at every depth, and say nothing of them', async () => {
  const later = { later: { a: [1] }, preferences: { density: 'tight' }, sources: { gsd: { colour: 'red' } } };
  await addFolder('first');
  edit('settings.json', (settings) => Object.assign(settings, later));
  expect((await addFolder('second')).err).toBe('');
  expect(read('settings.json')).toMatchObject({
    ...later,
    added: [world.path('first'), world.path('second')],
  });
});

test('an unknown theme falls back alone, is named, and stays in the file', async () => {
  await addFolder('first');
  edit('settings.json', (settings) => (settings.preferences = { theme: 'sepia', snapshots: false }));
  expect((await addFolder('second')).err).toContain('preferences.theme');
  expect(read('settings.json').preferences).toEqual({ theme: 'sepia', snapshots: false });
  const { desk } = await loadedDesk();
  expect(desk.preferences).toMatchObject({ theme: 'system', snapshots: false });
  expect(desk.settings.value.added).toHaveLength(2);
});

test('a value that the user sets replaces the bad one', async () => {
  await addFolder('first');
  edit('settings.json', (settings) => (settings.preferences = { theme: 'sepia' }));
  const { engine } = await startedEngine();
  await engine.call('settings.setPreferences', { theme: 'dark' });
  expect(read('settings.json').preferences).toEqual({ theme: 'dark' });
});

test('a bad item of a list costs only itself', async () => {
  const repo = world.repo().write({ 'HANDOFF.md': '# Tidy the docs\n' });
  await cli.run('add', repo.path);
  edit('settings.json', ({ added }) => added.unshift({ glob: '*.md' }, 7));
  expect(await cli.titles()).toEqual(['Tidy the docs']);
  await addFolder('second');
  expect(read('settings.json').added).toEqual([repo.path, world.path('second'), { glob: '*.md' }, 7]);
});

test('a bad mark of format 1 does not cost the others, and its file is kept', async () => {
  const { file } = world.dirty();
  const key = sha256(['mstack', readFileSync(file, 'utf8'), ''].join('\0')).slice(0, 16);
  const marks = { [key]: { doneAt: '2026-12-01T00:00:00Z', launch: 7 }, other: { doneAt: 7 } };
  world.write(join(world.data, 'states.json'), JSON.stringify({ version: 1, marks }));
  expect((await cli.check(file)).state).toBe('done');
  expect(read('states.migrated.json').marks).toEqual(marks);
});

test("a newer version's store is left as it is, is named, and hides no handoff", async () => {
  const { file } = await snapshotted();
  openStore().db.run('PRAGMA user_version = 99');
  const before = readFileSync(join(world.data, 'checkpoints.db'));
  expect(await cli.run('check', file)).toMatchObject({
    code: 0,
    err: expect.stringContaining('from a newer Handoff Desk'),
  });
  expect(readFileSync(join(world.data, 'checkpoints.db')).equals(before)).toBe(true);
});
