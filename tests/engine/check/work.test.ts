import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';

const workOf = async (file) => (await cli.check(file)).changes.work;
const discard = (repo) => [repo.git('reset', '-q', '--hard'), repo.git('clean', '-qfd')];

describe.each([
  ['with a snapshot', () => snapshotted()],
  ['with the app closed all along', () => world.dirty()],
])('%s, uncommitted work is known to be', (_, setUp) => {
  test('in the tree, even after an unrelated commit', async () => {
    const { repo, file } = await setUp();
    repo.commit('other', { 'b.txt': 'other\n' });
    expect(await workOf(file)).toMatchObject({ fate: 'in-tree', at: null });
  });

  test('committed, between other commits', async () => {
    const { repo, file } = await setUp();
    repo.commit('before', { 'b.txt': 'other\n' });
    const at = repo.commit('the work');
    repo.commit('after', { 'a.txt': 'later\n' });
    expect(await workOf(file)).toMatchObject({ fate: 'committed', at });
    expect((await cli.run('prompt', file)).out).toContain(`committed in ${at.slice(0, 7)}`);
  });

  test('committed in two steps on another branch', async () => {
    const { repo, file } = await setUp();
    repo.git('switch', '-qc', 'other');
    repo.git('commit', '-qam', 'half');
    const at = repo.commit('the rest');
    repo.git('switch', '-q', 'main');
    expect(await workOf(file)).toMatchObject({ fate: 'committed', at });
  });

  test('amended into the recorded commit', async () => {
    const { repo, file } = await setUp();
    repo.git('add', '-A');
    repo.git('commit', '-q', '--amend', '--no-edit');
    expect(await workOf(file)).toMatchObject({ fate: 'committed', at: repo.head() });
  });

  test('stashed, under a later stash', async () => {
    const { repo, file } = await setUp();
    repo.git('stash', '-u');
    repo.write({ 'b.txt': 'other\n' }).git('stash');
    expect(await workOf(file)).toMatchObject({ fate: 'stashed', at: 'stash@{1}' });
    expect((await cli.list())[0].prompt).toContain('stashed as stash@{1}');
  });
});

test("a clean tree's handoff has no work to follow", async () => {
  const repo = world.repo();
  const file = world.handoff(repo);
  repo.write({ 'a.txt': 'x' });
  expect((await workOf(file)).fate).toBe('none');
});

test('work that was edited since says in which file', async () => {
  const { repo, file } = await snapshotted();
  repo.write({ 'a.txt': 'one\ntwo\nthree\n' });
  expect(await workOf(file)).toMatchObject({ fate: 'edited', summary: expect.stringContaining('a.txt') });
});

test.each([
  ['git reset --hard', (repo) => repo.git('reset', '-q', '--hard'), 'a.txt'],
  ['git clean', (repo) => repo.git('clean', '-qfd'), 'd/n.txt'],
  ['a dropped stash', (repo) => [repo.git('stash', '-u'), repo.git('stash', 'drop')], 'a.txt, d/n.txt'],
  [
    'a discard and an unrelated commit',
    (repo) => [discard(repo), repo.commit('other', { 'b.txt': 'x' })],
    'a.txt, d/n.txt',
  ],
])('work is lost after %s, and flagged in the list', async (_, lose, names) => {
  const { repo, file } = await snapshotted();
  lose(repo);
  expect(await workOf(file)).toMatchObject({ fate: 'lost', summary: expect.stringContaining(`: ${names} `) });
  expect((await cli.run('list')).out).toContain('WORK LOST');
});

test('an older branch that touches the file does not hide the loss', async () => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'old');
  repo.commit('old', { 'a.txt': 'old\n' });
  repo.git('switch', '-q', 'main');
  const file = world.handoff(repo.write({ 'a.txt': 'two\n' }));
  await cli.check(file);
  discard(repo);
  expect((await workOf(file)).fate).toBe('lost');
});

describe('work is not lost', () => {
  test('without a snapshot as evidence', async () => {
    const { repo, file } = world.dirty();
    discard(repo);
    expect(await workOf(file)).toMatchObject({
      fate: 'unknown',
      summary: expect.stringContaining('we cannot tell where it went'),
    });
  });

  test.each([
    ['its own', false],
    ['another', true],
  ])('when carried on and committed on %s branch', async (_, elsewhere) => {
    const { repo, file } = await snapshotted();
    if (elsewhere) repo.git('switch', '-qc', 'other');
    const at = repo.write({ 'a.txt': 'one\ntwo\nthree\n', 'd/n.txt': 'new\nnewer\n' }).commit('finish');
    repo.git('switch', '-q', 'main');
    expect(await workOf(file)).toMatchObject({ fate: 'committed', at });
  });

  test('when carried on and stashed, or stashed in part', async () => {
    const { repo, file } = await snapshotted();
    repo.write({ 'a.txt': 'one\ntwo\nmore\n' }).git('stash');
    expect(await workOf(file)).toMatchObject({
      fate: 'stashed',
      at: 'stash@{0}',
      summary: expect.stringContaining('Part of'),
      files: [
        { path: 'a.txt', fate: 'stashed', at: 'stash@{0}', lines: { found: 1, total: 1 } },
        { path: 'd/n.txt', fate: 'in-tree', at: null },
      ],
    });
  });

  test('when an untracked file is now ignored', async () => {
    const { repo, file } = await snapshotted();
    repo.write({ '.gitignore': 'd/\n' });
    expect((await workOf(file)).fate).toBe('in-tree');
  });

  test('when an untracked file was moved', async () => {
    const { repo, file } = await snapshotted();
    repo.write({ '.gitignore': 'd/\n' });
    renameSync(repo.file('d/n.txt'), repo.file('moved.txt'));
    expect((await workOf(file)).fate).toBe('edited');
  });
});

describe('with no snapshot', () => {
  test('listed files that are absent are named, in the report and the prompt', async () => {
    const { repo, file } = world.dirty();
    repo.git('clean', '-qfd');
    const { changes, prompt } = await cli.check(file);
    expect(changes.work.summary).toContain('lists uncommitted work in d/n.txt, and there is none here');
    expect(prompt).toContain('in "d/n.txt" is not here');
  });

  test("a tool's own ref is no commit", async () => {
    const { repo, file } = world.dirty();
    repo.git('update-ref', 'refs/recorder/1', repo.commit('checkpoint'));
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    expect((await workOf(file)).fate).toBe('unknown');
  });
});
