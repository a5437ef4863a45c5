import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { architecturesOf, configuration } from '../../build/electron-builder';
import { findProgram } from '../../electron/common/programs';
import { world } from '../helpers/setup';
import { PROJECT } from '../helpers/world';

test("the deb's command leads to where the deb puts the app", () => {
  process.chdir(PROJECT);
  const { deb, productName } = configuration(false);
  const [source] = deb.fpm.find((each) => each.endsWith('=/usr/bin/handoff-desk')).split('=');
  expect(readFileSync(source, 'utf8')).toContain(`'/opt/${productName}/resources/bin/handoff-desk' "$@"`);
});

test('any Mac builds for both kinds, and any Windows for the one that has SQLite', () => {
  expect(architecturesOf('darwin', 'x64')).toEqual(['arm64', 'x64']);
  expect(architecturesOf('win32', 'arm64')).toEqual(['x64']);
});

test.runIf(findProgram('pwsh'))(
  'the Windows installer adds its folder to the PATH once, and leaves it as it was',
  () => {
    const own = 'C:\\Program Files\\Handoff Desk\\resources\\bin';
    const lists = ['', '%SystemRoot%;;D:\\[a] b', 'A;', `${own}x`, `${'C:\\long;'.repeat(2000)}Z`];
    const script = `. '${resolve(PROJECT, 'build/installers/path.ps1')}'
    $own = '${own}'
    ConvertTo-Json @((Get-Content -Raw '${world.write('lists.json', JSON.stringify(lists))}' | ConvertFrom-Json) | ForEach-Object {
      $added = Edit-PathList $_ $own add
      , @($added, (Edit-PathList $added $own.ToUpper() add), (Edit-PathList $added $own remove))
    })`;
    const out = execFileSync('pwsh', ['-NoProfile', '-Command', script], {
      env: { ...world.env, POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' },
      encoding: 'utf8',
    });
    const withOwn = (list) => (list ? `${list};${own}` : own);
    expect(JSON.parse(out)).toEqual(lists.map((list) => [withOwn(list), withOwn(list), list]));
  },
);
