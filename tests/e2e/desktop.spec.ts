import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mstackText, stateOf } from '../../build/scenario/mstack';
import { expect, isLinux, test } from '../helpers/window';
import { CLI } from '../helpers/world';

test('quiet notifications tell only of what is new since launch', async ({ world, open }) => {
  world.snapshotted('before', { title: 'Lost before' }).repo.git('reset', '--hard');
  const { repo } = world.snapshotted();
  const desk = await open();
  const desktop = await desk.recordDesktop();
  await expect(desk.row('Lost before')).toContainText('Work lost');
  await expect(desk.row()).toContainText('In sync');

  const fresh = world.repo('fresh');

  await test.step('a new handoff is told', async () => {
    world.handoff(fresh, { title: 'Fresh' });
    await expect.poll(desktop.notifications).toEqual(['New handoff: Fresh']);
  });

  await test.step('lost work is told', async () => {
    repo.git('reset', '--hard');
    await expect.poll(desktop.notifications).toEqual(['New handoff: Fresh', 'Work lost: Fix the export']);
  });

  await test.step('drift is told once the user asks for that', async () => {
    await desk.settings('General');
    await desk.page.getByRole('switch', { name: 'Notify of drift' }).check();
    await expect.poll(() => existsSync(join(world.data, 'settings.json'))).toBe(true);
    await desk.press('Escape');
    fresh.write({ 'a.txt': 'drift' });
    await expect
      .poll(desktop.notifications)
      .toEqual(['New handoff: Fresh', 'Work lost: Fix the export', 'Drifted: Fresh']);
  });

  await test.step('a click on one selects its handoff', async () => {
    await desk.row('Lost before').click();
    await desk.app.evaluate(() => globalThis.seen.notifications[0].emit('click'));
    await expect(desk.selected()).toContainText('Fresh');
  });

  for (const [how, title] of [
    ['fails', 'Failed'],
    ['is not supported', 'Unsupported'],
  ])
    await test.step(`one that ${how} shows in the window, takes no selection, and leads to its handoff`, async () => {
      await desk.app.evaluate(({ Notification }, isSupported) => {
        Notification.isSupported = () => isSupported;
        Notification.prototype.show = function () {
          this.emit('failed', {}, 'Not allowed');
        };
      }, how === 'fails');
      world.dirty(title, { title });
      await expect(desk.status()).toContainText(`New handoff: ${title}`);
      await desk.press('Delete');
      await expect(desk.dialog()).toContainText('Move to Trash?');
      await expect(desk.dialog()).not.toContainText(title);
      await desk.press('Escape');
      await desk.button('Show').click();
      await expect(desk.selected()).toContainText(title);
      await expect(desk.status()).not.toContainText('New handoff');
    });
});

test('the tray works with the window closed', async ({ world, open }) => {
  const desk = await open();
  const desktop = await desk.recordDesktop();
  await desk.settings('General');
  await desk.page.getByRole('switch', { name: 'Keep running in the tray' }).check();
  await expect.poll(() => existsSync(join(world.data, 'settings.json'))).toBe(true);
  await desk.page.close();

  const { file } = world.dirty();

  await test.step('it counts and lists the open handoffs', async () => {
    await expect
      .poll(desktop.tray)
      .toEqual([
        expect.stringMatching(/^1 open task/),
        expect.stringMatching(/Fix the export.*shop.*In sync/),
        'Show Handoff Desk',
        'Quit',
      ]);
  });

  await test.step('a click copies the prompt', async () => {
    await desktop.choose('tray', 'Fix the export');
    await expect.poll(desk.clipboard).toContain(file);
  });

  await test.step('Show opens the window again', async () => {
    [desk.page] = await Promise.all([desk.app.waitForEvent('window'), desktop.choose('tray', 'Show')]);
    await expect(desk.row()).toContainText('Resumed');
  });
});

test('a menu item installs the command, and start at login writes and removes an autostart entry', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, 'Elsewhere this would change the real login items.');
  const entry = join(world.home, '.config', 'autostart', 'handoff-desk.desktop');
  const bin = join(world.home, '.local', 'bin');
  world.write('home/.profile', `PATH='${bin}':$PATH`);
  const desk = await open({ env: { SHELL: '/bin/sh' } });
  await desk.menu('installCommand');
  await expect(
    desk.page.getByText('Installed ~/.local/bin/handoff-desk.', { exact: true }).first(),
  ).toBeVisible();
  expect(execFileSync(join(bin, 'handoff-desk'), ['--version'], { env: world.env, encoding: 'utf8' })).toBe(
    world.cli('--version').out,
  );

  await desk.settings('General');
  const toggle = desk.page.getByRole('switch', { name: 'Start at login' });
  await toggle.check();
  await expect
    .poll(() => existsSync(entry) && readFileSync(entry, 'utf8'))
    .toContain(`"${process.cwd()}" "--at-login"`);
  await toggle.uncheck();
  await expect.poll(() => existsSync(entry)).toBe(false);
});

test('a file given at launch opens, and so does one given to a second instance', async ({ world, open }) => {
  world.dirty();
  const [first, second] = ['First', 'Second'].map((title) =>
    world.write(
      `${title} note.md`,
      mstackText(stateOf(world.repo(title)), { title, written: new Date(2026, 0, 1) }),
    ),
  );
  const desk = await open({ args: [first] });

  await test.step('the first is selected at launch', async () => {
    await expect(desk.selected()).toContainText('First');
  });

  await test.step('the second is selected in the same window', async () => {
    const [code] = await once(
      spawn(process.execPath, [CLI, basename(second)], { cwd: world.root, env: world.env, stdio: 'ignore' }),
      'close',
    );
    await expect(desk.selected()).toContainText('Second');
    expect(code).toBe(0);
    expect(desk.app.windows()).toHaveLength(1);
  });
});

test('size, position and theme are remembered over a restart', async ({ world, open }) => {
  const bounds = { x: 60, y: 70, width: 930, height: 640 };
  let desk = await open();
  const background = () => expect(desk.page.locator('body')).toHaveCSS('background-color', 'rgb(24, 25, 28)');
  const current = () =>
    desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());

  await test.step('the theme is chosen', async () => {
    await desk.settings('General');
    await desk.page.getByLabel('Appearance').selectOption('Dark');
    await background();
  });

  await test.step('the window is moved', async () => {
    await desk.app.evaluate(
      ({ BrowserWindow }, place) => BrowserWindow.getAllWindows()[0].setBounds(place),
      bounds,
    );
    await expect.poll(current).toEqual(bounds);
  });

  await test.step('closing the window quits', async () => {
    await Promise.all([
      desk.app.waitForEvent('close'),
      process.platform === 'darwin' ? desk.app.close() : desk.page.close(),
    ]);
  });

  const savedAt = () => statSync(join(world.data, 'window.json')).ctimeMs;
  const saved = savedAt();

  await test.step('the next window is the same', async () => {
    desk = await open();
    expect(await current()).toEqual(bounds);
    await background();
  });

  await test.step("opening a window saves nothing, which would outdate the last run's rows", async () => {
    await desk.close();
    expect(savedAt()).toBe(saved);
  });
});
