import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { restoreBounds } from '../../electron/main/bounds';
import { menuTemplate } from '../../electron/main/menu-template';
import { autostartEntry, filesIn, loginCommand } from '../../electron/main/startup';

test('macOS has an app menu with Settings and Quit; elsewhere they are under File', () => {
  const firstMenu = (platform) => menuTemplate(platform, () => {})[0];
  for (const [platform, label] of [
    ['darwin', 'Handoff Desk'],
    ['win32', '&File'],
  ]) {
    expect(firstMenu(platform).label).toBe(label);
    expect(firstMenu(platform).submenu).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ id: 'settings', accelerator: 'CmdOrCtrl+,' }),
        expect.objectContaining({ role: 'quit' }),
      ]),
    );
  }
});

test('a window is put back only where it can be reached', () => {
  const screen = { x: 0, y: 0, width: 1920, height: 1080 };
  const onSecondScreen = { x: 2000, y: 50, width: 900, height: 600 };
  expect(restoreBounds(onSecondScreen, [screen, { ...screen, x: 1920 }])).toEqual(onSecondScreen);
  expect(restoreBounds(onSecondScreen, [screen])).not.toHaveProperty('x');
});

test('files are told from switches and from the app itself', () => {
  expect(filesIn(['electron', '--inspect=0', '.', 'a.md'], true, '/w')).toEqual([resolve('/w', 'a.md')]);
  expect(filesIn(['app.exe', 'a.md', '--at-login'], false, '/w')).toEqual([resolve('/w', 'a.md')]);
});

test('the login command names what will still be there, quoted for a desktop entry', () => {
  expect(loginCommand('C:\\app.exe', null, {})).toEqual({ path: 'C:\\app.exe', args: ['--at-login'] });
  expect(loginCommand('/tmp/.mount/app', null, { APPIMAGE: '/opt/a.AppImage' }).path).toBe('/opt/a.AppImage');
  expect(autostartEntry(loginCommand('/my $app', '/100%', {}))).toContain(
    'Exec="/my \\\\$app" "/100%%" "--at-login"',
  );
});

test('the preload needs nothing that a sandboxed one lacks from Electron 45 on', () => {
  const bundle = readFileSync('dist/preload.cjs', 'utf8');
  expect(bundle.match(/require\(.*?\)/g)).toEqual(['require("electron")']);
  expect(bundle).not.toMatch(/\b(Buffer|setImmediate)\b/);
});
