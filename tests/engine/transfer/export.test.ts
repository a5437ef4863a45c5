import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ask } from '../../helpers/desk';
import { cloneIn, unpushedTask } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { exportTask, membersOf } from '../../helpers/transfer';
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
