import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../build/scenario/repo';
import { Database } from '../../electron/engine/base/store/database';
import { UPGRADES } from '../../electron/engine/work/checkpoints/tables';
import { cli } from '../helpers/cli';
import { snapshotted } from '../helpers/desk';
import { cloneIn, contentsOf, filesOf, unpushedTask } from '../helpers/machines';
import { world } from '../helpers/setup';
import { expectInOrder } from '../helpers/text';
import { carriedTask, carry, secondMachine } from '../helpers/transfer';
import { canMount, CLI, isPosix, World } from '../helpers/world';

test('a task goes from one home folder to another, and is in sync there', async () => {
  const { origin, repo, file } = unpushedTask(world);
  const exported = await cli.run('export', file, '--to', 'lamp.handoff-task');
  expect(exported.code).toBe(0);
  expectInOrder(exported.out, ['Add the lamp', 'old.txt (deleted)']);

  const machine = secondMachine();
  cloneIn(machine, origin);
  const [head, files] = [repo.head(), filesOf(repo.path)];
  repo.remove('');
  const imported = machine.cli('import', world.path('lamp.handoff-task'), '--to', 'lamp');
  expect(imported).toMatchObject({ code: 0, err: expect.stringContaining('Ignored files') });
  expect(filesOf(machine.path('lamp'))).toEqual(files);
  expect(machine.list()).toMatchObject([
    {
      worktree: machine.path('lamp'),
      recorded: { commit: head },
      drift: { verdict: 'in-sync', basis: 'fingerprint' },
    },
  ]);
});

test('restore takes an id, and says what it made', async () => {
  world.dirty();
  const { code, out } = await cli.run('restore', (await cli.list())[0].id, '--to', 'back');
  expect(out).toMatch(/^Restored "Fix the export" in .*back: In sync\./);
  expectInOrder(out, ['In sync.', 'main-restored (new, since main is']);
  expect(code).toBe(0);
});

test.runIf(process.platform === 'linux')('--agent starts the agent in the new worktree', async () => {
  const record = world.path('record');
  world.script('bin/codex', `pwd -P > '${record}.new'; mv '${record}.new' '${record}'`);
  const env = {
    TERMINAL: world.script('bin/terminal', 'shift; exec "$@"'),
    SHELL: '/bin/sh',
    PATH: `${world.path('bin')}:${world.env.PATH}`,
  };
  expect(world.run(['restore', world.dirty().file, '--to', 'back', '--agent', 'codex'], { env }).code).toBe(
    0,
  );
  await expect.poll(() => readFileSync(record, 'utf8')).toBe(`${world.path('back')}\n`);
});

test('of several restores into one folder at once, exactly one is made, and whole', async () => {
  const { repo, file } = await snapshotted();
  const results = await Promise.all([1, 2, 3].map(() => world.runAsync(['restore', file, '--to', 'back'])));
  expect(results.map(({ code }) => code === 0).sort()).toEqual([false, false, true]);
  for (const { code, err } of results) if (code !== 0) expect(err).toContain(world.path('back'));
  expect(repo.git('branch', '--list', '*-restored*').split('\n')).toHaveLength(1);
  expect(new Repo(world.path('back'), world.env).fingerprint()).toBe(repo.fingerprint());
  expect((await cli.check(file)).drift.verdict).toBe('in-sync');
});

test('a restore that has to leave work out exits 1', async () => {
  const repo = world.repo();
  world.repo(repo.file('nested'));
  expect(await cli.run('restore', world.handoff(repo), '--to', 'back')).toMatchObject({
    code: 1,
    out: expect.stringContaining('Restored'),
  });
});

test.each([
  ['is not an empty folder', (file) => ['restore', file, '--to', 'repos']],
  ['--to', (file) => ['export', file]],
  ['there is no folder', (file) => ['export', file, '--to', 'nowhere/task']],
  ['it is not an exported task', (file) => ['import', file, '--to', 'back']],
  ['handoff-desk import', () => ['add', world.write('lamp.handoff-task', '')]],
])('a refusal exits 2, and says "%s"', async (cause, args) => {
  expect(await cli.run(...args(world.dirty().file))).toMatchObject({
    code: 2,
    err: expect.stringContaining(cause),
  });
});

