import { expect, test } from 'vitest';
import { quotedPath } from '../../../electron/common/quoting';
import { localPath } from '../../../electron/common/system/path-forms';

const WINDOWS = { platform: 'win32', home: 'C:\\Users\\dev', temp: 'C:\\Temp' } as const;
const LINUX = { platform: 'linux', home: '/home/dev', temp: '/tmp' } as const;
const SHARE = '\\\\wsl.localhost\\Ubuntu';

test.each([
  ['/c/code/my shop', 'C:\\code\\my shop'],
  ['/d', 'D:\\'],
  ['/cygdrive/c/code', 'C:\\code'],
  ['/mnt/c/code', 'C:\\code'],
  ['/tmp/note.md', 'C:\\Temp\\note.md'],
  ['~/code', 'C:\\Users\\dev\\code'],
  ['//wsl$/Ubuntu/home/dev', `${SHARE}\\home\\dev`],
  ['C:\\code', 'C:\\code'],
  ['//server/c/code', '//server/c/code'],
  ['/code/shop', '/code/shop'],
  ['c/code', 'c/code'],
])('on Windows, %s is %s', (written, path) => expect(localPath(written, '', WINDOWS)).toBe(path));

test.each([
  ['/srv/shop', `${SHARE}\\srv\\shop`],
  ['/c/shop', `${SHARE}\\c\\shop`],
  ['/tmp/shop', `${SHARE}\\tmp\\shop`],
  ['~/shop', `${SHARE}\\home\\ada\\shop`],
  ['/mnt/c/shop', 'C:\\shop'],
  ['/../../shop', `${SHARE}\\shop`],
])('on Windows, in a file of WSL, %s is %s', (written, path) =>
  expect(localPath(written, `${SHARE}\\home\\ada\\.mstack\\a.md`, WINDOWS)).toBe(path),
);

test.each([
  ['C:\\code\\shop', '/mnt/c/code/shop'],
  ['\\\\wsl$\\ubuntu\\srv', '/srv'],
  ['\\\\wsl$\\Debian\\srv', '\\\\wsl$\\Debian\\srv'],
  ['/c/shop', '/c/shop'],
])('in WSL, %s is %s, and on another Linux it stays', (written, path) => {
  expect(localPath(written, '', { ...LINUX, distribution: 'Ubuntu' })).toBe(path);
  expect(localPath(written, '', LINUX)).toBe(written);
});

test('an agent is told a path in WSL as it is there', () =>
  expect(quotedPath(`${SHARE}\\home\\ada\\a.md`)).toBe('/home/ada/a.md'));
