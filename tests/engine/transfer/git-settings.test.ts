import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { ask } from '../../helpers/desk';
import { wouldCommit } from '../../helpers/disks';
import { cloneIn, filesOf, unpushedTask, watchGains } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carry, exportTask, importTask, restore, secondMachine } from '../../helpers/transfer';
import { isPosix } from '../../helpers/world';

const IN_SYNC = /: In sync\.$/;
const BINARY = Buffer.of(0x89, 0, 13, 10, 10);

const ODD_SETTINGS = `
[core]
  ignoreStat = true
  safecrlf = true
  autocrlf = input
  splitIndex = true
  untrackedCache = true
  logAllRefUpdates = false
  abbrev = 20
  quotePath = true
  bigFileThreshold = 1
[index]
  version = 4
[checkout]
  workers = 4
  thresholdForParallelism = 1
[diff]
  noprefix = true
  mnemonicPrefix = true
  renames = copies
  context = 0
  suppressBlankEmpty = true
  relative = true
[color]
  ui = always
[log]
  showRoot = false
  follow = true
[format]
  pretty = fuller
[pack]
  packSizeLimit = 1m
  indexVersion = 1
[fastimport]
  unpackLimit = 0
[safe]
  bareRepository = explicit
[worktree]
  guessRemote = true
  useRelativePaths = true
[branch]
  autoSetupMerge = always
[init]
  defaultObjectFormat = sha256
  defaultRefFormat = reftable
`;

test.runIf(isPosix)(
  "no setting of the user's breaks a restore, a patch, an export or an import",
  async () => {
    const { origin, repo } = unpushedTask(world);
    repo.write({ 'dos.txt': 'new\r\n' }).git('add', 'dos.txt');
    const [files, commit] = [filesOf(repo.path), wouldCommit(repo)];
    const pristine = cloneIn(world, repo, 'pristine');
    world.write('home/.gitconfig', ODD_SETTINGS);
    const file = world.handoff(repo, { title: 'Odd' });
    expect((await cli.run('check', file)).code).toBe(0);
    await cli.run('rescue', file, '--patch', 'work.patch');
    const { path } = await exportTask(file);
    const restored = await restore(file);
    expect(restored.message).toMatch(IN_SYNC);
    expect(filesOf(restored.back.path)).toEqual(files);

    const machine = secondMachine();
    cloneIn(machine, origin);
    machine.write('home/.gitconfig', ODD_SETTINGS);
    const imported = await importTask(path, { folder: machine.path('back') });
    expect(imported.message).toMatch(IN_SYNC);
    expect(filesOf(imported.back.path)).toEqual(files);

    world.write('home/.gitconfig', '');
    pristine.git('apply', '--index', world.path('work.patch'));
    const named = (listing: string) =>
      listing
        .trim()
        .split('\n')
        .filter((line) => !line.endsWith('dos.txt'));
    expect(named(pristine.git('ls-files', '--stage'))).toEqual(named(commit));
  },
);

test("an import stages the work that this clone's rules would hide", async () => {
  const origin = world.repo('origin', { 'a.txt': 'a\n', 'b.txt': 'b\n' });
  const repo = cloneIn(world, origin).write({
    'a.txt': 'a\r\n',
    'b.txt': 'b\nmore\n',
    'n.local': 'n\n',
    'n.txt': 'n\n',
  });
  const { path, clone, machine } = await carry(world.handoff(repo), origin);
  clone.git('config', 'core.autocrlf', 'true');
  machine.write('home/.config/git/ignore', '*.local\n');
  const { back, message } = await importTask(path);
  expect(back.git('status', '--porcelain')).toBe('M  a.txt\n M b.txt\nA  n.local\n?? n.txt');
  expect(wouldCommit(back)).toBe(wouldCommit(repo));
  expect(message).toMatch(IN_SYNC);
});

