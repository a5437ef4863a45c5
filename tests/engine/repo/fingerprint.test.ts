import { execFileSync } from 'node:child_process';
import { chmodSync, mkdirSync, symlinkSync, truncateSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { beforeEach, describe, expect, test } from 'vitest';
import { Desk } from '../../../electron/engine/desk/desk';
import { FingerprintHash } from '../../../electron/engine/repo/fingerprint';
import { cli } from '../../helpers/cli';
import { keepToSha1, world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

const ours = async ({ path }) => (await (await new Desk().checker.reader(path)).fingerprint())?.value;

describe('golden values', () => {
  beforeEach(keepToSha1);

  test.each([
    ['a clean tree', 'e3b0c44298fc1c14', () => {}],
    ['an edit', '05e249da024dbe56', (repo) => repo.write({ 'a.txt': 'one\ntwo\n' })],
    ['an untracked file', '1e4cb369b47aa83e', (repo) => repo.write({ 'n.txt': 'new\n' })],
    ['a staged file', 'aad6c449221f6ee2', (repo) => repo.write({ 'n.txt': 'new\n' }).git('add', 'n.txt')],
    ['a deletion', '560902c1b77e5c57', (repo) => repo.remove('a.txt')],
    [
      'Latin-1 bytes',
      'ac45d88ec8ba047e',
      (repo) => repo.write({ 'a.txt': Buffer.from('636166e90a', 'hex') }),
    ],
    ['names in UTF-16 order', 'cf1c26cdb187b8ea', (repo) => repo.write({ 'Ａ.txt': 'x', '😀.txt': 'y' })],
    [
      'a dangling link and a nested repo',
      'd89bdebc4d5100cf',
      (repo) => [symlinkSync('nowhere', repo.file('gone')), repo.git('init', '-q', 'sub')],
    ],
    [
      'an edit and a file in a new folder',
      'cf23a2cf357d3a02',
      (repo) => repo.write({ 'a.txt': 'one\ntwo\n', 'd/n.txt': 'new\n' }),
    ],
  ])('%s', async (_, expected, change) => {
    const repo = world.repo();
    change(repo);
    expect(await cli.run('fingerprint', repo.path)).toMatchObject({ code: 0, out: `${expected}\n` });
  });
});

test('a file named HEAD is no trouble, nor a tag of that name', async () => {
  const repo = world.repo().write({ HEAD: 'x' });
  const expected = repo.fingerprint();
  const file = world.handoff(repo);
  repo.git('update-ref', 'refs/tags/HEAD', 'HEAD');
  expect(await ours(repo)).toBe(expected);
  expect((await cli.check(file)).drift.verdict).toBe('in-sync');
});

test.runIf(isPosix)('a link to a FIFO, and a file of 2 GiB, count as unreadable', async () => {
  const [special, dangling] = [world.repo('special').write({ big: '' }), world.repo('dangling')];
  execFileSync('mkfifo', [world.path('fifo')]);
  symlinkSync(world.path('fifo'), special.file('link'));
  truncateSync(special.file('big'), 2 ** 31);
  for (const name of ['link', 'big']) symlinkSync('nowhere', dangling.file(name));
  expect(await ours(special)).toBe(dangling.fingerprint());
});

test("the user's own diff config counts, an external diff too", async () => {
  const repo = world.repo('shop', { 'a.txt': 'one\n', 'touched.txt': 'same\n' }).write({ 'a.txt': 'two\n' });
  const values = new Set([await ours(repo)]);
  const settings = [
    ['diff.noprefix', 'true'],
    ['color.ui', 'always'],
    ...(isPosix ? [['diff.external', world.script('diff.sh', 'echo "$1"')]] : []),
  ];
  for (const [key, value] of settings) {
    repo.git('config', '--global', key, value);
    utimesSync(repo.file('touched.txt'), values.size, values.size);
    const fingerprint = await ours(repo);
    expect(fingerprint).toBe(repo.fingerprint());
    values.add(fingerprint);
  }
  expect(values.size).toBe(settings.length + 1);
});

test("a hook's GIT_DIR and the like are ignored", () => {
  const [repo, other] = [world.repo().write({ 'n.txt': 'new\n' }), world.repo('other', { 'z.txt': 'z' })];
  const env = {
    GIT_DIR: other.file('.git'),
    GIT_WORK_TREE: other.path,
    GIT_INDEX_FILE: other.file('.git/index'),
  };
  expect(world.run(['fingerprint', repo.path], { env }).out).toBe('1e4cb369b47aa83e\n');
});

test('shorter abbreviations are derived wherever the stream is cut', () => {
  const repo = world
    .repo('shop', { 'a.txt': 'one\n', 'b.bin': '\0\x01' })
    .write({ 'a.txt': 'index 123456789..123456789\n', 'b.bin': '\0\x02' });
  const at = (length) => [repo.git('config', 'core.abbrev', `${length}`), repo.fingerprint()][1];
  const expected = [at(7), at(8), at(9)];
  const patch = repo.bytes(['diff', '--binary', 'HEAD']);
  for (let size = 1; size < 200; size++) {
    const hash = new FingerprintHash();
    for (let start = 0; start < patch.length; start += size)
      hash.addPatch(patch.subarray(start, start + size));
    expect(hash.finish().sort()).toEqual(expected.toSorted());
  }
});

test.runIf(isPosix)('equals the plain definition after random git operations', async () => {
  const name = fc.constantFrom('a.txt', 'b c.txt', 'd/e.txt', '-x', 'é😀', 'Z', 'HEAD', 'x.log', 'new\nline');
  const operations = {
    write: (repo, path, bytes) => repo.write({ [path]: Buffer.from(bytes) }),
    text: (repo, path, bytes) => repo.write({ [path]: bytes.join('\n') }),
    remove: (repo, path) => repo.remove(path),
    add: (repo, path) => repo.git('add', '--', path),
    intend: (repo, path) => repo.git('add', '-N', '--', path),
    untrack: (repo, path) => repo.git('rm', '--cached', '--', path),
    move: (repo, path) => repo.git('mv', '--', path, `${path}2`),
    chmod: (repo, path) => chmodSync(repo.file(path), 0o755),
    touch: (repo, path) => utimesSync(repo.file(path), 5, 5),
    link: (repo, path) => symlinkSync('a.txt', repo.file(`${path}.link`)),
    folder: (repo, path) => mkdirSync(repo.file(`${path}.d`)),
    ignore: (repo) => repo.write({ '.gitignore': '*.log\n' }),
    commit: (repo) => repo.commit('work'),
    stash: (repo) => repo.git('stash', '-u'),
    reset: (repo) => repo.git('reset', 'HEAD~1', '--'),
  };
  const step = fc.tuple(
    fc.constantFrom('write', 'text', ...Object.keys(operations)),
    name,
    fc.uint8Array({ maxLength: 40 }),
  );
  const seen = new Set();
  let run = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      const repo = world.repo(`run${run++}`, { 'a.txt': 'one\n', Z: '\0', 'd/e.txt': 'e\n' });
      for (const [operation, path, bytes] of steps) {
        try {
          operations[operation](repo, path, bytes);
        } catch {
          continue; // It did not apply to the tree as it stood.
        }
        const value = await ours(repo);
        expect(value).toBe(repo.fingerprint());
        seen.add(value);
      }
    }),
    { seed: 20261225, numRuns: 20 },
  );
  expect(seen.size).toBeGreaterThan(40);
});
