import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { restoreBounds } from '../../electron/main/bounds';
import { menuTemplate } from '../../electron/main/menu-template';
import { autostartEntry, filesIn, loginCommand } from '../../electron/main/startup';

test.each([
  ['darwin', 'Handoff Desk'],
  ['win32', '&File'],
])('on %s, Settings and Quit are in the first menu, %s', (platform, label) => {
  const [menu] = menuTemplate(platform, () => {});
  expect(menu.label).toBe(label);
  expect(menu.submenu).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ id: 'settings', accelerator: 'CmdOrCtrl+,' }),
      expect.objectContaining({ role: 'quit' }),
    ]),
  );
});

describe('a window that was on a second screen', () => {
  const screen = { x: 0, y: 0, width: 1920, height: 1080 };
  const onSecondScreen = { x: 2000, y: 50, width: 900, height: 600 };

  test('is put back there', () => {
    expect(restoreBounds(onSecondScreen, [screen, { ...screen, x: 1920 }])).toEqual(onSecondScreen);
  });

  test('is not put back once that screen is gone', () => {
    expect(restoreBounds(onSecondScreen, [screen])).not.toHaveProperty('x');
  });
});

test("a file is told from switches and from the app's own folder, in a run from source", () => {
  expect(filesIn(['electron', '--inspect=0', '.', 'a.md'], true, '/w')).toEqual([resolve('/w', 'a.md')]);
});

test('a file is told from switches in a packaged app', () => {
  expect(filesIn(['app.exe', 'a.md', '--at-login'], false, '/w')).toEqual([resolve('/w', 'a.md')]);
});

describe('the login command', () => {
  test('names the program', () => {
    expect(loginCommand('C:\\app.exe', null, {})).toEqual({ path: 'C:\\app.exe', args: ['--at-login'] });
  });

  test('names an AppImage, and not its passing mount', () => {
    expect(loginCommand('/tmp/.mount/app', null, { APPIMAGE: '/opt/a.AppImage' }).path).toBe(
      '/opt/a.AppImage',
    );
  });

  test('is quoted for a desktop entry', () => {
    expect(autostartEntry(loginCommand('/my $app', '/100%', {}))).toContain(
      'Exec="/my \\\\$app" "/100%%" "--at-login"',
    );
  });
});

test('the preload needs nothing that a sandboxed one lacks from Electron 45 on', () => {
  const bundle = readFileSync('dist/preload.cjs', 'utf8');
  expect(bundle.match(/require\(.*?\)/g)).toEqual(['require("electron")']);
  expect(bundle).not.toMatch(/\b(Buffer|setImmediate)\b/);
});
