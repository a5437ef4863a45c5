// What a release really wrote must open whole. tests/samples/README.md says what the samples hold.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import lockfile from 'proper-lockfile';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { Desk } from '../../../electron/engine/desk/desk';
import { CheckpointStore } from '../../../electron/engine/work/checkpoints/store';
import { ask, report, startedEngine } from '../../helpers/desk';
import { importTask } from '../../helpers/transfer';
import { CLI, sample, SAMPLES, World } from '../../helpers/world';

/** Stored keys are digests of paths, so a sample opens only where it was written. */
const ROOT = '/tmp/handoff-desk-sample';
/** Snapshots and sessions expire, so the clock is set to just after the samples were written. */
const WRITTEN = new Date('2026-12-31T06:20:00Z');
const TASK = join(SAMPLES, 'release-8131896/lamp.handoff-task');

let machine: World;

async function unpack(release: string) {
  const unlock = await lockfile.lock(ROOT, { realpath: false, retries: { retries: 200, maxTimeout: 1000 } });
  rmSync(ROOT, { recursive: true, force: true });
  machine = new World(ROOT);
  onTestFinished(async () => {
    vi.useRealTimers();
    machine.remove();
    await unlock();
  });
  const folder = join(SAMPLES, `release-${release}`);
  execFileSync('tar', ['--no-same-owner', '-xzf', join(folder, 'home.tar.gz')], { cwd: ROOT });
  cpSync(join(folder, 'data'), machine.data, { recursive: true });
  Object.assign(process.env, machine.env);
  vi.useFakeTimers({ toFake: ['Date'], now: WRITTEN, shouldAdvanceTime: true });
}

const listed = async () => (await ask('report.list', { includesClosed: true })).items;

function expectWork(folder: string, name: string) {
  expect(readFileSync(join(folder, 'a.txt'), 'utf8')).toBe(
    `${name}\nthe lamp draws 11 watts\nthe lamp draws 12 watts\n`,
  );
  expect(readFileSync(join(folder, 'art/lamp.png'))).toEqual(Buffer.of(0x89, 0, 0xff, 13, 10));
  expect(readlinkSync(join(folder, 'logo.png'))).toBe('art/lamp.png');
  expect(statSync(join(folder, 'run.sh')).mode & 0o100).toBeTruthy();
  expect(existsSync(join(folder, 'old.txt'))).toBe(false);
}

