import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { repoKey, writeSubagentRecord } from '../../../build/scenario/formats';
import { ask, report, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { allRows, DONE, inWorktree, mark, onLamp, shop } from '../../helpers/tasks';

describe.each([
  ['that we saw', true],
  ['that we never saw', false],
])('a worktree %s', (_, isSeen) => {
  async function made(options = {}) {
    const task = inWorktree(options);
    if (isSeen) await task.now();
    return task;
  }

  test.each([
    ['git worktree remove', (repo, own) => repo.git('worktree', 'remove', own.path)],
    ['rm -r', (_, own) => own.remove('.')],
    ['rm -r and a prune', (repo, own) => [own.remove('.'), repo.git('worktree', 'prune')]],
  ])('leaves its task parked in its repo after %s', async (_, remove) => {
    const { repo, own, now } = await made();
    remove(repo, own);
    expect(await allRows()).toMatchObject([{ repo: { name: 'shop', path: repo.path }, badge: 'parked' }]);
    expect((await now()).prompt).toContain(own.path);
  });

  test.each([
    ['by git', (repo, own, to) => repo.git('worktree', 'move', own.path, to)],
    [
      'by git, after a commit there',
      (repo, own, to) => [own.commit('More'), repo.git('worktree', 'move', own.path, to)],
    ],
  ])('is followed when it is moved %s', async (_, move) => {
    const { repo, own, now } = await made();
    const to = world.path('moved');
    move(repo, own, to);
    expect(await now()).toMatchObject({
      worktree: to,
      drift: { branch: 'same' },
      prompt: expect.stringContaining(`now at ${to}`),
    });
  });

  test('whose files are left inside the main one is not judged as that', async () => {
    const { repo, own, now } = await made({
      path: world.path('home/code/shop/.trees/lamp'),
      dirty: { 'draft.txt': 'draft\n' },
    });
    rmSync(own.file('.git'));
    repo.git('worktree', 'prune');
    const { row, work, worktree } = await now();
    expect(row).toMatchObject({ repo: { path: repo.path }, badge: 'parked', isLost: false });
    expect(work.fate).not.toBe('lost');
    expect(worktree).toBeNull();
    await expect(ask('report.prompt', { target: repo.path })).rejects.toThrow('no open task');
  });
});

test('a done mark outlives its worktree', async () => {
  const { repo, own, file } = inWorktree();
  await mark(file, DONE);
  repo.git('worktree', 'remove', own.path);
  expect(await allRows()).toMatchObject([{ state: 'done', repo: { path: repo.path } }]);
});

test('a removed worktree stays with its own clone, though another holds its commit too', async () => {
  const { repo, own, now } = inWorktree();
  await now();
  repo.git('clone', '-q', '.', world.path('home/code/second'));
  repo.git('worktree', 'remove', own.path);
  expect((await now()).row.repo).toMatchObject({ path: repo.path });
});

test('a locked worktree that is away cannot be checked, and has lost nothing', async () => {
  const { repo, own, now } = inWorktree({ dirty: { 'draft.txt': 'draft\n' } });
  await now();
  repo.git('worktree', 'lock', own.path);
  renameSync(world.path('trees'), world.path('unplugged'));
  expect((await now()).row).toMatchObject({ badge: 'unknown', isLost: false, repo: { path: repo.path } });
});

test('a new worktree in the old folder, on another branch, is not taken for the task', async () => {
  const { repo, own, now } = inWorktree();
  await now();
  repo.git('worktree', 'remove', own.path);
  repo.worktree(own.path, 'other').commit('Other', { 'other.txt': '' });
  expect(await now()).toMatchObject({ row: { badge: 'parked' }, changes: { commits: [], files: [] } });
});

describe('a branch that is checked out in another worktree', () => {
  function handedOn() {
    const task = onLamp();
    task.repo.git('switch', '-q', 'main');
    task.repo.git('worktree', 'add', '-q', world.path('shop-lamp'), 'lamp');
    return { ...task, path: world.path('shop-lamp') };
  }

  test('is checked there, and the row and the prompt name it', async () => {
    const { now, path, repo } = handedOn();
    repo.write({ 'a.txt': 'another task\n' });
    expect(await now()).toMatchObject({
      worktree: path,
      row: { badge: 'in-sync', worktreeName: 'shop-lamp' },
      prompt: expect.stringContaining(`now at ${path}`),
    });
  });

  test("gives that worktree's prompt, and not the first one's", async () => {
    const { file, path, repo } = handedOn();
    expect((await ask('report.prompt', { target: path })).exact).toContain(file);
    await expect(ask('report.prompt', { target: repo.path })).rejects.toThrow('no open task');
  });

  test('starts its agent there', async () => {
    const { path } = handedOn();
    const { engine, asked, checkedRow } = await startedEngine();
    await engine.call('handoff.copyCommand', { id: (await checkedRow()).id, agent: 'codex', shell: 'posix' });
    expect(asked.at(-1)[1].split(' && ')[0]).toContain(path);
  });
});

test('the prompt names the worktree where the repo has several', async () => {
  const { own, now } = inWorktree();
  expect((await now()).prompt).toContain(`Work in ${own.path}.`);
});

test('the prompt says that a folder is missing', async () => {
  const { repo, now } = onLamp();
  repo.remove('.');
  expect((await now()).prompt).toContain(`Its folder, ${repo.path}, does not exist here`);
});

describe('a renamed branch', () => {
  test.each([
    ['once', ['beacon']],
    ['twice', ['light', 'beacon']],
  ])('is followed when renamed %s', async (_, names) => {
    const { repo, now } = onLamp();
    for (const name of names) repo.git('branch', '-m', name);
    expect(await now()).toMatchObject({
      row: { badge: 'in-sync', branch: 'beacon' },
      recorded: { branch: 'lamp' },
      drift: { notes: ['The branch lamp was renamed to beacon.'] },
    });
  });

  test('is followed while it is parked', async () => {
    const { repo, now } = onLamp();
    repo.git('switch', '-q', 'main');
    repo.git('branch', '-m', 'lamp', 'beacon');
    expect((await now()).row).toMatchObject({ badge: 'parked', branch: 'beacon' });
  });

  test('is not confused with a new one under its old name', async () => {
    const { repo, now } = onLamp();
    repo.git('branch', '-m', 'beacon');
    repo.git('switch', '-qc', 'lamp', 'main');
    expect((await now()).row).toMatchObject({ badge: 'parked', branch: 'beacon' });
  });

  test('is not confused with a copy of it', async () => {
    const { repo, now } = onLamp();
    repo.git('branch', '-c', 'backup');
    repo.git('switch', '-q', 'backup');
    expect((await now()).row).toMatchObject({ badge: 'parked', branch: 'lamp' });
  });
});

describe('a subagent-mcp record', () => {
  const record = (repo) =>
    writeSubagentRecord(world.temp, repoKey(repo), { content: 'Goal: light the lamp' });

  test('of a repo with one worktree needs no choice', async () => {
    const repo = shop();
    expect(await report(record(repo))).toMatchObject({ worktree: repo.path, drift: { fix: null } });
  });

  test('of a repo with several says so, until one is chosen', async () => {
    const repo = shop();
    const linked = repo.worktree(world.path('linked'), 'lamp');
    const file = record(repo);
    expect(await report(file)).toMatchObject({
      drift: { verdict: 'unknown', fix: { action: 'choose-worktree' } },
      prompt: expect.stringContaining('does not say which worktree'),
    });

    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    const { worktrees } = (await engine.call('handoff.detail', { id })).whereabouts;
    expect(worktrees.map(({ path }) => path)).toEqual([repo.path, linked.path]);
    for (const { id: worktree, path } of worktrees.reverse()) {
      await engine.call('handoff.chooseWorktree', { id, worktree });
      expect(await report(file)).toMatchObject({
        worktree: path,
        drift: { fix: null },
        prompt: expect.stringContaining(`Work in ${path}.`),
      });
    }
  });
});
