import { expect, test } from 'vitest';
import { checkWorktree } from '../../../electron/engine/check/stages';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';

test('a slow check does not replace the result of one that began later', async () => {
  const { repo } = world.dirty();
  const { desk } = await loadedDesk();
  const [entry] = desk.catalog.entries.values();
  let finish;
  const mayFinish = new Promise((resolve) => (finish = resolve));
  const held = [];
  const slow = desk.checker.check([entry], async function* (input) {
    const stages = [];
    for await (const stage of checkWorktree(input)) stages.push(stage);
    held.push(stages[0].checked[0].check.drift.verdict);
    await mayFinish;
    yield* stages;
  });
  await expect.poll(() => held).toEqual(['in-sync']);
  repo.write({ 'a.txt': 'edited\n' });
  await desk.checker.check([entry]);
  finish();
  await slow;
  expect(desk.results.of(entry).drift.verdict).toBe('drifted');
});