describe.runIf(process.platform === 'linux')('what 8131896 wrote', () => {
  const then = JSON.parse(sample('release-8131896/list.json')).handoffs;
  beforeEach(() => unpack('8131896'));

  test('lists as it did then, with every mark', async () => {
    const now = (await listed()).map(
      ({ row, drift, worktree, note, resumed, mergedInto, openQuestions }) => ({
        ...{ id: row.id, title: row.title, state: row.state, hasLostWork: row.isLost },
        ...{ isPinned: row.isPinned, snoozedUntil: row.snoozedUntil, worktree, note },
        drift: { verdict: drift.verdict, observedAt: drift.observedAt },
        resumed: resumed && { at: resumed.at, agent: resumed.agent?.id ?? null },
        merged: mergedInto && { into: mergedInto },
        answers: openQuestions.flatMap(({ answer }) => (answer ? { text: answer } : [])),
      }),
    );
    expect(then).toHaveLength(21);
    // It listed its copy of a handoff as superseded, which is now a task like any other.
    const wiped = (each) => (each.title === 'Wiped with its file' ? { ...each, state: 'pending' } : each);
    expect(then.map(wiped)).toMatchObject(now);
  });

  test('has its marks migrated once', async () => {
    const { id } = then.find(({ isPinned }) => isPinned);
    const done = then.find(({ title }) => title === 'Done');
    const { engine } = await startedEngine();
    await engine.call('handoff.pin', { id, isPinned: false });
    await engine.call('handoff.setState', { targets: [done.id], state: 'open' });
    appendFileSync(then.find((each) => each.id === id).path, '\n- One more gotcha.\n');
    const rows = (await listed()).map(({ row }) => row);
    expect(rows.filter(({ isPinned }) => isPinned)).toEqual([]);
    expect(rows.find((row) => row.id === done.id).state).toBe('pending');
    expect(existsSync(join(machine.data, 'states.json'))).toBe(false);
  });

  test('keeps where it last saw each branch', async () => {
    const { seen } = JSON.parse(sample('release-8131896/data/branches.json'));
    const desk = new Desk();
    await desk.open();
    const rows = desk.store.db.rows('SELECT * FROM tips');
    expect(rows.length).toBeGreaterThan(0);
    expect(Object.fromEntries(rows.map(({ key, sighting }) => [key, JSON.parse(sighting)]))).toEqual(seen);
    expect(existsSync(join(machine.data, 'branches.json'))).toBe(false);
  });

  test('gives a mark to a file that was out of sight at the upgrade', async () => {
    const { path } = then.find(({ title }) => title === 'Done');
    renameSync(path, `${path}.away`);
    expect((await listed()).filter(({ row }) => row.title === 'Done')).toEqual([]);
    renameSync(`${path}.away`, path);
    expect((await report(path)).row.state).toBe('done');
  });

  test.each([
    ['Lost work', 'lost'],
    ['Dismissed loss', 'dismissed'],
    ['Wiped with its file', 'former'],
    ['Observed tree', 'observed'],
    ['Done', 'done'],
  ])('gives back the snapshot of "%s"', async (title, name) => {
    const target = then.find((handoff) => handoff.title === title).id;
    await ask('handoff.rescueTo', { target, as: 'files', path: machine.path('out') });
    expectWork(machine.path('out'), name);
  });

  describe('has its snapshots migrated', () => {
    const old = () => join(machine.data, 'snapshots');
    const keys = readdirSync(`${SAMPLES}/release-8131896/data/snapshots/manifests`).map((name) =>
      name.slice(0, -5),
    );

    /** Against the sample's own manifests and files. */
    function expectAllMigrated(except?: string) {
      const store = new CheckpointStore(machine.data, () => {});
      for (const key of keys.filter((each) => each !== except)) {
        const { files, commit, patch } = JSON.parse(
          sample(`release-8131896/data/snapshots/manifests/${key}.json`),
        );
        const objectOf = (hash) => readFileSync(`${SAMPLES}/release-8131896/data/snapshots/objects/${hash}`);
        const snapshot = store.snapshot(key);
        expect(snapshot).toMatchObject({ commit, files });
        for (const { hash } of files.filter(({ isKept }) => isKept))
          expect(store.contents.get(hash)).toEqual(objectOf(hash));
        const pieces = snapshot.files.flatMap((file) => (file.patch ? store.contents.get(file.patch) : []));
        if (patch) expect(Buffer.concat(pieces)).toEqual(objectOf(patch));
      }
      expect(store.db.rows('SELECT id FROM checkpoints WHERE isApart')).toHaveLength(
        keys.length - Number(Boolean(except)),
      );
      expect(store.handoffs.all()).toHaveLength(2);
      expect(existsSync(old())).toBe(false);
    }

    test('by three processes that start together', async () => {
      const results = await Promise.all([1, 2, 3].map(() => machine.runAsync(['history', machine.home])));
      expect(results).toMatchObject(Array(3).fill({ code: 0, err: '' }));
      expectAllMigrated();
      expect(readdirSync(machine.data).filter((name) => name.startsWith('snapshots'))).toEqual([]);
    });

    test('after a kill, which leaves the old files', async () => {
      const child = spawn(process.execPath, [CLI, 'history', machine.home], { env: machine.env });
      const ended = once(child, 'close');
      while (!existsSync(join(machine.data, 'checkpoints.db')));
      child.kill('SIGKILL');
      await ended;
      expect(existsSync(old())).toBe(true);
      expect(machine.cli('history', machine.home).err).toBe('');
      expectAllMigrated();
    });

    test('but for one that cannot be read, whose files are kept', () => {
      writeFileSync(join(old(), 'manifests', `${keys[0]}.json`), '{"version":2}');
      expect(machine.cli('history', machine.home).err).toContain('1 old checkpoint could not be read');
      expectAllMigrated(keys[0]);
      expect(readdirSync(join(machine.data, 'snapshots.unread', 'objects'))).toHaveLength(22);
    });
  });

  test('keeps the settings, the draft and the window, with no complaint', async () => {
    const { engine } = await startedEngine();
    expect(await engine.call('settings.read', undefined)).toMatchObject({
      preferences: { theme: 'dark', sort: 'urgency', agent: 'codex', terminal: 'xterm', notifyDrift: true },
      trusted: [{ path: machine.path('home/code/trusted') }],
      choices: [{ from: '/workspaces/located', to: machine.path('home/far/located') }],
    });
    const { sources, notices } = await engine.call('desk.status', undefined);
    expect(sources.filter(({ isOn }) => !isOn)).toMatchObject([
      { format: 'gstack' },
      { format: 'agentmemory', options: [{ value: '' }, { value: 'lamp' }] },
    ]);
    expect(await engine.call('compose.readForm', undefined)).toMatchObject({
      form: { title: 'Half typed' },
      repo: { path: machine.path('home/code/lost') },
    });
    expect((await engine.call('window.read', undefined)).frame.bounds).toEqual({
      x: 60,
      y: 70,
      width: 930,
      height: 640,
    });
    expect(notices).toEqual([]);
  });

  test('has the restore that it left unfinished cleared up, by one of the runs that find it', async () => {
    const folder = machine.path('home/code/lost-cut-short');
    expect(existsSync(folder)).toBe(true);
    const runs = await Promise.all([1, 2, 3, 4].map(() => machine.runAsync(['connect'])));
    expect(runs.map(({ err }) => err)).toEqual(['', '', '', '']);
    expect(existsSync(folder)).toBe(false);
    expect(new Repo(machine.path('home/code/lost'), machine.env).git('branch')).toBe('* main');
  });

  test('has its hooks known as ours', async () => {
    const connections = await ask('agents.connections', undefined);
    expect(connections.slice(0, 4).map(({ state }) => state)).toEqual(Array(4).fill('outdated'));
  });

  test('has its exported task imported whole', async () => {
    const { back, message } = await importTask(TASK, { folder: machine.path('lamp') });
    expect(message).toContain('In sync');
    expectWork(back.path, 'tides');
    expect(back.git('log', '-1', '--format=%s')).toBe('Add the lamp');
    expect(back.git('diff', '--cached', '--name-only')).toBe('staged.txt');
    expect((await listed()).find(({ row }) => row.title === 'Exported')).toMatchObject({
      note: 'Staging is down.',
      openQuestions: [{ answer: 'commas' }],
    });
  });
});

// A mark's key holds the format that a file was read as, and whether it had errors. Both have since changed.
describe.runIf(process.platform === 'linux')('the Done that 28a77e3 wrote still holds', () => {
  test.each([
    '.mstack/handoffs/shop/short-head.md',
    '.mstack/handoffs/shop/angle-brackets.md',
    '.mstack/handoffs/shop/handoff-file.md',
    '.gstack/projects/shop/checkpoints/checkpoint.md',
    'code/plain/HANDOFF.md',
    'code/gsd/.planning/HANDOFF.json',
    'code/gsd-notes/.planning/.continue-here.md',
  ])('on %s', async (name) => {
    await unpack('28a77e3');
    const stateNow = async () => (await report(join(machine.home, name))).row.state;
    expect(await stateNow()).toBe('done');
    rmSync(join(machine.data, 'checkpoints.db'));
    expect(await stateNow()).not.toBe('done');
  });
});
