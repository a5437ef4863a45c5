import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { report, startedEngine } from '../../helpers/desk';
import { cloneIn, contentsOf, unpushedTask } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { hoursAgo } from '../../helpers/stories';
import { note, noteText, onBuoy } from '../../helpers/tasks';
import { exportTask, importTask, secondMachine } from '../../helpers/transfer';

const goHome = () => Object.assign(process.env, world.env);

const KINDS = {
  mstack: (repo, machine, step) =>
    machine.handoff(repo, {
      title: 'Buoy lights',
      next: step,
      written: hoursAgo(step === 'Wire it' ? 1 : 0),
    }),
  plain: (repo, _, step) => note(repo, noteText('Buoy lights', step)),
};

describe.each(Object.keys(KINDS))('a %s task', (kind) => {
  async function there() {
    const origin = world.repo('origin');
    const repo = onBuoy(cloneIn(world, origin));
    const out = await exportTask(await KINDS[kind](repo, world, 'Wire it'), 'out');
    const [{ task }] = await cli.list();
    const machine = secondMachine();
    cloneIn(machine, origin);
    const { back } = await importTask(out.path, { folder: machine.path('there') });
    expect(await cli.list('--all')).toMatchObject([{ task }]);
    return { repo, task, out, machine, back };
  }

  test('comes back from a round trip as one row at the newer state, which the first file no longer replaces', async () => {
    const { task, out, machine, back } = await there();
    back.commit('Add the bell', { 'bell.txt': 'bell\n' });
    const { path } = await exportTask(await KINDS[kind](back, machine, 'Test the bell'), 'home');
    machine.remove();
    goHome();
    await importTask(path);
    const row = { task, nextStep: expect.stringMatching(/^test the bell/i), worktree: world.path('back') };
    expect(await cli.list()).toMatchObject([row]);

    const before = contentsOf(world.home);
    expect(await cli.run('import', out.path, '--to', 'old')).toMatchObject({
      code: 2,
      err: expect.stringContaining('has newer work here'),
    });
    expect([contentsOf(world.home), existsSync(world.path('old'))]).toEqual([before, false]);
    expect(await cli.list()).toMatchObject([row]);
    await cli.run('import', out.path, '--to', 'old', '--older');
    expect(await cli.list()).toMatchObject([
      { task, nextStep: expect.stringMatching(/^wire it/i), worktree: world.path('old') },
    ]);
  });

  test('comes back with later work and no new handoff', async () => {
    const { task, back } = await there();
    back.commit('Add the bell', { 'bell.txt': 'bell\n' });
    back.write({ 'horn.txt': 'horn\n' });
    const path = world.path('home.handoff-task');
    expect((await cli.run('export', task, '--dry-run')).err).toMatch(
      /\(1 commit and 1 uncommitted file\) is not included[^]*--later-work/,
    );
    expect(await cli.run('export', task, '--to', path, '--later-work')).toMatchObject({
      code: 0,
      err: expect.not.stringContaining('since the handoff'),
    });
    goHome();
    const made = await importTask(path);
    expect([
      made.isWhole,
      made.back.git('log', '-1', '--format=%s'),
      readFileSync(made.back.file('horn.txt'), 'utf8'),
    ]).toEqual([true, 'Add the bell', 'horn\n']);
    expect(await cli.list()).toMatchObject([
      { task, worktree: made.back.path, hasLostWork: false, drift: { verdict: 'drifted' } },
    ]);
  });

  test.each([
    ['commits', (repo) => repo.commit('More', { 'more.txt': 'more\n' })],
    ['edits', (repo) => repo.write({ 'lamp.txt': 'brighter\n' })],
  ])('with later %s here asks before an import', async (what, work) => {
    const { repo, out } = await there();
    goHome();
    work(repo);
    await expect(importTask(out.path)).rejects.toThrow(`later ${what}`);
    const { engine } = await startedEngine();
    const target = await engine.call('restore.openFile', { path: out.path });
    const { older, choices } = await engine.call('restore.offer', { target });
    expect(older).toContain('newer work here');
    expect((await engine.call('restore.run', { target, choice: choices[0].stamp })).message).toContain(
      'Imported',
    );
  });
});

test('an export names the stash that it leaves behind', async () => {
  const { repo, file } = unpushedTask(world);
  await report(file);
  repo.git('stash', '-q');
  expect((await exportTask(file)).contents.warnings.join()).toContain('stash@{0} was made on its branch');
});

test('a session takes along the handoff that it began from, and its task', async () => {
  const origin = world.repo('origin');
  const repo = cloneIn(world, origin);
  const { prompt, row } = await report(
    await note(repo, noteText('Buoy lights', 'Wire it', '\nUse LEDs only.\n')),
  );
  const session = world
    .claude(repo, { at: hoursAgo(-0.01) })
    .ask(prompt)
    .hitUsageLimit();
  const { path } = await exportTask(session.path);
  cloneIn(secondMachine(), origin);
  await importTask(path);
  const [there] = await cli.list();
  expect([there.task, there.title]).toEqual([row.task, 'Buoy lights']);
  expect(readFileSync(there.path, 'utf8')).toContain('Use LEDs only.');
});
