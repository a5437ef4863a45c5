import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { whyPassing } from '../../electron/common/own-command';
import { attentionFor } from '../../electron/main/attention';
import { restoreBounds } from '../../electron/main/bounds';
import { menuTemplate } from '../../electron/main/menu-template';
import { autostartEntry, filesIn, loginCommand, withCommandOf } from '../../electron/main/startup';
import { PROJECT } from '../helpers/world';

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

describe('the login entry', () => {
  const entry = autostartEntry(loginCommand('/my $app', '/100%'));

  test('is quoted for the desktop', () => {
    expect(entry).toContain('Exec="/my \\\\$app" "/100%%" "--at-login"');
  });

  test("follows a move, and keeps the desktop's own switches", () => {
    const old = `${autostartEntry(loginCommand('/old', null))}Hidden=true\n`;
    expect(withCommandOf(old, entry)).toBe(`${entry}Hidden=true\n`);
  });

  test('keeps a command that the user wrote', () => {
    expect(withCommandOf('Exec=my-wrapper\n', entry)).toBe('Exec=my-wrapper\n');
  });
});

test.each([
  ['darwin', true],
  ['linux', true],
  ['win32', false],
])('on %s, a menu offers to install the command: %s', (platform, isOffered) => {
  const [{ submenu }] = menuTemplate(platform, () => {});
  expect(submenu.some(({ id }) => id === 'installCommand')).toBe(isOffered);
});

test('without notifications, macOS neither bounces nor opens the window for ordinary news', () => {
  expect(attentionFor('darwin', false)).toEqual({ opensWindow: false, sign: 'dot' });
  expect(attentionFor('darwin', true)).toEqual({ opensWindow: true, sign: 'bounce' });
  expect(attentionFor('win32', false)).toEqual({ opensWindow: true, sign: 'flash' });
});

test.each([
  ['/Volumes/Handoff Desk 0.1.0-arm64/Handoff Desk.app/Contents/Resources', 'disk image'],
  ['/private/var/folders/x/T/AppTranslocation/0A1B/d/Handoff Desk.app/Contents', 'temporary copy'],
  ['/tmp/.mount_handofAbC123/resources/app.asar/dist', 'AppImage'],
  ['C:\\Users\\me\\AppData\\Local\\npm-cache\\_npx\\0a1b\\node_modules\\handoff-desk\\dist', 'npx'],
  ['/home/me/.cache/pnpm/dlx/0a1b/19c/node_modules/handoff-desk/dist', 'npx'],
  ['/Volumes/Work/Applications/Handoff Desk.app/Contents/Resources', null],
  ['/Volumes/Work/Handoff Desk.app/Contents/Resources', null],
  ['/home/me/dlx/handoff-desk/dist', null],
])('an install in %s is passing: %s', (path, why) => {
  expect(whyPassing(path)).toEqual(why && expect.stringContaining(why));
});

test('the preload needs nothing that a sandboxed one lacks from Electron 45 on', () => {
  const bundle = readFileSync(resolve(PROJECT, 'dist/preload.cjs'), 'utf8');
  expect(bundle.match(/require\(.*?\)/g)).toEqual(['require("electron")']);
  expect(bundle).not.toMatch(/\b(Buffer|setImmediate)\b/);
});
