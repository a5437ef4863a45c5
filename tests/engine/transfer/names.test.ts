import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createEngine } from '../../../electron/engine';
import { foldName, lengthProblem, nameProblem } from '../../../electron/engine/base/file-names';
import { rulesFrom } from '../../../electron/engine/transfer/checkout-rules';
import { withModesAndNames } from '../../../electron/engine/transfer/crossing';
import { canHoldBranch } from '../../../electron/engine/transfer/branch';
import { gitdirRecord } from '../../../electron/engine/transfer/writer/worktree';
import { cloneIn, contentsOf } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carriedTask, carry, exportTask, importTask, rewrite } from '../../helpers/transfer';
import { pretendToBe } from '../../helpers/systems';
import { isPosix } from '../../helpers/world';

test.each([
  ...['aux', 'src/CON.txt', 'nul .tar.gz', 'COM1/a', 'lpt²'].map((name) => [name, 'reserves']),
  ...[...'<>:"|?*\\\t'].map((character) => [`a${character}b`, 'character']),
  ...['a.', 'a /b', '.. '].map((name) => [name, 'ends in']),
])('%j cannot exist on Windows alone', (name, why) => {
  expect(nameProblem(name, 'win32')).toContain(why);
  expect([nameProblem(name, 'linux'), nameProblem(name, 'darwin')]).toEqual([null, null]);
});

test('each system has its lengths and its letters', () => {
  const barredOn = (problem) => ['linux', 'darwin', 'win32'].filter(problem).join();
  for (const [name, systems] of [
    ['auxiliary/com10/.a b😀', ''],
    ['a'.repeat(256), 'linux,darwin,win32'],
    ['語'.repeat(100), 'linux'],
    ['caf\udce9', 'darwin,win32'],
  ])
    expect(barredOn((platform) => nameProblem(name, platform))).toBe(systems);
  expect(barredOn((platform) => lengthProblem('a/'.repeat(130), platform, false))).toBe('win32');
  expect(barredOn((platform) => lengthProblem('a/'.repeat(512), platform, true))).toBe('darwin');
  expect(barredOn((platform) => !canHoldBranch('fix/aux', platform))).toBe('win32');
  expect(barredOn((platform) => !canHoldBranch('a'.repeat(251), platform))).toBe('linux,darwin,win32');
  expect(new Set(['CAF\u00c9 \u1e9e', 'cafe\u0301 ss', 'Caf\u00e9 \u00df'].map(foldName)).size).toBe(1);
});

test('a Mac gets new ones composed, unless two would become one', async () => {
  const rules = rulesFrom({ core: { precomposeunicode: 'true' } }, 'darwin');
  const files = ['e\u0301', 'o\u0308', '\u00f6', 'u\u0308'].map((path) => ({ path, kind: 'file' }));
  const committed = new Map([['u\u0308', {}]]);
  const { work } = await withModesAndNames({ work: { files } } as never, { rules, committed } as never);
  expect(work.files.map(({ path }) => path)).toEqual(['\u00e9', 'o\u0308', '\u00f6', 'u\u0308']);
});

test("git's record of a worktree has slashes", () => {
  expect(gitdirRecord('C:\\code\\back', 'win32')).toBe('C:/code/back/.git\n');
  expect(gitdirRecord('/code/a\\b', 'linux')).toBe('/code/a\\b/.git\n');
});

test('one that is too long is refused, in the work and in the commit', async () => {
  const long = 'n'.repeat(256);
  const { path, clone, repo } = await carriedTask();
  const before = contentsOf(clone.path);
  await rewrite(path, ({ work }) => (work.files.find(({ kind }) => kind === 'file').path = long));
  await expect(importTask(path, { isDryRun: true })).rejects.toThrow(/nnn.* has too long a name/);

  repo.git('update-index', '--add', '--cacheinfo', `100644,${repo.git('rev-parse', 'HEAD:a.txt')},${long}`);
  repo.git('commit', '-qm', 'A long name');
  repo.git('update-index', '--skip-worktree', long);
  const second = await exportTask(world.handoff(repo, { title: 'Long' }), 'long');
  for (const isDryRun of [true, false])
    await expect(importTask(second.path, { repo: clone.path, isDryRun })).rejects.toThrow(
      /nnn.* has too long a name/,
    );
  expect(contentsOf(clone.path)).toEqual(before);
});

test.runIf(isPosix)(
  'an import on Windows names all that it cannot hold, and gives its branch another name',
  async () => {
    const origin = world.repo('origin');
    const repo = cloneIn(world, origin);
    repo.git('switch', '-qc', 'fix/aux');
    const first = await exportTask(world.handoff(repo), 'first');
    repo.commit('Add', { 'con.txt': '', 'docs./a': '' });
    const { path, clone } = await carry(world.handoff(repo, { title: 'Second' }), origin);
    const before = contentsOf(clone.path);
    const engine = createEngine();
    const [target, other] = await Promise.all(
      [path, first.path].map((path) => engine.call('restore.openFile', { path })),
    );
    for (const each of [target, other]) {
      await engine.call('restore.choose', { target: each, what: 'folder', path: world.path('back') });
      await engine.call('restore.choose', { target: each, what: 'clone', path: clone.path });
    }
    // Git must be found first, since on Windows its file would have an ending.
    await engine.call('restore.offer', { target });
    pretendToBe('win32');
    await expect(engine.call('restore.run', { target, choice: 'recorded' })).rejects.toThrow(
      /con.txt is a name that Windows reserves, docs.\/a ends in a dot/,
    );
    expect(contentsOf(clone.path)).toEqual(before);
    expect(existsSync(world.path('back'))).toBe(false);
    const offer = await engine.call('restore.offer', { target: other });
    expect(JSON.stringify(offer.choices)).toContain('does not allow a branch named fix/aux');
  },
);

test('a branch that cannot exist is named, and the task gets another', async () => {
  const { path } = await carriedTask();
  await rewrite(path, (manifest) => (manifest.branch = 'b'.repeat(251)));
  expect((await importTask(path)).facts.Branch).toMatch(/^handoff-\w+ .*does not allow a branch named bbb/);
});
