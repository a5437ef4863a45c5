import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { mstackText, stateOf } from '../../../build/scenario/mstack';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

const statuses = ({ gates }) => gates.map(({ status }) => status);

test('a dirty tree that is as recorded is in sync, and its green gate stands', async () => {
  const result = await cli.check(world.dirty().file);
  expect(result).toMatchObject({
    code: 0,
    drift: { verdict: 'in-sync', basis: 'fingerprint', branch: 'same', head: 'same', tree: 'same' },
  });
  expect(statuses(result)).toEqual(['green', 'due']);
  expect(result.prompt).not.toMatch(/since/);
});

test.each([
  [
    'a second edit',
    (repo) => repo.write({ 'a.txt': 'one\nTWO\n' }),
    { verdict: 'drifted', head: 'same', tree: 'changed' },
  ],
  ['a new file', (repo) => repo.write({ 'more.txt': '' }), { verdict: 'drifted', tree: 'changed' }],
  [
    'a commit',
    (repo) => repo.commit('more', { 'c.txt': 'c' }),
    { verdict: 'drifted', head: 'ahead', tree: 'same', summary: '1 new commit, none in its files' },
  ],
  [
    'another branch',
    (repo) => repo.git('switch', '-qc', 'other'),
    { verdict: 'needs-decision', branch: 'changed', head: 'same' },
  ],
  [
    'a detached HEAD',
    (repo) => repo.git('switch', '-q', '--detach'),
    { verdict: 'needs-decision', branch: 'changed' },
  ],
  ['a reset', (repo) => repo.git('reset', '-q', 'HEAD~1'), { verdict: 'needs-decision', head: 'behind' }],
  [
    'an amend',
    (repo) => repo.git('commit', '-q', '--amend', '-m', 'other'),
    { verdict: 'needs-decision', head: 'rewritten' },
  ],
  [
    'a commit that is gone',
    (repo) => [
      repo.git('commit', '-q', '--amend', '-m', 'other'),
      repo.git('reflog', 'expire', '--expire=now', '--all'),
      repo.git('gc', '-q', '--prune=now'),
    ],
    { verdict: 'needs-decision', head: 'missing' },
  ],
])('after %s, every gate is due and the prompt says why', async (_, change, drift) => {
  const repo = world.repo();
  repo.commit('second', { 'b.txt': 'b' });
  const file = world.handoff(repo.write({ 'a.txt': 'one\ntwo\n' }));
  change(repo);
  const result = await cli.check(file);
  expect(result).toMatchObject({ code: 1, drift });
  expect(statuses(result)).toEqual(['due', 'due']);
  expect(result.prompt).toMatch(
    drift.verdict === 'drifted' ? /every gate is due again\.$/ : /ask me before you .*change anything\.$/,
  );
  expect(result.prompt.length - file.length).toBeLessThan(600);
});

test('commits are counted through merges', async () => {
  const repo = world.repo();
  const file = world.handoff(repo);
  repo.git('switch', '-qc', 'side');
  repo.commit('side', { 's.txt': 's' });
  repo.git('switch', '-q', 'main');
  repo.commit('main', { 'm.txt': 'm' });
  repo.git('merge', '-q', '--no-edit', 'side');
  expect((await cli.check(file)).drift.summary).toBe('3 new commits');
});

describe('a handoff of a linked worktree', () => {
  function besideEdits() {
    const repo = world.repo();
    const linked = repo.worktree(world.path('linked'), 'feature').write({ 'sub/n.txt': 'new\n' });
    repo.write({ 'a.txt': 'changed\n' });
    return { repo, linked };
  }

  test('is checked against that worktree', async () => {
    const { repo, linked } = besideEdits();
    const file = world.handoff(linked);
    expect(await cli.check(file)).toMatchObject({
      repo: { name: 'shop', path: repo.path },
      worktree: linked.path,
      drift: { verdict: 'in-sync' },
    });
  });

  test('is checked against the folder below it that it names', async () => {
    const { linked } = besideEdits();
    const below = world.write(
      'below.md',
      mstackText({ ...stateOf(linked), path: linked.file('sub'), tree: '1e4cb369b47aa83e' }, {}),
    );
    expect((await cli.check(below)).drift.verdict).toBe('in-sync');
  });
});

test('a detached handoff is in sync while HEAD stays', async () => {
  const repo = world.repo();
  repo.git('switch', '-q', '--detach');
  expect(await cli.check(world.handoff(repo))).toMatchObject({
    recorded: { branch: '(detached)' },
    drift: { verdict: 'in-sync' },
  });
});

