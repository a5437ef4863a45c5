import { readFileSync, writeFileSync } from 'node:fs';
import { beforeEach, expect, test } from 'vitest';
import { lastRunPath, readLastRun } from '../../electron/common/last-run';
import { ask, startedEngine } from '../helpers/desk';
import { world } from '../helpers/setup';

let file;

beforeEach(async () => {
  ({ file } = world.dirty());
  const { engine, checkedRow } = await startedEngine();
  await checkedRow();
  await engine.call('settings.setPreferences', { theme: 'dark' });
  await engine.close();
});

test('an engine that closes leaves its rows and preferences for the next launch', () => {
  expect(readLastRun()).toMatchObject({ preferences: { theme: 'dark' }, rows: [{ badge: 'checking' }] });
});

test.each([
  ['a handoff is marked done', () => ask('handoff.setState', { targets: [file], state: 'done' })],
  ['a handoff is hidden', () => ask('handoff.hide', { target: file, isHidden: true })],
  ['its file is cut short', () => writeFileSync(lastRunPath(), readFileSync(lastRunPath()).subarray(0, -9))],
])('the last run is not shown once %s', async (_, change) => {
  await change();
  expect(readLastRun()).toBeNull();
});
