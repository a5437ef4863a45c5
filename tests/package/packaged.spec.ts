import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { currentArchive } from '../../build/release';
import { expect, test } from '../helpers/window';
import { isRoot } from '../helpers/world';
import { expectMainJob } from './main-job';

function unpack(world) {
  const folder = world.path('un packed');
  mkdirSync(folder);
  execFileSync('tar', ['-xzf', currentArchive(), '--strip-components=1'], { cwd: folder });
  return folder;
}

/** The package's command line, linked as a user would. */
function linkedCommand(world) {
  symlinkSync(join('un packed', 'resources', 'bin', 'handoff-desk'), world.path('handoff-desk'));
  unpack(world);
  return world.path('handoff-desk');
}

test('the packaged app is hardened by its fuses', async ({ world }) => {
  const wire = await getCurrentFuseWire(join(unpack(world), 'handoff-desk-app'));
  const stateOf = (name) => String.fromCharCode(wire[FuseV1Options[name]]);
  for (const name of [
    'RunAsNode',
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ])
    expect(stateOf(name), name).toBe('0');
  for (const name of ['OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'])
    expect(stateOf(name), name).toBe('1');
});

test('the packaged app holds only the bundle', ({ world }) => {
  const folder = unpack(world);
  const packed = listPackage(join(folder, 'resources', 'app.asar'), { isPack: false }).filter(
    (path) => path.split('/').length <= 3,
  );
  expect(packed.sort()).toEqual([
    '/LICENSE',
    '/dist',
    '/dist/chokidar.cjs',
    '/dist/cli.cjs',
    '/dist/commands.cjs',
    '/dist/hook.cjs',
    '/dist/icons',
    '/dist/iconv-lite.cjs',
    '/dist/jschardet.cjs',
    '/dist/libsql.cjs',
    '/dist/main.cjs',
    '/dist/modern-tar.cjs',
    '/dist/preload.cjs',
    '/dist/renderer',
    '/dist/secretlint-rule-preset-recommend.cjs',
    '/dist/simple-git.cjs',
    '/dist/worker.cjs',
    '/dist/yaml.cjs',
    '/package.json',
  ]);
});

test('the packaged app, unpacked elsewhere, does the main job', async ({ world }) => {
  await expectMainJob(world, join(unpack(world), 'handoff-desk-app'), isRoot ? ['--no-sandbox'] : []);
});

/** The package's command line, with neither Node nor a display, in a repo with a handoff. */
function bareCommand(world) {
  const program = linkedCommand(world);
  const { repo, file } = world.dirty();
  const PATH = world.pathWith('git', 'readlink', 'dirname');
  const env = {
    HOME: world.home,
    TMPDIR: world.temp,
    HANDOFF_DESK_HOME: world.data,
    HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000',
    PATH,
  };
  const run = (command, args, input = '', more = {}) =>
    spawnSync(command, args, { cwd: repo.path, env: { ...env, ...more }, input, encoding: 'utf8' });
  return { program, repo, file, run };
}

test("the package's command line needs neither Node nor a display", ({ world }) => {
  const { program, file, run } = bareCommand(world);
  expect(run(program, ['status'])).toMatchObject({
    status: 0,
    stderr: '',
    stdout: expect.stringContaining(file),
  });
  expect(run(program, ['check', 'no-such-file'])).toMatchObject({ status: 2, stdout: '' });
  expect(run(program, ['--version']).stdout).toBe(world.cli('--version').out);
});

test("the package's command line connects an agent to itself", ({ world }) => {
  const { program, repo, file, run } = bareCommand(world);
  run(program, ['connect', 'claude']);
  const { hooks } = JSON.parse(readFileSync(join(world.home, '.claude', 'settings.json'), 'utf8'));
  const event = JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.path });
  expect(run('/bin/sh', ['-c', hooks.SessionStart[0].hooks[0].command], event).stdout).toContain(
    'Fix the export',
  );
  repo.git('reset', '--hard');
  expect(run(program, ['check', file])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('WORK LOST'),
  });
});

test("the package's hook leaves a checkpoint that it has no time for to another process", async ({
  world,
}) => {
  const { program, repo, run } = bareCommand(world);
  const event = JSON.stringify({ hook_event_name: 'Stop', cwd: repo.path });
  expect(run(program, ['hook', 'claude'], event, { HANDOFF_DESK_HOOK_TIMEOUT_MS: '1' }).status).toBe(0);
  await expect
    .poll(() => JSON.parse(run(program, ['history', '--json']).stdout).checkpoints)
    .toMatchObject([{ cause: 'turn-end', files: 2 }]);
});

test("with no command, the package's command line opens the window", async ({ world }) => {
  await expectMainJob(world, linkedCommand(world), []);
});
