import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stateOf, writeMstack } from '../../../build/scenario/mstack';
import { cli } from '../../helpers/cli';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, inWorktree, onLamp, overview, shop } from '../../helpers/tasks';
import { isPosix } from '../../helpers/world';

function parked(options = {}) {
  const task = onLamp(options);
  task.repo.git('switch', '-q', 'main');
  return task;
}

test('a branch that is checked out nowhere is parked', async () => {
  const { now } = parked();
  expect((await now()).row).toMatchObject({
    badge: 'parked',
    summary: 'lamp is not checked out, and has not moved',
  });
  expect((await cli.run('list')).out).toContain('Parked');
});

test("a parked task's verdict in the JSON is needs-decision", async () => {
  const { file } = parked();
  expect(await cli.check(file)).toMatchObject({
    code: 1,
    drift: { verdict: 'needs-decision' },
    merged: null,
  });
});

test("it is compared with its branch's tip, and not with what is checked out", async () => {
  const { repo, now } = onLamp();
  repo.commit('Polish the lamp', { 'polish.txt': '' });
  repo.git('switch', '-q', 'main');
  repo.commit('Another task', { 'other.txt': '' });
  expect(await now()).toMatchObject({
    row: { badge: 'parked' },
    drift: { head: 'ahead', summary: 'lamp is not checked out; 1 new commit, none in its files' },
    changes: { commits: [{ subject: 'Polish the lamp' }], files: [{ path: 'polish.txt' }] },
  });
});

test('a parked branch that was moved back says so', async () => {
  const { repo, now } = parked();
  repo.git('branch', '-f', 'lamp', 'lamp~1');
  expect((await now()).row.summary).toBe(
    'lamp is not checked out; its tip is 1 commit behind; 1 of its files changed',
  );
});

describe('a branch that is not there', () => {
  test('was given up if it was deleted unmerged, and its verdict still says that', async () => {
    const { repo, now } = parked();
    repo.git('branch', '-qD', 'lamp');
    expect(await now()).toMatchObject({ row: { badge: 'deleted' }, drift: { verdict: 'needs-decision' } });
  });

  test.each([
    ['a stash', (repo) => repo.git('stash', '-qu')],
    ['the working tree', () => undefined],
  ])('needs a decision while its work waits in %s', async (_, putAside) => {
    const { repo, now } = onLamp({ dirty: { 'bell.txt': 'bell\n' } });
    await now();
    putAside(repo);
    repo.git('switch', '-q', 'main');
    repo.git('branch', '-qD', 'lamp');
    expect((await now()).row.badge).toBe('needs-decision');
  });

  test('needs a decision if this clone never had it', async () => {
    const file = writeMstack(world.home, { ...stateOf(shop()), branch: 'elsewhere' });
    expect((await report(file)).row.badge).toBe('needs-decision');
  });
});

test('work that was lost on the way still shows', async () => {
  const { repo, now } = onLamp({ dirty: { 'draft.txt': 'draft\n' } });
  await now();
  repo.remove('draft.txt');
  repo.git('switch', '-q', 'main');
  expect((await now()).row.isLost).toBe(true);
});

test('a branch that is being rebased is not parked', async () => {
  const { repo, now } = parked();
  repo.commit('A clash', { 'lamp.txt': 'other\n' });
  repo.git('switch', '-q', 'lamp');
  expect(() => repo.git('rebase', 'main')).toThrow();
  expect((await now()).row).toMatchObject({
    badge: 'needs-decision',
    summary: expect.stringContaining('rebase is in progress'),
  });
});

describe.runIf(isPosix)('the way back', () => {
  async function follow(file) {
    const { command } = (await overview(file)).decision!;
    execSync(command!, { env: world.env, stdio: 'ignore' });
    return command;
  }

  test("is a switch in a clean checkout, whatever the branch's name", async () => {
    const repo = shop();
    repo.git('switch', '-qc', "it's-$(x);y");
    const file = world.handoff(repo);
    repo.git('switch', '-q', 'main');
    expect(await follow(file)).toContain(' switch ');
    expect((await report(file)).row.badge).toBe('in-sync');
  });

  test("is a switch where the uncommitted files are the task's own", async () => {
    const { file, now } = parked({ dirty: { 'draft.txt': 'draft\n' } });
    expect(await follow(file)).toContain(' switch ');
    expect((await now()).row.badge).toBe('in-sync');
  });

  test.each([
    ['an edit', '.gitignore'],
    ['a new file', 'other.txt'],
  ])('is a new worktree where a switch would take along %s of another task', async (_, name) => {
    const { repo, file, now } = parked();
    repo.write({ [name]: 'another task\n' });
    expect(await follow(file)).toContain(' worktree add ');
    expect(await now()).toMatchObject({ row: { badge: 'in-sync' }, worktree: `${repo.path}-lamp` });
    expect(repo.git('branch', '--show-current')).toBe('main');
    expect(readFileSync(repo.file(name), 'utf8')).toBe('another task\n');
  });

  test("is a new worktree for a deleted branch too, beside another task's edits", async () => {
    const { repo, file } = parked();
    repo.git('branch', '-qD', 'lamp');
    repo.write({ 'other.txt': '' });
    expect(await follow(file)).toContain(' worktree add -b ');
  });

  test.each([
    ['removed', (repo, own) => repo.git('worktree', 'remove', own.path)],
    ['deleted by hand', (_, own) => own.remove('.')],
  ])('makes a worktree again that was %s', async (_, remove) => {
    const { repo, own, file, now } = inWorktree();
    await now();
    remove(repo, own);
    await follow(file);
    expect(await now()).toMatchObject({ row: { badge: 'in-sync' }, worktree: own.path });
  });

  test('leads to a branch that only a remote has', async () => {
    const { repo, file, now } = parked();
    repo.git('remote', 'add', 'origin', cloneOf(repo, world.path('origin'), '--bare').path);
    repo.git('fetch', '-q');
    repo.git('branch', '-qD', 'lamp');
    expect((await overview(file)).decision!.facts).toEqual(['lamp exists only on a remote.']);
    await follow(file);
    expect((await now()).row.badge).toBe('in-sync');
  });
});

test('rewritten commits are listed', async () => {
  const { repo, file, commit } = onLamp();
  repo.write({ 'a.txt': 'other\n' }).git('commit', '-qa', '--amend', '-m', 'Redone');
  expect((await overview(file)).decision).toMatchObject({
    commits: [{ sha: commit, subject: 'Wire it up' }],
    command: expect.stringContaining(commit.slice(0, 12)),
  });
});
