import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mstackText, stateOf } from '../../build/scenario/mstack';
import { expect, isLinux, test } from '../helpers/window';
import { CLI } from '../helpers/world';

test('notifications are quiet, for new handoffs and lost work, with drift opt-in and nothing from before launch', async ({
  world,
  open,
}) => {
  world.snapshotted('before', { title: 'Lost before' }).repo.git('reset', '--hard');
  const { repo } = world.snapshotted();
  const desk = await open();
  const desktop = await desk.recordDesktop();
  await expect(desk.row('Lost before')).toContainText('Work lost');
  await expect(desk.row()).toContainText('In sync');

  const fresh = world.repo('fresh');
  world.handoff(fresh, { title: 'Fresh' });
  await expect.poll(desktop.notifications).toEqual(['New handoff: Fresh']);
  repo.git('reset', '--hard');
  await expect.poll(desktop.notifications).toEqual(['New handoff: Fresh', 'Work lost: Fix the export']);

  await desk.settings('General');
  await desk.page.getByRole('switch', { name: 'Notify of drift' }).check();
  await expect.poll(() => existsSync(join(world.data, 'settings.json'))).toBe(true);
  await desk.press('Escape');
  fresh.write({ 'a.txt': 'drift' });
  await expect
    .poll(desktop.notifications)
    .toEqual(['New handoff: Fresh', 'Work lost: Fix the export', 'Drifted: Fresh']);
  await desk.row('Lost before').click();
  await desk.app.evaluate(() => globalThis.seen.notifications[0].emit('click'));
  await expect(desk.selected()).toContainText('Fresh');
});

test('the tray counts open handoffs and copies on click, also with the window closed', async ({
  world,
  open,
}) => {
  const desk = await open();
  const desktop = await desk.recordDesktop();
  await desk.settings('General');
  await desk.page.getByRole('switch', { name: 'Keep running in the tray' }).check();
  await expect.poll(() => existsSync(join(world.data, 'settings.json'))).toBe(true);
  await desk.page.close();

  const { file } = world.dirty();
  await expect
    .poll(desktop.tray)
    .toEqual([
      expect.stringMatching(/^1 open handoff/),
      expect.stringMatching(/Fix the export.*shop.*In sync/),
      'Show Handoff Desk',
      'Quit',
    ]);
  await desktop.choose('tray', 'Fix the export');
  await expect.poll(desk.clipboard).toContain(file);
  [desk.page] = await Promise.all([desk.app.waitForEvent('window'), desktop.choose('tray', 'Show')]);
  await expect(desk.row()).toContainText('Resumed');
});

test('start at login writes and removes an autostart entry', async ({ world, open }) => {
  test.skip(!isLinux, 'Elsewhere this would change the real login items.');
  const entry = join(world.home, '.config', 'autostart', 'handoff-desk.desktop');
  const desk = await open();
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
  await expect(desk.selected()).toContainText('First');
  const [code] = await once(
    spawn(process.execPath, [CLI, basename(second)], { cwd: world.root, env: world.env, stdio: 'ignore' }),
    'close',
  );
  await expect(desk.selected()).toContainText('Second');
  expect([code, desk.app.windows().length]).toEqual([0, 1]);
});

test('size, position and theme are remembered, and closing the window quits', async ({ open }) => {
  const bounds = { x: 60, y: 70, width: 930, height: 640 };
  let desk = await open();
  await desk.settings('General');
  await desk.page.getByLabel('Appearance').selectOption('Dark');
  const background = () => expect(desk.page.locator('body')).toHaveCSS('background-color', 'rgb(24, 25, 28)');
  await background();
  await desk.app.evaluate(
    ({ BrowserWindow }, place) => BrowserWindow.getAllWindows()[0].setBounds(place),
    bounds,
  );
  const current = () =>
    desk.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());
  await expect.poll(current).toEqual(bounds);
  await Promise.all([
    desk.app.waitForEvent('close'),
    process.platform === 'darwin' ? desk.app.close() : desk.page.close(),
  ]);
  desk = await open();
  expect(await current()).toEqual(bounds);
  await background();
});

for (const how of ['fails', 'is not supported']) {
  test(`a notification that ${how} shows in the window, and leads to its handoff`, async ({
    world,
    open,
  }) => {
    world.dirty();
    const desk = await open();
    await expect(desk.row()).toContainText('In sync');
    await desk.app.evaluate(({ Notification }, isSupported) => {
      Notification.isSupported = () => isSupported;
      Notification.prototype.show = function () {
        this.emit('failed', {}, 'Not allowed');
      };
    }, how === 'fails');
    world.dirty('fresh', { title: 'Fresh' });
    await expect(desk.status()).toContainText('New handoff: Fresh');
    await desk.press('Delete');
    await expect(desk.dialog()).toContainText('Move to Trash?');
    await expect(desk.dialog()).not.toContainText('Fresh');
    await desk.press('Escape');
    await desk.button('Show').click();
    await expect(desk.selected()).toContainText('Fresh');
    await expect(desk.status()).not.toContainText('New handoff');
  });
}

test("Move to Trash asks, then uses the system's trash", async ({ world, open }) => {
  test.skip(!isLinux, "Elsewhere the trash is not under the test's home.");
  const { file } = world.dirty();
  const desk = await open();
  await expect(desk.verdict()).toContainText('In sync');
  await desk.press('Delete');
  await desk.button('Cancel').click();
  expect(existsSync(file)).toBe(true);
  await desk.press('Delete');
  await desk.button('Move to Trash').click();
  await expect(desk.page.getByRole('main')).toContainText('No handoffs yet');
  expect(readdirSync(join(world.home, '.local/share/Trash/files'))).toEqual([basename(file)]);
});
