import { randomBytes } from 'node:crypto';
import { readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finishTurn } from '../../../electron/engine/turn';
import { cli } from '../../helpers/cli';
import { ask, liveDesk, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { checkpointsOf, event, openStore, snapshots, storedContents, turn } from '../../helpers/snapshots';
import { sha256 } from '../../helpers/transfer';
import { lines, rules, wipeTree } from '../../helpers/work';
import { imprint } from '../../helpers/world';

// What a checkpoint holds, when one is added, and what is said of the rest.

const pathsIn = ({ files }) => files.map(({ path }) => path);

test('an unchanged tree adds none, though its files were touched or staged', async () => {
  const repo = world.repo();
  await turn(repo, { 'a.txt': 'two\n' });
  utimesSync(repo.file('a.txt'), 1, 1);
  await turn(repo, () => repo.git('add', 'a.txt'));
  expect(checkpointsOf(repo).map(({ cause }) => cause)).toEqual(['turn-start', 'turn-end']);
});

test('an edit that keeps the size and the time of a file is seen', async () => {
  const repo = world.repo();
  for (const text of ['aaa', 'bbb', 'ccc'])
    await turn(repo, () => utimesSync(repo.write({ n: text }).file('n'), 1, 1));
  expect(
    checkpointsOf(repo).flatMap(({ files }) => files.map((file) => `${openStore().contents.of(file).bytes}`)),
  ).toEqual(['aaa', 'bbb', 'ccc']);
});

test('nothing is written to the repo, and no ignored file is copied', async () => {
  const repo = world
    .repo('shop', { '.gitignore': '.env\n', 'a.txt': 'one\n' })
    .write({ '.env': 'SECRET', 'a.txt': 'two\n' });
  const before = imprint(repo.path);
  await event('Stop', repo);
  expect(imprint(repo.path)).toEqual(before);
  expect(checkpointsOf(repo).map(pathsIn)).toEqual([['a.txt']]);
  expect(storedContents()).not.toContain(sha256('SECRET'));
});

test('contents are stored once, and compressed', async () => {
  const repo = world.repo();
  const text = lines('the lamp draws watts', 50_000);
  for (const name of ['x', 'y', 'z']) await turn(repo, { [name]: text });
  expect(openStore().bytes).toBeLessThan(text.length / 3);
});

test('where the home folder is the repo, only tracked files are kept', async () => {
  const repo = world.repo(world.home, { '.bashrc': 'one\n' });
  await turn(repo, { '.bashrc': 'two\n', '.ssh/id': 'private' });
  expect(pathsIn(checkpointsOf(repo).at(-1))).toEqual(['.bashrc']);

  await turn(repo, { '.bashrc': rules('alias') });
  const { row } = await liveDesk();
  repo.git('checkout', '.');
  await expect.poll(() => row('Work with no handoff')?.summary).toBe('40 lines in .bashrc');
});

test("the switch for all, and a repo's own, stop them", async () => {
  const [off, on] = ['off', 'on'].map((name) => world.codeRepo(name));
  const { engine } = await startedEngine();
  const { repos } = await engine.call('settings.read', undefined);
  await engine.call('settings.setKept', {
    id: repos.find(({ path }) => path === off.path).id,
    isKept: false,
  });
  for (const repo of [off, on]) await event('Stop', repo.write({ n: 'new' }));
  await cli.check(world.handoff(off));
  await engine.call('settings.setPreferences', { snapshots: false });
  await event('Stop', on.write({ n: 'newer' }));
  expect([off, on].map((repo) => checkpointsOf(repo).length)).toEqual([0, 1]);
});

test('clearing leaves none of the contents in the file', async () => {
  const noise = randomBytes(50_000);
  await turn(world.repo(), { n: noise });
  const holdsNoise = () =>
    readFileSync(join(world.data, 'checkpoints.db')).includes(noise.subarray(20_000, 20_064));
  expect(holdsNoise()).toBe(true);
  openStore().clear();
  expect(holdsNoise()).toBe(false);
});

test('the window takes one when a watched tree has settled, and shows a wipe of work that only a hook has seen', async () => {
  const [watched, other] = [world.dirty().repo, world.repo('other')];
  const { row } = await liveDesk();
  await expect.poll(snapshots).toHaveLength(1);
  watched.write({ 'later.js': rules('later') });
  await expect.poll(() => checkpointsOf(watched).map(({ cause }) => cause)).toEqual(['handoff', 'edit']);
  await turn(other, { 'c.js': rules('lamp') });
  wipeTree(other);
  await expect
    .poll(() => row('Work with no handoff'))
    .toMatchObject({ isLost: true, summary: '40 lines in c.js', branch: 'main' });
});

describe('a handoff that is first seen after its work was wiped', () => {
  const PLAIN = '# Buoy lights\n\n## Next steps\n- Wire the lamp\n';

  test.each([
    ['mstack', (repo) => world.handoff(repo)],
    ['plain', (repo) => repo.write({ 'HANDOFF.md': PLAIN }).file('HANDOFF.md')],
    [
      'plain, on a disk that counts whole seconds',
      (repo) => {
        const file = repo.write({ 'HANDOFF.md': PLAIN }).file('HANDOFF.md');
        const second = Math.floor(statSync(file).mtimeMs / 1000);
        utimesSync(file, second, second);
        return file;
      },
    ],
  ])('points at the checkpoint of the turn that wrote it: %s', async (_, write) => {
    const repo = world.repo();
    let file;
    await turn(repo, { 'a.txt': 'earlier\n' });
    await turn(repo, () => (file = write(repo.write({ 'a.txt': 'as left\n' }))));
    await turn(repo, () => repo.git('reset', '--hard'));
    expect(await cli.check(file)).toMatchObject({ hasLostWork: true, changes: { work: { fate: 'lost' } } });
    expect(snapshots().map(({ id }) => id)).toEqual([checkpointsOf(repo)[2].id]);
  });

  test.each([1, 1000])(
    'points at none from before it was written, on a disk whose clock ticks in %i ms',
    async (tick) => {
      const repo = world.repo();
      await turn(repo, { 'a.txt': 'earlier\n' });
      repo.write({ 'a.txt': 'as left\n', 'HANDOFF.md': PLAIN });
      const saved = (Math.floor(statSync(repo.file('HANDOFF.md')).mtimeMs / tick) * tick) / 1000;
      utimesSync(repo.file('HANDOFF.md'), saved, saved);
      await cli.run('status', repo.path);
      expect(snapshots()).toEqual([]);
    },
  );
});

describe('what cannot be kept', () => {
  const toldOf = async (repo) => [
    (await cli.run('status', repo.path)).out,
    JSON.stringify(
      await ask('agents.start', {
        agent: 'claude',
        input: JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.path }),
        waitMs: 60_000,
      }),
    ),
  ];

  test('is named in the row, in status and in the notice, and no prompt offers its rescue', async () => {
    const repo = world.repo().write({ 'big.bin': Buffer.alloc((10 << 20) + 1) });
    const file = world.handoff(repo);
    const sentence = 'Not kept in checkpoints: big.bin (over 10 MiB).';
    expect((await cli.check(file)).notKept).toBe(sentence);
    for (const text of await toldOf(repo)) expect(text).toContain(sentence);

    repo.remove('big.bin');
    expect(await cli.check(file)).toMatchObject({
      hasLostWork: true,
      notKept: null,
      prompt: expect.stringMatching(/lost in "big\.bin"\. No copy of it could be kept; ask me\.$/),
    });
  });

  test('is told with no handoff too, until a checkpoint is taken again', async () => {
    const repo = world.repo();
    repo.git('config', 'filter.x.clean', 'cat');
    await turn(repo, { 'a.txt': 'two\n' });
    for (const text of await toldOf(repo))
      expect(text).toContain('Checkpoints are not being saved: Not trusted yet');
    await cli.run('add', '--trust', repo.path);
    await event('Stop', repo);
    expect(await toldOf(repo)).toEqual(['', 'null']);
  });
});

test('an edit that there was no time to read is left to be finished, and is not taken for no change', async () => {
  const repo = world.repo();
  await turn(repo, { 'a.txt': 'two\n' });
  const before = checkpointsOf(repo);
  expect(await event('Stop', repo.write({ 'a.txt': 'three\n' }), { deadlines: { own: 0 } })).toBe(true);
  expect(checkpointsOf(repo)).toEqual(before);
});

test("with no time for all, the user's own files go first, and the rest is finished in the same checkpoint", async () => {
  const repo = world.repo().write({ 'a.txt': 'two\n', 'node_modules/p/i.js': 'dep', 'z.js': 'mine' });
  expect(await event('Stop', repo, { deadlines: { bulk: 0 } })).toBe(true);
  const [cut] = checkpointsOf(repo);
  expect(pathsIn(cut)).toEqual(['a.txt', 'z.js']);
  expect((await cli.run('status', repo.path)).out).toContain('1 file (not read yet)');

  await finishTurn({ root: repo.path, event: cut.event });
  expect(checkpointsOf(repo)).toMatchObject([{ id: cut.id, omitted: 0, listed: 3 }]);
});
