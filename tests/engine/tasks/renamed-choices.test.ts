import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { cli } from '../../helpers/cli';
import { startedEngine } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { checkpointsOf, event } from '../../helpers/snapshots';

function renamed(repo: Repo, name: string) {
  renameSync(repo.path, repo.file(`../${name}`));
  return new Repo(repo.file(`../${name}`), world.env);
}

async function inSettings(act) {
  const { engine } = await startedEngine();
  const result = await act(engine, await engine.call('settings.read', undefined));
  await engine.close();
  return result;
}

const setKept = (repo: Repo, isKept: boolean) =>
  inSettings((engine, { repos }) =>
    engine.call('settings.setKept', { id: repos.find(({ path }) => path === repo.path).id, isKept }),
  );

describe.skipIf(IS_STAND_IN_DISK)('checkpoints that were turned off', () => {
  test.each([
    ['before any list has seen it', () => {}],
    ['after a list has seen it', () => cli.list()],
  ])('stay off through a rename, for a hook that runs %s', async (_, between) => {
    const repo = world.codeRepo();
    await setKept(repo, false);
    const moved = renamed(repo, 'store');
    await between();
    await event('Stop', moved.write({ n: 'private' }));
    await cli.check(world.handoff(moved));
    expect(checkpointsOf(moved)).toEqual([]);
    expect(world.records()).not.toContain('private');

    expect(await inSettings((_, { repos }) => repos)).toMatchObject([{ path: moved.path, isKept: false }]);
    await setKept(moved, true);
    await event('Stop', moved.write({ n: 'shared' }));
    expect(checkpointsOf(moved)).not.toEqual([]);
  });

  test('go with the repo, and not with a new one that takes its folder', async () => {
    const repo = world.codeRepo();
    await setKept(repo, false);
    const [moved, fresh] = [renamed(repo, 'old'), world.codeRepo('shop', { 'b.txt': 'other\n' })];
    await cli.list();
    for (const each of [moved, fresh]) await event('Stop', each.write({ n: 'new' }));
    expect([moved, fresh].map((each) => checkpointsOf(each).length)).toEqual([0, 1]);
  });

  test('stay off in a repo that only a hook knows of', async () => {
    const repo = world.repo();
    await event('Stop', repo.write({ n: 'first' }));
    await setKept(repo, false);
    const moved = renamed(repo, 'store');
    await event('Stop', moved.write({ n: 'private' }));
    expect(checkpointsOf(moved)).toEqual([]);
  });
});

test('a hidden repo stays hidden through two renames, and can be shown again', async () => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# In the repo' });
  world.handoff(repo);
  const toggle = () => inSettings((engine, { places }) => engine.call('places.toggle', { id: places[0].id }));
  await toggle();
  const moved = renamed(repo, 'store');
  expect(await cli.titles()).toEqual([]);
  const { path } = renamed(moved, 'depot');
  expect(await cli.titles()).toEqual([]);
  expect(await inSettings((_, { places }) => places)).toMatchObject([{ path, origin: 'hidden' }]);
  await toggle();
  expect(await cli.titles()).toEqual(['Fix the export', 'In the repo']);
});
