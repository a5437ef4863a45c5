import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findProgram } from '../../electron/common/programs';
import { world } from '../helpers/setup';
import { checkpointsOf, event, openStore } from '../helpers/snapshots';
import { sha256 } from '../helpers/transfer';
import { canMount, CLI, isPosix } from '../helpers/world';

// Real hooks that are slow, killed, raced or out of room lose nothing that was saved.

const inputFor = (repo) => JSON.stringify({ hook_event_name: 'Stop', cwd: repo.path });

function startHook(repo, env = {}) {
  const child = spawn(process.execPath, [CLI, 'hook', 'claude'], {
    env: { ...world.env, HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000', ...env },
  });
  child.stdin.end(inputFor(repo));
  return { child, ended: once(child, 'close') };
}

const noise = (count, bytes) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`f${index}`, randomBytes(bytes)]));

function expectWhole(checkpoint, files) {
  const { contents } = openStore();
  const kept = Object.fromEntries(
    checkpoint.files.map((file) => [file.path, sha256(contents.of(file).bytes)]),
  );
  expect(kept).toEqual(
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)])),
  );
}

/** Its note is the last thing that it removes. */
const finished = (repo) =>
  expect
    .poll(() => checkpointsOf(repo).at(-1)?.omitted === 0 && !openStore().note(`finishing ${repo.path}`))
    .toBe(true);

test.runIf(isPosix)(
  'on a machine too slow for the hook, a detached process takes the checkpoint',
  async () => {
    const files = noise(3, 100);
    const repo = world.repo().write(files);
    const go = world.path('go');
    world.script('bin/git', `while [ ! -e '${go}' ]; do sleep 0.05; done; exec '${findProgram('git')}' "$@"`);
    const env = { PATH: `${world.path('bin')}:${world.env.PATH}`, HANDOFF_DESK_HOOK_TIMEOUT_MS: '500' };
    for (let hooks = 0; hooks < 2; hooks++) expect(await startHook(repo, env).ended).toEqual([0, null]);
    expect(checkpointsOf(repo)).toEqual([]);

    // The second one has handed its event to the first.
    await expect
      .poll(() => openStore().note(`finishing ${repo.path}`)?.due)
      .toMatchObject({ cause: 'turn-end' });
    world.write(go, '');
    await finished(repo);
    expect(checkpointsOf(repo)).toHaveLength(1);
    expectWhole(checkpointsOf(repo)[0], files);
  },
);

test('a kill in the middle of a write leaves what was saved, and the next hook saves the rest', async () => {
  const [first, second] = [noise(2, 100), noise(30, 1 << 20)];
  const repo = world.repo().write(first);
  await event('Stop', repo);
  const { child, ended } = startHook(repo.write(second));
  const journal = join(world.data, 'checkpoints.db-journal');
  await expect.poll(() => existsSync(journal), { interval: 1 }).toBe(true);
  child.kill('SIGKILL');
  await ended;

  expectWhole(checkpointsOf(repo)[0], first);
  await event('Stop', repo);
  expect(checkpointsOf(repo)).toHaveLength(2);
  expectWhole(checkpointsOf(repo)[1], second);
});

test('hooks that race on a new store add one checkpoint for each tree', async () => {
  const trees = ['one', 'two'].map((name) => {
    const files = noise(20, 5000);
    return { files, repo: world.repo(name).write(files) };
  });
  await Promise.all([...trees, ...trees, ...trees].map(({ repo }) => startHook(repo).ended));
  for (const { repo, files } of trees) {
    expect(checkpointsOf(repo)).toHaveLength(1);
    expectWhole(checkpointsOf(repo)[0], files);
  }
});

test.runIf(canMount())(
  'on a full disk, what was saved can be rescued, status says why no more is, and it goes on once there is room',
  () => {
    const repo = world.repo().write({ 'first.txt': 'first\n' });
    mkdirSync(world.data, { recursive: true });
    const script = `
    mount -t tmpfs -o size=600k none "$HANDOFF_DESK_HOME"
    hd() { '${process.execPath}' '${CLI}' "$@"; }
    hook() { echo '${inputFor(repo)}' | hd hook claude; }
    hook; id=$(hd history | head -c 16)
    cat /dev/zero > "$HANDOFF_DESK_HOME/filler"
    echo second > second.txt; hook
    hd status; hd rescue "$id" --to '${world.path('out')}'
    rm "$HANDOFF_DESK_HOME/filler"; hook; echo "then: $(hd history | head -n 1)"`;
    const { stdout } = spawnSync('unshare', ['-rm', 'sh', '-c', script], {
      cwd: repo.path,
      env: world.env,
      encoding: 'utf8',
    });
    expect(stdout).toMatch(/Checkpoints are not being saved: the disk is full\.[^]*then: .*2 files/);
    expect(readFileSync(world.path('out/first.txt'), 'utf8')).toBe('first\n');
  },
);
