import { existsSync, readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { Repo } from '../../build/scenario/repo';
import { cloneIn, contentsOf, filesOf, unpushedTask } from '../helpers/machines';
import { installAgents } from '../helpers/stand-ins';
import { test as base, expect, isLinux } from '../helpers/window';
import { World } from '../helpers/world';

const test = base.extend<{ first: World }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  first: async ({}, use) => {
    const machine = new World();
    await use(machine);
    machine.remove();
  },
});

/** A file from the `first` machine, whose clone is out of reach from then on. */
function exported(first: World) {
  const { origin, repo, file } = unpushedTask(first);
  first.cli('export', file, '--to', 'lamp.handoff-task');
  repo.remove('');
  return { origin, path: first.path('lamp.handoff-task') };
}

test('a task is exported in one window, dropped on another, and is in sync there after a restart too', async ({
  first,
  world,
  open,
}) => {
  const { origin, repo } = unpushedTask(first);
  const path = first.path('lamp.handoff-task');
  const sender = await open({ env: first.env });
  await expect(sender.verdict()).toContainText('In sync');
  await sender.command('Export task…');
  await expect(sender.dialog()).toContainText(/Add the lamp.*art\/lamp\.png.*old\.txt/);
  await sender.pick(path);
  await sender.button('Export…').click();
  await expect(sender.status()).toContainText('Exported "Fix the export"');
  await sender.app.close();
  const files = filesOf(repo.path);
  repo.remove('');

  cloneIn(world, origin);
  let desk = await open();
  await desk.drop(path);
  await expect(desk.dialog()).toContainText('~/code/shop-lamp');
  await desk.button('Create').click();
  await expect(desk.selected()).toContainText('In sync');
  expect(filesOf(join(world.home, 'code/shop-lamp'))).toEqual(files);

  await desk.app.close();
  desk = await open();
  await expect(desk.row()).toContainText('In sync');
});

test('a file that is opened with the app asks for its clone, and a cut one says so', async ({
  first,
  world,
  open,
}) => {
  const { origin, path } = exported(first);
  const desk = await open({ args: [path] });

  await test.step('it asks for its clone', async () => {
    await expect(desk.dialog()).toContainText('No clone of shop was found');
    await expect(desk.button('Create')).toBeDisabled();
    await desk.pick(cloneIn(world, origin, '../../elsewhere').path);
    await desk.button('Choose the clone…').click();
    await expect(desk.button('Create')).toBeEnabled();
  });

  await test.step('the clone and the folder can each be changed', async () => {
    await expect(desk.button('Change the folder')).toBeVisible();
    for (const name of ['other', 'elsewhere']) {
      if (!existsSync(world.path(name))) cloneIn(world, origin, `../../${name}`);
      await desk.pick(world.path(name));
      await desk.button('Change the clone').click();
      await expect(desk.dialog()).toContainText(`${name}-lamp`);
    }
  });

  await test.step('a cut file says so, and nothing is made', async () => {
    truncateSync(path, 200);
    await desk.button('Create').click();
    await expect(desk.dialog().getByRole('alert')).toContainText('truncated or was modified');
    expect(existsSync(world.path('elsewhere-lamp'))).toBe(false);
  });
});

test('Get it back makes one worktree, and only the one that its dialog showed', async ({ world, open }) => {
  const { repo } = world.snapshotted();
  const recorded = repo.fingerprint();
  repo.git('clean', '-qfd');
  const before = contentsOf(world.path('repos'));
  const desk = await open();
  const offer = async () => {
    await desk.button('Get it back').click();
    await expect(desk.dialog()).toContainText(/main-restored \(new.*Ignored files/);
  };

  await test.step('Esc makes none', async () => {
    await offer();
    await desk.press('Escape');
    expect(contentsOf(world.path('repos'))).toEqual(before);
  });

  await test.step('nor does an offer that no longer holds', async () => {
    await offer();
    repo.git('branch', 'main-restored');
    await desk.button('Create').click();
    await expect(desk.dialog()).toContainText(/changed in the meantime.*main-restored-2/);
    expect(readdirSync(world.path('repos'))).toEqual(['shop']);
  });

  await test.step('a double click makes one', async () => {
    await desk.button('Create').dblclick();
    await expect(desk.verdict()).toContainText('In sync');
    await desk.tab('Changes');
    await expect(desk.detail()).toContainText('main-restored-2 (restored there)');
    expect(readdirSync(world.path('repos'))).toEqual(['shop', 'shop-main-restored-2']);
    expect(new Repo(world.path('repos/shop-main-restored-2'), world.env).fingerprint()).toBe(recorded);
  });
});

test('a parked branch that has moved on is offered at its tip, and the agent starts there', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, 'It drives a real xterm.');
  const repo = world.repo();
  repo.git('switch', '-qc', 'lamp');
  repo.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  world.handoff(repo);
  const tip = repo.commit('Wire it', { 'lamp.txt': 'wired\n' });
  repo.git('switch', '-q', 'main');
  const { started, env } = installAgents(world, 'claude');
  const desk = await open({ env });

  await test.step('the tip is offered', async () => {
    await expect(desk.button('Restore in a new worktree…')).toBeVisible();
    await desk.command('Open in an agent…');
    await desk.button('Open in Claude Code').click();
    await desk.button('New worktree…').click();
    await expect(desk.page.getByRole('radio', { name: 'At the tip of lamp' })).toBeChecked();
  });

  await test.step('another folder is chosen', async () => {
    await desk.pick(world.path('lamp'));
    await desk.button('Change the folder').click();
    await expect(desk.dialog()).toContainText(world.path('lamp'));
  });

  await test.step('the agent starts there', async () => {
    await desk.button(/^Create and open/).click();
    await desk.button('Open in Claude Code').click();
    const [folder, , ...rest] = await started();
    expect(folder).toBe(world.path('lamp'));
    expect(rest.join(' ')).toContain(folder);
    expect(new Repo(folder, world.env).head()).toBe(tip);
  });
});
