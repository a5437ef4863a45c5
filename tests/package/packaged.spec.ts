import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { currentArchive, installNative } from '../../build/release';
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
    'EnableNodeOptionsEnvironmentVariable',
    'EnableNodeCliInspectArguments',
    'GrantFileProtocolExtraPrivileges',
  ])
    expect(stateOf(name), name).toBe('0');
  for (const name of ['RunAsNode', 'OnlyLoadAppFromAsar', 'EnableEmbeddedAsarIntegrityValidation'])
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

test('the packaged app, unpacked elsewhere, does the main job, and takes hooks and login along', async ({
  world,
}) => {
  const program = join(unpack(world), 'handoff-desk-app');
  const entry = world.write('home/.config/autostart/handoff-desk.desktop', 'Exec="/before" "--at-login"\n');
  world.cli('connect', 'claude');
  await expectMainJob(world, program, isRoot ? ['--no-sandbox'] : []);
  for (const file of [entry, join(world.home, '.handoff-desk', 'run.cmd')])
    expect(readFileSync(file, 'utf8')).toContain(program);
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

const startOf = (repo) => JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.path });

test("the package's command line is plain Node, and nothing that it starts is", ({ world }) => {
  const { program, repo, file, run } = bareCommand(world);
  const seen = world.path('seen');
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  world.script('spy/git', `echo "[$ELECTRON_RUN_AS_NODE]" >> '${seen}'; exec '${git}' "$@"`);
  const env = { PATH: `${world.path('spy')}:${world.path('only')}`, NODE_OPTIONS: '--require=/not/there' };
  expect(run(program, ['check', file], '', env)).toMatchObject({ status: 0, stderr: '' });
  expect(run(program, ['hook', 'claude'], startOf(repo), env).stdout).toContain('Fix the export');
  expect(new Set(readFileSync(seen, 'utf8').trim().split('\n'))).toEqual(new Set(['[]']));
  // An app makes this folder as it starts.
  expect(existsSync(join(world.data, 'electron'))).toBe(false);
});

test('hooks follow a package that has moved', ({ world }) => {
  const { program, repo, run } = bareCommand(world);
  run(program, ['connect', 'claude']);
  renameSync(world.path('un packed'), world.path('moved'));
  run(world.path('moved/resources/bin/handoff-desk'), ['status']);
  const { hooks } = JSON.parse(readFileSync(join(world.home, '.claude', 'settings.json'), 'utf8'));
  expect(run('/bin/sh', ['-c', hooks.SessionStart[0].hooks[0].command], startOf(repo)).stdout).toContain(
    'Fix the export',
  );
});

/** Stands in for an AppImage's runtime: it mounts the app anew, and starts electron-builder's real launcher. */
function appImage(world) {
  const launcher = generateAppRunScript({
    ExecutableName: 'handoff-desk-app',
    ProductName: 'Handoff Desk',
    ProductFilename: 'handoff-desk',
    DesktopFileName: 'handoff-desk.desktop',
    ResourceName: 'handoff-desk',
  });
  world.write('un packed/AppRun', launcher);
  // Without unshare, the launcher adds --no-sandbox.
  world.pathWith('bash', 'cp', 'rm');
  return world.script(
    'My Desk.AppImage',
    `export APPIMAGE="$0" APPDIR="$TMPDIR/.mount_$$"; cp -al '${world.path('un packed')}' "$APPDIR"
     bash "$APPDIR/AppRun" "$@"; code=$?; rm -r "$APPDIR"; exit $code`,
  );
}

test("an AppImage's hooks outlast its mount, and so do those of release 8131896", async ({ world }) => {
  const { repo, run } = bareCommand(world);
  const old = `'${appImage(world)}' --no-sandbox --no-zygote --ozone-platform=headless --disable-gpu --log-level=3 --cli --`;
  const sh = (line, input = startOf(repo), env = {}) => run('/bin/sh', ['-c', line], input, env).stdout;
  expect(sh(`${old} hook claude || handoff-desk hook claude || true`)).toContain('Fix the export');

  expect(sh(`${old} connect claude`)).toContain('is connected');
  const { hooks } = JSON.parse(readFileSync(join(world.home, '.claude', 'settings.json'), 'utf8'));
  const [{ command }] = hooks.SessionStart[0].hooks;
  expect(sh(command)).toContain('Fix the export');

  repo.write({ 'later.txt': 'more' });
  sh(command, JSON.stringify({ hook_event_name: 'Stop', cwd: repo.path }), {
    HANDOFF_DESK_HOOK_TIMEOUT_MS: '1',
  });
  await expect
    .poll(() => JSON.parse(sh('~/.handoff-desk/run.cmd history --json')).checkpoints)
    .toContainEqual(expect.objectContaining({ cause: 'turn-end', files: 3 }));
  await expect.poll(() => readdirSync(world.temp).filter((name) => name.startsWith('.mount'))).toEqual([]);
});

for (const [platform, arch, name, machineAt, machine] of [
  ['darwin', 'arm64', 'darwin-arm64', 4, '0c000001'],
  ['darwin', 'x64', 'darwin-x64', 4, '07000001'],
  ['win32', 'x64', 'win32-x64-msvc', 0, '4d5a'],
]) {
  test(`a package for ${platform} on ${arch} gets that system's SQLite alone`, ({ world }) => {
    installNative(world.path('native'), platform, arch);
    const folder = world.path('native/node_modules/@libsql');
    expect(readdirSync(folder)).toEqual([name]);
    const binary = readFileSync(join(folder, name, 'index.node'));
    expect(binary.toString('hex', machineAt, machineAt + machine.length / 2)).toBe(machine);
  });
}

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
