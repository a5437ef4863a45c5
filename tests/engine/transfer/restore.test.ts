import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stateOf, writeMstack } from '../../../build/scenario/mstack';
import { Repo } from '../../../build/scenario/repo';
import { ask, openRows, report, startedEngine } from '../../helpers/desk';
import { takesAnyName } from '../../helpers/disks';
import { contentsOf, filesOf, unpushedTask, watchGains } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { snapshots } from '../../helpers/snapshots';
import { inWorktree, squash } from '../../helpers/tasks';
import { expectInOrder } from '../../helpers/text';
import { restore } from '../../helpers/transfer';
import { paused } from '../../helpers/work';

test('the new worktree has the recorded files and fingerprint', async () => {
  const { repo, file } = unpushedTask(world);
  const { back, message } = await restore(file);
  expect(filesOf(back.path)).toEqual(filesOf(repo.path));
  expect(back.fingerprint()).toBe(repo.fingerprint());
  expect(message).toMatch(/: In sync\.$/);
});

test('an ignored file does not come along, and that is said', async () => {
  const { back, warned } = await restore(unpushedTask(world).file);
  expect(existsSync(back.file('.env'))).toBe(false);
  expect(warned).toContain('Ignored files, such as .env and dependencies, are not included.');
});

test('the repo gains one branch and one worktree, and all else stays byte for byte', async () => {
  const { repo, file } = unpushedTask(world);
  repo.worktree(world.path('other'), 'other');
  const gains = watchGains(repo);
  await restore(file);
  expect(gains('lamp-restored').filter((path) => !path.startsWith('.git/worktrees/back'))).toEqual([
    'refs/heads/lamp-restored',
  ]);
  expect(repo.git('fsck', '--no-dangling')).toBe('');
});

test('any uncommitted state comes back with its fingerprint', async () => {
  const operations = {
    write: (repo, path, bytes) => repo.write({ [path]: Buffer.from(bytes) }),
    remove: (repo, path) => repo.remove(path),
    stage: (repo) => repo.git('add', '-A'),
    intend: (repo) => repo.git('add', '-N', '.'),
    untrack: (repo, path) => repo.git('rm', '-r', '--cached', '--', path),
    move: (repo, path) => repo.git('mv', '--', path, `${path}2`),
    chmod: (repo, path) => chmodSync(repo.file(path), 0o755),
    toLink: (repo, path) => [repo.remove(path), symlinkSync('a.txt', repo.file(path))],
    toFolder: (repo, path) => [repo.remove(path), repo.write({ [`${path}/in`]: 'in\n' })],
    toFile: (repo, path) => [repo.remove(path), repo.write({ [path]: 'file\n' })],
  };
  const step = fc.tuple(
    fc.constantFrom('write', ...Object.keys(operations)),
    fc.constantFrom('b.txt', 'd', 'd/e.txt', 'link', 'new/-é "x".bin'),
    fc.uint8Array({ maxLength: 20 }),
  );
  let run = 0;
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 9 }), async (steps) => {
    const repo = world.repo(`run${run++}`, null).write({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'd/e.txt': 'e\n' });
    symlinkSync('gone', repo.file('link'));
    repo.commit('Start');
    for (const [operation, path, bytes] of steps) {
      try {
        operations[operation](repo, path, bytes);
      } catch {
        // It did not apply to the tree as it stood.
      }
    }
    const { back } = await restore(world.handoff(repo), { folder: world.path(`back${run}`) });
    expect(back.fingerprint()).toBe(repo.fingerprint());
  });
  await fc.assert(property, { seed: 20261229, numRuns: Number(process.env.RESTORE_RUNS ?? 10) });
});

test('a name that is not UTF-8 comes back exact', async ({ skip }) => {
  skip(!takesAnyName());
  const repo = world.repo();
  const named = (root) => Buffer.concat([Buffer.from(`${root}/caf`), Buffer.of(0xe9)]);
  writeFileSync(named(repo.path), 'latin\n');
  const { back } = await restore(world.handoff(repo));
  expect(readFileSync(named(back.path), 'utf8')).toBe('latin\n');
});

test('a handoff that was written in a subfolder is in sync in that of the new worktree', async () => {
  const repo = world.repo('shop', { 'web/a.txt': 'one\n' }).write({ 'web/new.txt': 'new\n' });
  const file = writeMstack(world.home, stateOf(new Repo(repo.file('web'), world.env)));
  expect((await restore(file)).message).toMatch(/: In sync\.$/);
});

