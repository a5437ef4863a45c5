import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test } from '../helpers/window';
import { isRoot } from '../helpers/world';
import { expectMainJob } from './main-job';

test('the packaged app, unpacked elsewhere, is hardened, holds only the bundle and does the main job', async ({
  world,
}) => {
  const archive = readdirSync('release').find((name) => name.endsWith('.tar.gz'));
  const folder = world.path('unpacked');
  mkdirSync(folder);
  execFileSync('tar', ['-xzf', resolve('release', archive!), '--strip-components=1'], { cwd: folder });
  const program = join(folder, 'handoff-desk-app');

  const wire = await getCurrentFuseWire(program);
  const states = (...names) => names.map((name) => String.fromCharCode(wire[FuseV1Options[name]])).join('');
  expect(
    states(
      'RunAsNode',
      'EnableNodeOptionsEnvironmentVariable',
      'EnableNodeCliInspectArguments',
      'GrantFileProtocolExtraPrivileges',
    ),
  ).toBe('0000');
  expect(states('OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation')).toBe('11');
  const packed = listPackage(join(folder, 'resources', 'app.asar'), { isPack: false }).filter(
    (path) => path.split('/').length <= 3,
  );
  expect(packed.sort()).toEqual([
    '/LICENSE',
    '/dist',
    '/dist/icons',
    '/dist/iconv-lite.cjs',
    '/dist/jschardet.cjs',
    '/dist/main.cjs',
    '/dist/preload.cjs',
    '/dist/renderer',
    '/dist/worker.cjs',
    '/dist/yaml.cjs',
    '/package.json',
  ]);

  await expectMainJob(world, program, isRoot ? ['--no-sandbox'] : []);
});
