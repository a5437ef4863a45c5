import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { nodeBundles } from '../../../build/bundle';
import { dataFolder } from '../../../electron/common/paths';
import { addPlace } from '../../../electron/engine/desk/places';
import { cli } from '../../helpers/cli';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
import { canMount, CLI, SAMPLES } from '../../helpers/world';

const own = (name: string) => join(world.data, name);
const added = () => JSON.parse(readFileSync(own('settings.json'), 'utf8')).added;
const folder = (name: string) => [mkdirSync(world.path(name), { recursive: true }), world.path(name)][1]!;

describe.each(['settings.json', 'states.json'])('%s', (name) => {
  test.each(['{"version":1,"ma', '', '{"version":1,"marks":7}'])(
    'when it reads %j, it is set aside whole',
    async (damaged) => {
      world.dirty();
      world.write(own(name), damaged);
      expect(await cli.run('list')).toMatchObject({
        code: 0,
        out: expect.stringContaining('In sync'),
        err: expect.stringContaining('has been renamed to'),
      });
      await cli.run('add', folder('x'));
      const aside = readdirSync(world.data).filter((file) => file.includes('corrupt'));
      expect(aside.map((file) => readFileSync(own(file), 'utf8'))).toEqual([damaged]);
    },
  );

  test("a newer version's is left intact, and a change to it is refused", async () => {
    world.dirty();
    const newer = '{"version":2,"future":true}';
    world.write(own(name), newer);
    expect(await cli.run('list')).toMatchObject({
      code: 0,
      err: expect.stringContaining('newer Handoff Desk'),
    });
    if (name === 'settings.json')
      await expect(addPlace((await loadedDesk()).desk, folder('x'))).rejects.toThrow(/Nothing was saved/);
    expect(readFileSync(own(name), 'utf8')).toBe(newer);
  });
});

test('a long-running process and many commands write at once, and no change is lost', async () => {
  const { desk } = await loadedDesk();
  const paths = Array.from({ length: 30 }, (_, index) => folder(`f${index}`));
  await Promise.all(
    paths.map((path, index) => (index % 3 ? addPlace(desk, path) : world.runAsync(['add', path]))),
  );
  expect(added().sort()).toEqual(paths.sort());
});

test('kill -9 in mid-write leaves the last whole version, and the lock is taken over', async () => {
  const contents = `
    import { openSettings } from './electron/engine/base/store/settings';
    const file = openSettings(process.env.HANDOFF_DESK_HOME, console.error);
    (async () => { for (;;) await file.update((settings) => ({ ...settings, added: Array(50000).fill('/kept') })); })();`;
  buildSync({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    platform: 'node',
    mainFields: nodeBundles.mainFields,
    outfile: world.path('writer.cjs'),
  });
  const child = spawn(process.execPath, [world.path('writer.cjs')], { env: world.env });
  mkdirSync(world.data);
  const isMidWrite = () =>
    [/^settings\.json$/, /^settings\.json\.\d+$/].every((name) =>
      readdirSync(world.data).some((file) => name.test(file)),
    );
  await expect.poll(isMidWrite, { interval: 1 }).toBe(true);
  child.kill('SIGKILL');
  await once(child, 'close');
  expect(added()).toHaveLength(50_000);
  expect(await cli.run('add', folder('x'))).toMatchObject({ code: 0, err: '' });
  expect(added()).toEqual(['/kept', world.path('x')]);
});

test.runIf(canMount())(
  'on a full disk the cause is named, verdicts still come, and what was stored stays',
  async () => {
    const { file } = world.dirty();
    await cli.run('add', folder('first'));
    cpSync(world.data, world.path('before'), { recursive: true });
    const script = `mount -t tmpfs -o size=64k none "$HANDOFF_DESK_HOME"; cp before/* "$HANDOFF_DESK_HOME"; cat /dev/zero > "$HANDOFF_DESK_HOME/filler" 2> /dev/null
    "$0" "$1" add "$2"; echo "exit $?"; "$0" "$1" check "$3"; cmp before/settings.json "$HANDOFF_DESK_HOME/settings.json" && echo intact`;
    const { stdout, stderr } = spawnSync(
      'unshare',
      ['-rm', 'sh', '-c', script, process.execPath, CLI, folder('second'), file],
      { cwd: world.root, env: world.env, encoding: 'utf8' },
    );
    expectInOrder(stdout, ['exit 2', 'In sync', 'intact']);
    expectInOrder(stderr, ['could not be saved: the disk is full', 'No checkpoint was taken']);
    expect(stderr).toMatch(/No checkpoint was taken.*the disk is full/);
  },
);

test.runIf(canMount())('a read-only data folder is refused by name, with no wait for a lock', () => {
  // With the timers gone, a retry would never come, and Node would exit with 0.
  const noTimers = world.write('no-timers.cjs', 'globalThis.setTimeout = () => ({ unref() {} });');
  const script = 'mount -t tmpfs -o ro none "$HANDOFF_DESK_HOME" && "$@"';
  mkdirSync(world.data);
  const { status, stderr } = spawnSync(
    'unshare',
    ['-rm', 'sh', '-c', script, 'sh', process.execPath, '-r', noTimers, CLI, 'add', folder('x')],
    { env: world.env, encoding: 'utf8' },
  );
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('the disk is read-only') });
});

describe('data in the version 1 formats', () => {
  function oldData() {
    cpSync(join(SAMPLES, 'data-v1'), world.data, { recursive: true });
    return world.write(join(world.mstack, 'sample.md'), readFileSync(join(SAMPLES, 'mstack.md')));
  }

  test('opens with no complaint', async () => {
    oldData();
    expect((await cli.run('list', '--all', '--json')).err).toBe('');
  });

  test('keeps its marks', async () => {
    expect((await cli.check(oldData())).state).toBe('done');
  });

  test('keeps its snapshots', async () => {
    const file = oldData();
    expect((await cli.run('rescue', file, '--to', 'out')).code).toBe(0);
    expect(readFileSync(world.path('out', 'd', 'n.txt'), 'utf8')).toBe('new\n');
  });

  test('keeps its settings', async () => {
    oldData();
    const { desk } = await loadedDesk();
    expect(desk.preferences.theme).toBe('dark');
    expect(desk.settings.value.moves).toEqual({ 'C:\\code\\api': '/home/me/code/api' });
  });
});

describe('the data folder', () => {
  test('is under .local/share on Linux', () => {
    expect(dataFolder({}, 'linux')).toBe(join(world.home, '.local/share/handoff-desk'));
  });

  test('is under Application Support on macOS', () => {
    expect(dataFolder({}, 'darwin')).toBe(join(world.home, 'Library/Application Support/handoff-desk'));
  });

  test('is under LOCALAPPDATA on Windows', () => {
    expect(dataFolder({ LOCALAPPDATA: world.temp }, 'win32')).toBe(join(world.temp, 'handoff-desk'));
  });

  test('is moved by HANDOFF_DESK_HOME', () => {
    expect(dataFolder({ HANDOFF_DESK_HOME: world.temp }, 'linux')).toBe(world.temp);
  });
});
