import { expect, test } from 'vitest';
import { PageRelay } from '../../electron/main/page-relay';
import { startedEngine } from '../helpers/desk';
import { world } from '../helpers/setup';

test("a page that is loaded again before the engine has the last run's rows still gets answers", async () => {
  world.dirty();
  const { engine, checkedRow } = await startedEngine();
  const row = await checkedRow();
  const thread = { ...engine, health: 'running', on() {}, prependOnceListener() {} };
  const relay = new PageRelay(thread as never, { push() {}, onPageListening() {} } as never, [row], () => {});
  relay.onListen();
  relay.onListen();
  expect(await relay.passOn('handoff.detail', { id: row.id })).toMatchObject({ id: row.id });
});
