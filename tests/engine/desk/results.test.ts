import { expect, test } from 'vitest';
import { checkWorktree } from '../../../electron/engine/check/stages';
import { hasLostWork } from '../../../electron/engine/check/standing';
import { loadedDesk, snapshotted } from '../../helpers/desk';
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

test.each([
  ['a reset', (repo) => repo.git('reset', '-q', '--hard')],
  ['a clean', (repo) => repo.git('clean', '-qfd')],
  ['a deleted file', (repo) => repo.remove('a.txt')],
  ['a reset and a switch', (repo) => [repo.git('reset', '-q', '--hard'), repo.git('switch', '-qc', 'other')]],
])('no result between two stages shows %s as anything but lost work', async (_, wipe) => {
  const { repo } = await snapshotted();
  const { desk } = await loadedDesk();
  const entries = [...desk.catalog.entries.values()].filter(({ handoff }) => !handoff.guards);
  await desk.checker.check(entries);
  const shown = [];
  desk.results.on('change', () => shown.push(hasLostWork(entries[0], desk.results.of(entries[0]))));
  wipe(repo);
  await desk.checker.check(entries);
  expect(shown).toEqual([true]);
});

test('an edit shows as drift before history is searched', async () => {
  const { repo } = await snapshotted();
  const { desk } = await loadedDesk();
  const entries = [...desk.catalog.entries.values()].filter(({ handoff }) => !handoff.guards);
  await desk.checker.check(entries);
  repo.write({ 'a.txt': 'one\ntwo\nthree\n', 'more.txt': 'more\n' });
  const stages = desk.checker.stagesIn(repo.path, entries, checkWorktree);
  expect((await stages.next()).value.kind).toBe('verdicts');
  expect(desk.results.of(entries[0]).drift.verdict).toBe('drifted');
  await stages.return(undefined);
});