test('lost work comes back, and is no longer lost', async () => {
  const { repo, file, wipe, now } = await paused();
  const recorded = repo.fingerprint();
  wipe();
  const { back } = await restore(file);
  expect(back.fingerprint()).toBe(recorded);
  expect(await now()).toMatchObject({ row: { isLost: false }, drift: { verdict: 'in-sync' } });
});

test('with snapshots turned off, work that is still there comes along', async () => {
  world.turnSnapshotsOff();
  const { repo, file } = world.dirty();
  expect((await restore(file)).back.fingerprint()).toBe(repo.fingerprint());
  expect(snapshots().flatMap(({ files }) => files.filter(({ isKept }) => isKept))).toEqual([]);
});

test('a dry run makes nothing', async () => {
  const { repo, file } = world.dirty();
  const before = contentsOf(repo.path);
  const { back, facts } = await restore(file, { isDryRun: true });
  expect(facts.Uncommitted).toBe('2 files');
  expect(existsSync(back.path)).toBe(false);
  expect(contentsOf(repo.path)).toEqual(before);
});

describe('what cannot come along is said', () => {
  test('work that changed before we saw it, which a restore would leave behind', async () => {
    const { repo, file } = world.dirty();
    repo.write({ 'a.txt': 'other\n' });
    await expect(restore(file)).rejects.toThrow('there is no checkpoint of how the handoff left them');
  });

  test('work that went with its worktree before we saw it', async () => {
    const { repo, own, file } = inWorktree({ dirty: { 'new.txt': 'new\n' } });
    repo.git('worktree', 'remove', '--force', own.path);
    expect(await restore(file)).toMatchObject({
      isWhole: false,
      message: expect.stringMatching(/: Drifted\.$/),
      warned: expect.stringContaining('This handoff has no checkpoint'),
    });
  });

  test('work that came after the handoff', async () => {
    const { repo, file } = await paused();
    repo.commit('Later', { 'later.txt': 'later\n' });
    expect((await restore(file)).warned).toContain('(1 new commit). Those changes are not included.');
  });

  test('a nested repo', async () => {
    const repo = world.repo();
    world.repo(repo.file('inner'));
    expect(await restore(world.handoff(repo))).toMatchObject({
      isWhole: false,
      warned: expect.stringContaining('inner/ cannot be included'),
    });
  });

  test('submodules', async () => {
    const { warned } = await restore(world.handoff(world.withSubmodule()));
    expect(warned).toContain('git submodule update --init');
  });
});

describe('afterwards the handoff', () => {
  test('follows the new worktree, and its prompt leads there', async () => {
    const { repo, file } = unpushedTask(world);
    const { back } = await restore(file);
    repo.commit('Something else');
    const after = await report(file);
    expect(after).toMatchObject({ worktree: back.path, drift: { verdict: 'in-sync' } });
    expectInOrder(after.prompt, [back.path, 'lamp-restored']);
  });

  test('drifts with that worktree', async () => {
    const { file } = unpushedTask(world);
    (await restore(file)).back.commit('Go on');
    expect((await report(file)).drift).toMatchObject({ head: 'ahead', branch: 'same' });
  });

  test('is open again if it was done', async () => {
    const { file } = world.dirty();
    await ask('handoff.setState', { targets: [file], state: 'done' });
    await restore(file);
    expect(await openRows()).toHaveLength(1);
  });

  test('is back where it was once the worktree is given up unused', async () => {
    const { repo, file } = unpushedTask(world);
    repo.git('worktree', 'remove', '--force', (await restore(file)).back.path);
    expect(await report(file)).toMatchObject({ worktree: repo.path, drift: { verdict: 'in-sync' } });
  });

  test('looks finished once the new branch is merged', async () => {
    const { repo, file } = inWorktree();
    const { back } = await restore(file);
    back.commit('Finish', { 'end.txt': 'end\n' });
    squash(repo, 'lamp-restored');
    expect((await report(file)).mergedInto).toBe('main');
  });

  test('of a session is not resumed in its old folder', async () => {
    await restore(world.claude(world.codeRepo()).ask('Wire the lamp').hitUsageLimit().path);
    const { engine, checkedRow } = await startedEngine();
    const { id } = await checkedRow();
    await expect(engine.call('handoff.resumeSession', { id, isConfirmed: true })).rejects.toThrow(
      'old folder',
    );
  });

  test('can be restored once more', async () => {
    const { repo, file } = unpushedTask(world);
    rmSync((await restore(file)).back.path, { recursive: true });
    const { back, message } = await restore(file, { folder: world.path('again') });
    expect(back.fingerprint()).toBe(repo.fingerprint());
    expect(message).toMatch(/: In sync\.$/);
  });
});
