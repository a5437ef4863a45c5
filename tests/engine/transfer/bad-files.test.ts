import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { cloneIn, contentsOf } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carriedTask, carry, importTask, membersOf, pack, rewrite, sha256 } from '../../helpers/transfer';

/** Each of `damages` is tried on a fresh copy of the file. */
async function expectRefused({ path, machine }, damages: [string | RegExp, () => unknown][]) {
  const [whole, before] = [readFileSync(path), contentsOf(machine.home)];
  for (const [cause, damage] of damages) {
    world.write(path, whole);
    await damage();
    await expect(importTask(path), String(damage)).rejects.toThrow(cause);
    expect(existsSync(world.path('back'))).toBe(false);
    expect(contentsOf(machine.home)).toEqual(before);
  }
}

const flipped = (bytes: Buffer, at: number) => Buffer.from(bytes).fill(bytes.at(at) ^ 1, at, at + 1);
const fileNamed = (manifest, name) => manifest.work.files.find(({ path }) => path === name);

test('a file that was cut anywhere is refused', async () => {
  const task = await carriedTask();
  const { length } = readFileSync(task.path);
  const cuts = [2, 11, length >> 1, length - 9, length - 1];
  await expectRefused(
    task,
    cuts.map((at) => ['truncated or was modified', () => truncateSync(task.path, at)]),
  );
});

test('a file with one bit changed is refused', async () => {
  const task = await carriedTask();
  const bytes = readFileSync(task.path);
  await expectRefused(
    task,
    [20, bytes.length >> 1, bytes.length - 6].map((at) => [
      'truncated or was modified',
      () => world.write(task.path, flipped(bytes, at)),
    ]),
  );
});

test('a file that was packed again with any member changed or missing is refused', async () => {
  const task = await carriedTask();
  const members = await membersOf(task.path);
  await expectRefused(
    task,
    [...members].flatMap(([name, bytes]) => [
      ['truncated or was modified', () => pack(task.path, new Map(members).set(name, flipped(bytes, 0)))],
      ['cannot be imported', () => pack(task.path, new Map([...members].filter(([each]) => each !== name)))],
    ]),
  );
});

test('a member that does not belong is refused', async () => {
  const task = await carriedTask();
  const members = await membersOf(task.path);
  const headers = [
    { name: '../escape', size: 0 },
    { name: 'task.json', size: 0 },
    { name: 'files/link', size: 0, type: 'symlink', linkname: '/etc' },
  ];
  await expectRefused(
    task,
    headers.map((header) => [
      `it has an unexpected entry, ${header.name}`,
      () => pack(task.path, members, [{ header }]),
    ]),
  );
});

test('commits that git does not accept are refused, though the checksums hold', async () => {
  const task = await carriedTask();
  await expectRefused(task, [
    [
      'git refuses the commits in the file',
      () =>
        rewrite(task.path, (manifest, members) => {
          const bundle = flipped(members.get('commits.bundle'), members.get('commits.bundle').length - 30);
          members.set('commits.bundle', bundle);
          manifest.bundle.hash = sha256(bundle);
        }),
    ],
    ['Nothing was made', () => rewrite(task.path, (manifest) => (manifest.commit = 'f'.repeat(40)))],
  ]);
});

test('a file of another kind or a newer version says so', async () => {
  const task = await carriedTask();
  await expectRefused(task, [
    ['it is empty', () => world.write(task.path, '')],
    ['it is not an exported task', () => world.write(task.path, '# Handoff')],
    ['it is not an exported task', () => pack(task.path, new Map([['notes.txt', Buffer.from('x')]]))],
    ['from a newer Handoff Desk', () => rewrite(task.path, (manifest) => (manifest.version = 3))],
  ]);
});

test('a file past the size is refused, packed or unpacked', async () => {
  const task = await carriedTask();
  const zeros = gzipSync(Buffer.alloc(1 << 20));
  await expectRefused(task, [
    ['larger than 256 MiB', () => truncateSync(task.path, 257 << 20)],
    ['larger than 256 MiB', () => world.write(task.path, Buffer.concat(Array(257).fill(zeros)))],
  ]);
});

test('a path that leaves the folder is refused, wherever the file names one', async () => {
  const task = await carriedTask();
  const paths = [
    '../escape',
    'a/../../escape',
    world.path('escape'),
    '.git/config',
    'a/.GIT/x',
    '.git./x',
    'git~1/x',
  ];
  const changes = [
    (manifest, path) => (fileNamed(manifest, 'a.txt').path = path),
    (manifest, path) => (fileNamed(manifest, 'old.txt').path = path),
    (manifest, path) => (manifest.handoff.path = manifest.handoff.files[0].path = path),
    (manifest, path) => (manifest.subfolder = path),
  ];
  await expectRefused(
    task,
    paths.flatMap((path) =>
      changes.map((change) => [
        /does not stay inside the folder|leads into \.git/,
        () => rewrite(task.path, (manifest) => change(manifest, path)),
      ]),
    ),
  );
  expect(existsSync(world.path('escape'))).toBe(false);
});

test('a path through a link is refused, whether that is committed or not', async () => {
  const origin = world.repo('origin');
  const repo = cloneIn(world, origin);
  const outside = world.path('outside');
  mkdirSync(outside);
  world.write('outside/kept', 'kept');
  symlinkSync(outside, repo.file('committed'));
  repo.commit('Link');
  symlinkSync(outside, repo.file('loose'));
  repo.write({ 'new.txt': 'new\n' }).remove('a.txt');
  const task = await carry(world.handoff(repo), origin);
  const move = (from, to) => () => rewrite(task.path, (manifest) => (fileNamed(manifest, from).path = to));
  await expectRefused(task, [
    ['leads through a link', move('new.txt', 'loose/new.txt')],
    ['leads through a link', move('new.txt', 'committed/new.txt')],
    ['leads through a link', move('a.txt', 'committed/kept')],
  ]);
  expect(readdirSync(outside)).toEqual(['kept']);
});

test('a commit that holds a .git folder is refused', async () => {
  const origin = world.repo('origin');
  const repo = cloneIn(world, origin);
  const treeOf = (entry) => repo.bytes(['mktree'], {}, `${entry}\n`).toString().trim();
  const inner = treeOf(`100644 blob ${repo.git('rev-parse', 'HEAD:a.txt')}\tplanted`);
  const commit = repo.git('commit-tree', '-p', 'HEAD', '-m', 'Odd', treeOf(`040000 tree ${inner}\t.git`));
  repo.git('update-ref', 'HEAD', commit);
  repo.remove('a.txt');
  const task = await carry(world.handoff(repo), origin);
  await expectRefused(task, [
    [
      'git refuses the commits',
      () =>
        rewrite(
          task.path,
          ({ work }) => (work.files = work.files.filter(({ path }) => path !== '.git/planted')),
        ),
    ],
  ]);
});