describe.runIf(isPosix)('an import that is stopped', () => {
  /** It signals the command when git is asked for `step`, before or after git has done that. */
  async function stopped({ path, machine }, step: string, when: 'before' | 'after', signal = 'KILL') {
    const git = spawnSync('which', ['git'], { encoding: 'utf8' }).stdout.trim();
    const first = when === 'after' ? `'${git}' "$@"` : ':';
    const stop = `kill -${signal} $(cat '${machine.path('pid')}'); ${signal === 'KILL' ? 'exit' : 'exec sleep 60'}`;
    machine.script('bin/git', `case " $* " in *" ${step} "*) ${first}; ${stop};; esac; exec '${git}' "$@"`);
    const child = spawn(process.execPath, [CLI, 'import', path, '--to', machine.path('trees/lamp')], {
      env: { ...machine.env, PATH: `${machine.path('bin')}:${machine.env.PATH}` },
      cwd: machine.root,
      stdio: 'ignore',
    });
    machine.write('pid', `${child.pid}`);
    const [code, by] = await once(child, 'exit');
    return code ?? by;
  }
  const withoutPacks = (contents) =>
    Object.fromEntries(Object.entries(contents).filter(([path]) => !path.includes('objects/pack/')));

  test('by Ctrl+C leaves nothing', async () => {
    const task = await carriedTask();
    const before = contentsOf(task.machine.home);
    expect(await stopped(task, 'read-tree', 'after', 'INT')).toBe(130);
    expect(contentsOf(task.machine.home)).toEqual(before);
    expect(existsSync(task.machine.path('trees'))).toBe(false);
  });

  test.each([
    ['after', 'read-tree'],
    ['before', 'update-ref'],
    ['after', 'update-ref'],
    ['after', 'worktree add'],
  ])('by a kill %s %s is cleared up by the next run, and can be repeated', async (when, step) => {
    const task = await carriedTask();
    const { machine, path } = task;
    const before = withoutPacks(contentsOf(machine.home));
    expect(await stopped(task, step, when)).toBe('SIGKILL');
    expect(existsSync(machine.path('trees/lamp'))).toBe(true);

    expect(machine.cli('list').err).toBe('');
    expect(withoutPacks(contentsOf(machine.home))).toEqual(before);
    expect(existsSync(machine.path('trees'))).toBe(false);
    expect(machine.cli('import', path, '--to', 'trees/lamp').out).toContain('In sync');
  });

  test('by a kill loses nothing that the user has put in the folder since', async () => {
    const task = await carriedTask();
    await stopped(task, 'worktree add', 'after');
    task.machine.write('trees/lamp/mine.txt', 'mine');
    task.machine.cli('list');
    expect(readdirSync(task.machine.path('trees/lamp'))).toEqual(['mine.txt']);
  });
});

describe.runIf(canMount())('on a full disk', () => {
  /** Runs the command with `folder` on a small disk, and gives what that held before and after. */
  function onSmallDisk(machine: World, folder: string, args: string[]) {
    mkdirSync(folder, { recursive: true });
    const script = `disk=$1; shift; cp -a "$disk" before; mount -t tmpfs -o size=400k none "$disk"; cp -a before/. "$disk"
      "$@"; code=$?; cp -a "$disk" after; exit $code`;
    const { status, stderr } = spawnSync(
      'unshare',
      ['-rm', 'sh', '-c', script, 'sh', folder, process.execPath, CLI, ...args],
      { cwd: machine.root, env: machine.env, encoding: 'utf8' },
    );
    const [before, after] = ['before', 'after'].map((name) => contentsOf(machine.path(name)));
    return { status, stderr, before, after };
  }

  function largeTask() {
    const origin = world.repo('origin');
    const repo = cloneIn(world, origin);
    repo.commit('Add a film', { 'film.bin': randomBytes(500_000) });
    return { origin, file: world.handoff(repo.write({ 'a.txt': 'two\n' })) };
  }

  test.each([
    ['the worktree', (machine) => machine.path('trees')],
    ['the clone', (machine) => machine.path('home/code')],
  ])('under %s, an import leaves nothing', async (_, folder) => {
    const { origin, file } = largeTask();
    const { path, machine } = await carry(file, origin);
    const home = contentsOf(machine.home);
    const { status, stderr, before, after } = onSmallDisk(machine, folder(machine), [
      'import',
      path,
      '--to',
      'trees/lamp',
    ]);
    expect(stderr).toContain('Nothing was made: the disk is full');
    expect(status).toBe(2);
    expect(after).toEqual(before);
    expect(contentsOf(machine.home)).toEqual(home);
    expect(existsSync(machine.path('trees/lamp'))).toBe(false);
  });

  test('an export leaves nothing', () => {
    const { status, stderr, after } = onSmallDisk(world, world.path('stick'), [
      'export',
      largeTask().file,
      '--to',
      'stick/task',
    ]);
    expect(stderr).toContain('was not written: the disk is full');
    expect(status).toBe(2);
    expect(after).toEqual({});
  });
});

test('an import whose last step fails takes the worktree, the branch, the objects and the handoff back', async () => {
  const { path, machine } = await carriedTask();
  mkdirSync(machine.data, { recursive: true });
  new Database(join(machine.data, 'checkpoints.db'), [...UPGRADES, 'SELECT 1'], () => {}).write(() => {});
  const before = contentsOf(machine.home);
  expect(machine.cli('import', path, '--to', 'lamp')).toMatchObject({
    code: 2,
    err: expect.stringContaining('Nothing was made'),
  });
  expect(contentsOf(machine.home)).toEqual(before);
  expect(existsSync(machine.path('lamp'))).toBe(false);
});
