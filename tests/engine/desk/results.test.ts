import { expect, test } from 'vitest';
import { checkWorktree } from '../../../electron/engine/check/stages';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';

/** A check that has found its entry in sync, and ends only on `finish`. */
async function slowCheck() {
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
  return { repo, desk, entry, finish: () => Promise.all([finish(), slow]) };
}

test('a slow check does not replace the result of one that began later', async () => {
  const { repo, desk, entry, finish } = await slowCheck();
  repo.write({ 'a.txt': 'edited\n' });
  await desk.checker.check([entry]);
  await finish();
  expect(desk.results.of(entry).drift.verdict).toBe('drifted');
});

test('a slow check leaves no verdict on a task that is no longer followed, and a later one does', async () => {
  const { desk, entry, finish } = await slowCheck();
  desk.results.forget([entry.id]);
  await finish();
  expect(desk.results.of(entry)).toBeNull();
  await desk.checker.check([entry]);
  expect(desk.results.of(entry).drift.verdict).toBe('in-sync');
});