test('an import shows its edits outside a sparse checkout', async () => {
  const origin = world.repo('origin', { 'web/a.txt': 'a\n', 'api/b.txt': 'b\n', 'api/c.txt': 'c\n' });
  const repo = cloneIn(world, origin).write({ 'api/b.txt': 'b\nmore\n' });
  repo.remove('api/c.txt');
  const { path, clone } = await carry(world.handoff(repo), origin);
  clone.git('sparse-checkout', 'init', '--cone');
  clone.git('sparse-checkout', 'set', 'web');
  const { back, message } = await importTask(path);
  expect(back.git('diff', '--name-status', 'HEAD')).toBe('M\tapi/b.txt\nD\tapi/c.txt');
  expect(message).toMatch(IN_SYNC);
});

describe.each([
  ['sha256', 'sha1'],
  ['sha1', 'sha256'],
])('a %s repo, where git makes %s ones', (format, other) => {
  const made = (files, name = 'shop', own = format) => world.repo(name, files, `--object-format=${own}`);

  test.each([
    ['with a commit', { 'a.txt': 'one\n' }],
    ['without one', null],
  ])('takes its rescue patch %s', async (_, files) => {
    const repo = made(files).write({ 'logo.png': BINARY });
    const env = { GIT_DEFAULT_HASH: other };
    world.turn(repo, () => {});
    const [{ id }] = JSON.parse(world.run(['history', '--json'], { cwd: repo.path }).out).checkpoints;
    repo.remove('logo.png');
    expect(world.run(['rescue', id, '--patch', 'work.patch'], { env }).code).toBe(0);
    repo.git('apply', world.path('work.patch'));
    expect(readFileSync(repo.file('logo.png'))).toEqual(BINARY);
  });

  test('is imported into its own kind, and refused by the other', async () => {
    const repo = made({ 'a.txt': 'one\n' }).write({ 'logo.png': BINARY });
    const { path } = await exportTask(world.handoff(repo));
    secondMachine();
    await expect(importTask(path, { repo: made(null, 'other', other).path })).rejects.toThrow(
      `which git cannot mix. Name a clone of shop, or a repo made with git init --object-format=${format}`,
    );
    expect((await importTask(path, { repo: made(null, 'own').path })).message).toMatch(IN_SYNC);
  });
});

describe.runIf(isPosix)("a filter that needs a key in the worktree's own git folder", () => {
  function encrypt(repo, name: string, isRequired: boolean) {
    const filter = world.script('crypt', '[ -f "$(git rev-parse --git-dir)/key" ] && exec tr a-z n-za-m');
    repo.write({ '.git/key': '' });
    for (const step of ['clean', 'smudge']) repo.git('config', `filter.${name}.${step}`, filter);
    repo.git('config', `filter.${name}.required`, `${isRequired}`);
  }

  test.each([true, false])('has a restore undone, with required=%s', async (isRequired) => {
    const repo = world.repo();
    encrypt(repo, 'crypt', isRequired);
    repo.commit('Lock', { '.gitattributes': 'vault/* filter=crypt\n', 'vault/a "b".txt': 'plain\n' });
    world.write('home/.gitconfig', '[safe]\nbareRepository = explicit\n');
    await ask('places.trust', { repo: repo.path });
    const file = world.handoff(repo.write({ 'n.txt': 'new\n' }));
    const gains = watchGains(repo);
    await expect(restore(file)).rejects.toThrow('Nothing was made: git could not use the new worktree');
    expect(gains('')).toEqual([]);
    expect(existsSync(world.path('back'))).toBe(false);
  });

  test("has an import undone where it is git-crypt's, and may not be tried", async () => {
    const origin = world.repo('origin', { '.gitattributes': 'vault filter=git-crypt\n', vault: 'cynva\n' });
    const { path, clone } = await carry(world.handoff(cloneIn(world, origin)), origin);
    encrypt(clone, 'git-crypt', true);
    await expect(importTask(path)).rejects.toThrow('the filter git-crypt');
    expect(existsSync(world.path('back'))).toBe(false);
  });
});
