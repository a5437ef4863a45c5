import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ask, report } from '../../helpers/desk';
import { cloneIn, unpushedTask } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { exportTask, membersOf } from '../../helpers/transfer';
import { BASE, wipeTree, WORK } from '../../helpers/work';
import { FAKE_TOKEN, imprint, isPosix } from '../../helpers/world';

test('says what goes in', async () => {
  const { contents } = await exportTask(unpushedTask(world).file);
  expect(contents).toMatchObject({ commits: [{ subject: 'Add the lamp' }], secrets: null, isWhole: true });
  expect(Object.fromEntries(contents.files.map(({ path, note }) => [path, note]))).toEqual({
    'a.txt': '8 bytes',
    'art/lamp.png': '5 bytes',
    'logo.png': 'Symlink',
    'old.txt': 'Deleted',
  });
});

test('only reads the repo', async () => {
  const { repo, file } = unpushedTask(world);
  const before = imprint(repo.path);
  await exportTask(file);
  expect(imprint(repo.path)).toEqual(before);
});

test.runIf(isPosix)('is owner-only', async () => {
  const { path } = await exportTask(world.dirty().file);
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('opens with tar and git alone', async () => {
  const { origin, repo, file } = unpushedTask(world);
  const { path } = await exportTask(file);
  mkdirSync(world.path('out'));
  execFileSync('tar', ['-xzf', path], { cwd: world.path('out') });
  const clone = cloneIn(world, origin, 'other');
  clone.git('fetch', '-q', world.path('out/commits.bundle'), 'lamp');
  expect(clone.git('rev-parse', 'FETCH_HEAD')).toBe(repo.head());
});

test('holds no commit that a remote has', async () => {
  const { repo, file } = unpushedTask(world);
  repo.git('push', '-q', 'origin', 'lamp');
  expect((await membersOf((await exportTask(file)).path)).has('commits.bundle')).toBe(false);
});

test("leaves out the password in a remote's address", async () => {
  const { repo, file } = unpushedTask(world);
  repo.git('remote', 'set-url', 'origin', 'https://me:hunter2@example.com/shop.git');
  const text = gunzipSync(readFileSync((await exportTask(file)).path)).toString();
  expect(text).toContain('https://example.com/shop.git');
  expect(text).not.toContain('hunter2');
});

test('keeps the user of an SSH address, without which it could not be cloned', async () => {
  const { repo, file } = unpushedTask(world);
  repo.git('remote', 'set-url', 'origin', 'ssh://git@example.com:22/shop.git');
  repo.git('remote', 'add', 'other', 'ssh://me:hunter2@example.com/shop.git');
  const { repo: sent } = JSON.parse(
    (await membersOf((await exportTask(file)).path)).get('task.json').toString(),
  );
  expect(sent.remotes).toEqual(['ssh://git@example.com:22/shop.git', 'ssh://example.com/shop.git']);
});

describe('counts as later work', () => {
  async function after(change) {
    const repo = world.repo().write({ 'a.txt': 'edited\n', 'scratch.txt': 'try\n', 'work.txt': WORK });
    const target = world.handoff(repo);
    await report(target);
    await change(repo, target);
    const { laterWork, files } = await ask('export.contents', { target, withLaterWork: true });
    return [laterWork, files.map(({ path }) => path).join()];
  }

  test.each([
    ['a deleted file', (repo) => repo.remove('scratch.txt'), 'a.txt,work.txt'],
    ['a reverted edit', (repo) => repo.git('checkout', 'a.txt'), 'scratch.txt,work.txt'],
  ])('%s, once its loss is dismissed', async (_, change, files) => {
    const dismissed = (repo, target) => (
      change(repo),
      ask('handoff.dismissLoss', { target, isDismissed: true })
    );
    expect(await after(dismissed)).toEqual(['1 uncommitted file', files]);
  });

  test('a file that goes as the work advances', async () => {
    const advance = (repo) => repo.write({ 'work.txt': WORK + BASE }).remove('scratch.txt');
    expect(await after(advance)).toEqual(['2 uncommitted files', 'a.txt,work.txt']);
  });

  test.runIf(isPosix)('a new mode', async () => {
    expect((await after((repo) => chmodSync(repo.file('work.txt'), 0o755)))[0]).toBe('1 uncommitted file');
  });

  test.each([
    ['committed', (repo) => repo.commit('All'), '1 commit'],
    ['stashed', (repo) => repo.git('stash', '-qu'), null],
    ['lost', wipeTree, null],
  ])('no file that is %s', async (_, change, laterWork) => {
    expect((await after(change))[0]).toBe(laterWork);
  });
});

test('never overwrites', async () => {
  const path = world.write('lamp.handoff-task', 'mine');
  await expect(exportTask(world.dirty().file)).rejects.toThrow('it already exists');
  expect(readFileSync(path, 'utf8')).toBe('mine');
});

test('warns of a file that lands in a checkout', async () => {
  const { saved } = await exportTask(world.dirty().file, 'repos/shop/lamp');
  expect(saved.warnings).toEqual([expect.stringContaining('could be committed')]);
});

test('says that what its commits keep in Git LFS stays behind', async () => {
  const repo = world.repo();
  repo.commit('Add a film', {
    'film.mp4': `version https://git-lfs.github.com/spec/v1\noid sha256:${'a'.repeat(64)}\nsize 9\n`,
  });
  expect((await exportTask(world.handoff(repo))).contents).toMatchObject({
    isWhole: false,
    warnings: [expect.stringContaining('only their pointers are included')],
  });
});

describe('warns of a secret, without showing it, in', () => {
  test.each([
    ['an uncommitted file', 'config.ts', (repo) => repo.write({ 'config.ts': `token = "${FAKE_TOKEN}"` })],
    ['a file with a telling name', '.env.local', (repo) => repo.write({ '.env.local': 'A=1' })],
    [
      'a commit, though a later one removed it',
      'commit ',
      (repo) => [repo.commit('Add', { k: FAKE_TOKEN }), repo.commit('Remove', { k: '' })],
    ],
    ["a commit's message", 'commit ', (repo) => repo.commit(`Use ${FAKE_TOKEN}`)],
    ['the handoff', 'the handoff', () => {}, { gotcha: `Log in with ${FAKE_TOKEN}` }],
  ])('%s', async (_, place, change, story = {}) => {
    const repo = world.repo();
    change(repo);
    const { contents } = await exportTask(world.handoff(repo, story));
    expect(contents.secrets).toContain(`a secret in ${place}`);
    expect(JSON.stringify(contents)).not.toContain(FAKE_TOKEN);
  });

  test('an answer', async () => {
    const { file } = world.dirty('shop', { question: 'Which token?' });
    await ask('handoff.answer', { target: file, question: 1, text: FAKE_TOKEN });
    expect((await exportTask(file)).contents.secrets).toContain('a secret in your answers');
  });
});