describe('no false alarms', () => {
  test("a fetch that lengthens git's abbreviated hashes is no drift", async () => {
    const { repo, file } = world.dirty();
    const recorded = repo.fingerprint();
    const blobs = Array.from({ length: 17_000 }, (_, index) => `blob\ndata <<E\n${index}\nE\n`);
    repo.bytes(['fast-import', '--quiet'], {}, blobs.join(''));
    expect(repo.fingerprint()).not.toBe(recorded);
    expect((await cli.check(file)).drift).toMatchObject({
      verdict: 'in-sync',
      basis: 'fingerprint',
      notes: [expect.stringContaining('abbreviated')],
    });
  });

  test.each([
    ['staging', ['add', '-A']],
    ['diff.noprefix', ['config', 'diff.noprefix', 'true']],
    ['diff.mnemonicPrefix', ['config', 'diff.mnemonicPrefix', 'true']],
    ['diff.context', ['config', 'diff.context', '0']],
    ['color.ui', ['config', 'color.ui', 'always']],
  ])('%s is no drift while the contents equal the snapshot, and hides no later edit', async (_, args) => {
    const { repo, file } = await snapshotted();
    const recorded = repo.fingerprint();
    repo.git(...args);
    expect(repo.fingerprint()).not.toBe(recorded);
    expect(await cli.check(file)).toMatchObject({
      code: 0,
      drift: { tree: 'same', notes: [expect.stringContaining("the handoff's checkpoint")] },
      changes: { files: [] },
    });
    repo.write({ 'b.txt': 'edited\n' });
    expect(await cli.check(file)).toMatchObject({
      drift: { tree: 'changed' },
      changes: { files: [{ path: 'b.txt' }] },
    });
  });
});

describe('no false "In sync"', () => {
  test('a nested repo lowers the basis, snapshot or not', async () => {
    const repo = world.repo();
    mkdirSync(repo.file('sub'));
    repo.git('init', '-q', 'sub');
    const file = world.handoff(repo);
    for (const result of [await cli.check(file), await cli.check(file)]) {
      expect(result.drift).toMatchObject({
        verdict: 'in-sync',
        basis: 'commit',
        notes: [expect.stringContaining('sub (a nested repo)')],
      });
    }
    expect((await cli.run('list')).out).toContain('No new commits');
  });

  test('a dirty submodule lowers the basis', async () => {
    const repo = world.withSubmodule();
    const file = world.handoff(repo.write({ 'lib/a.txt': 'dirty\n' }));
    expect((await cli.check(file)).drift).toMatchObject({
      basis: 'commit',
      notes: [expect.stringContaining('lib (a dirty submodule)')],
    });
  });

  test.runIf(isPosix)(
    "a snapshot's hashes see what a textconv hides, and cover a dangling link",
    async () => {
      const repo = world
        .repo('shop', { 'a.txt': 'one\n', '.gitattributes': '*.txt diff=x\n' })
        .write({ 'a.txt': 'two\n' });
      repo.git('config', '--global', 'diff.x.command', 'true');
      symlinkSync('nowhere', repo.file('gone'));
      const file = world.handoff(repo);
      expect((await cli.check(file)).drift.basis).toBe('commit');
      expect((await cli.check(file)).drift.basis).toBe('fingerprint');
      const recorded = repo.fingerprint();
      expect(repo.write({ 'a.txt': 'three\n' }).fingerprint()).toBe(recorded);
      expect((await cli.check(file)).drift.verdict).toBe('drifted');
    },
  );

  function emptySideBranch() {
    const repo = world.repo();
    repo.git('switch', '-qc', 'side');
    repo.commit('empty');
    repo.git('switch', '-q', 'main');
    return repo;
  }

  test('a merge that is pending with no changes needs a decision', async () => {
    const repo = emptySideBranch();
    const file = world.handoff(repo);
    repo.git('merge', '--no-ff', '--no-commit', 'side');
    expect((await cli.check(file)).drift).toMatchObject({
      verdict: 'needs-decision',
      tree: 'same',
      summary: 'A merge is in progress',
    });
  });

  test('a pending merge that the handoff already saw is not news', async () => {
    const repo = emptySideBranch();
    repo.git('merge', '--no-ff', '--no-commit', 'side');
    expect((await cli.check(world.handoff(repo, { title: 'Mid-merge' }))).drift).toMatchObject({
      verdict: 'in-sync',
      notes: [expect.stringContaining('already')],
    });
  });
});
