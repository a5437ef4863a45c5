import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createEngine } from '../../../electron/engine';
import { foldName, lengthProblem, nameProblem } from '../../../electron/engine/base/file-names';
import { rulesFrom } from '../../../electron/engine/transfer/checkout-rules';
import { withModesAndNames } from '../../../electron/engine/transfer/crossing';
import { canHoldBranch } from '../../../electron/engine/transfer/start';
import { gitdirRecord } from '../../../electron/engine/transfer/writer/worktree';
import { cli } from '../../helpers/cli';
import { ask, report } from '../../helpers/desk';
import { wouldCommit } from '../../helpers/disks';
import { cloneIn, contentsOf, filesOf, unpushedTask, watchGains } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import {
  carriedTask,
  carry,
  exportTask,
  importTask,
  restore,
  rewrite,
  secondMachine,
} from '../../helpers/transfer';
import { pretendToBe } from '../../helpers/systems';
import { wipeTree } from '../../helpers/work';
import { isPosix } from '../../helpers/world';

const IN_SYNC = /: In sync\.$/;
const BINARY = Buffer.of(0x89, 0, 13, 10, 10);
const SYSTEMS = {
  Linux: [],
  Windows: [
    'core.autocrlf=true',
    'core.safecrlf=true',
    'core.eol=crlf',
    'core.fileMode=false',
    'core.symlinks=false',
  ],
  'autocrlf=input': ['core.autocrlf=input'],
};

function cloneOn(system: string, machine, origin, name = 'shop') {
  const repo = cloneIn(machine, origin, name, '--no-checkout');
  for (const setting of SYSTEMS[system]) repo.git('config', ...setting.split('='));
  repo.git('reset', '-q', '--hard');
  return repo;
}

function mixedOrigin() {
  const texts = ['plain.txt', 'run.sh', 'tool', 'was-run', 'x.auto', 'x.text', 'x.bat', 'x.lf', 'x.raw'];
  const origin = world.repo('origin', null).write({
    ...Object.fromEntries(texts.map((name) => [name, 'one\n'])),
    'dos.txt': 'one\r\n',
    '.gitattributes': '*.auto text=auto\n*.text text\n*.bat eol=crlf\n*.lf text eol=lf\n*.raw -text\n',
  });
  for (const name of ['run.sh', 'was-run']) chmodSync(origin.file(name), 0o755);
  symlinkSync('plain.txt', origin.file('link'));
  origin.commit('Start');
  return origin;
}

/** Each file gains a line with the ending that it has, as in an editor. */
function workOn(system: string, repo) {
  for (const name of ['plain.txt', 'dos.txt', 'run.sh', 'x.auto', 'x.text', 'x.bat', 'x.lf', 'x.raw']) {
    const text = readFileSync(repo.file(name), 'utf8');
    repo.write({ [name]: text + text.replace('one', 'two') });
  }
  const end = system === 'Windows' ? '\r\n' : '\n';
  repo.write({ 'new.txt': `new${end}`, 'new.sh': `sh${end}`, 'new.png': BINARY, 'new.raw': 'raw\r\n' });
  repo.write({ 'mail/.gitattributes': `*.eml -text${end}`, 'mail/a.eml': 'a\r\n', 'mail/b.eml': 'b\n' });
  if (system === 'Windows') {
    repo.write({ link: 'x.auto' });
    for (const name of repo.git('ls-files', '-co').split('\n')) chmodSync(repo.file(name), 0o666);
    repo.git('update-index', '--add', '--chmod=+x', 'new.sh', 'tool');
    repo.git('update-index', '--chmod=-x', 'was-run');
  } else {
    repo.remove('link');
    for (const name of ['link', 'new-link']) symlinkSync('x.auto', repo.file(name));
    for (const name of ['new.sh', 'tool']) chmodSync(repo.file(name), 0o755);
    chmodSync(repo.file('was-run'), 0o644);
  }
  return repo;
}

const withoutModes = (files) => JSON.stringify(files, null, 1).replace(/"100\d{3} /g, '"');

describe.runIf(isPosix)('a task', () => {
  test.each([
    ['Windows', 'Linux'],
    ['Linux', 'Windows'],
    ['Windows', 'autocrlf=input'],
    ['Windows', 'Windows'],
  ])('from %s to %s arrives as a commit would have', async (from, to) => {
    const origin = mixedOrigin();
    const repo = workOn(from, cloneOn(from, world, origin));
    const { path } = await exportTask(world.handoff(repo));
    const machine = secondMachine();
    const clone = cloneOn(to, machine, origin);
    const { back, message } = await importTask(path, { repo: clone.path });
    expect(message).toMatch(IN_SYNC);

    repo.commit('All');
    const byGit = cloneOn(to, machine, repo, 'by-git');
    expect(wouldCommit(back).trim()).toBe(byGit.git('ls-files', '--stage'));
    const shown = to === 'Windows' ? withoutModes : (files) => files;
    expect(shown(filesOf(back.path))).toEqual(shown(filesOf(byGit.path)));
  });

  test('is restored byte for byte under the settings of Windows, with the modes that only its index has', async () => {
    const repo = workOn('Windows', cloneOn('Windows', world, mixedOrigin())).write({ 'agent.txt': 'lf\n' });
    repo.git('-c', 'core.safecrlf=false', 'add', 'agent.txt');
    const file = world.handoff(repo);
    const { back, message } = await restore(file);
    expect(message).toMatch(IN_SYNC);
    expect(back.fingerprint()).toBe(repo.fingerprint());
    expect(withoutModes(filesOf(back.path))).toBe(withoutModes(filesOf(repo.path)));
  });

  test('whose mode only the index has is followed into a commit, and missed when it goes', async () => {
    const repo = cloneOn('Windows', world, mixedOrigin());
    repo.git('update-index', '--chmod=+x', 'tool');
    const file = world.handoff(repo);
    await report(file);
    repo.git('commit', '-qm', 'Make it run');
    expect((await report(file)).work.fate).toBe('committed');

    repo.git('update-index', '--chmod=+x', 'plain.txt');
    const second = world.handoff(repo, { title: 'Second' });
    await report(second);
    wipeTree(repo);
    expect((await report(second)).work.fate).toBe('lost');
  });

  test('that an earlier release exported on Windows keeps the modes of its commit', async () => {
    const origin = mixedOrigin();
    const { path } = await carry(world.handoff(workOn('Windows', cloneOn('Windows', world, origin))), origin);
    await rewrite(path, (manifest) => {
      delete manifest.sender;
      for (const file of manifest.work.files) Object.assign(file, { gitMode: undefined, ending: undefined });
    });
    const { back } = await importTask(path);
    expect(statSync(back.file('run.sh')).mode & 0o777).toBe(0o755);
  });
});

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

describe('names', () => {
  test.each([
    ...['aux', 'src/CON.txt', 'nul .tar.gz', 'COM1/a', 'lpt²'].map((name) => [name, 'reserves']),
    ...[...'<>:"|?*\\\t'].map((character) => [`a${character}b`, 'character']),
    ...['a.', 'a /b', '.. '].map((name) => [name, 'ends in']),
  ])('%j cannot exist on Windows alone', (name, why) => {
    expect(nameProblem(name, 'win32')).toContain(why);
    expect([nameProblem(name, 'linux'), nameProblem(name, 'darwin')]).toEqual([null, null]);
  });

  test('each system has its lengths and its letters', () => {
    const barredOn = (problem) => ['linux', 'darwin', 'win32'].filter(problem).join();
    for (const [name, systems] of [
      ['auxiliary/com10/.a b😀', ''],
      ['a'.repeat(256), 'linux,darwin,win32'],
      ['語'.repeat(100), 'linux'],
      ['caf\udce9', 'darwin,win32'],
    ])
      expect(barredOn((platform) => nameProblem(name, platform))).toBe(systems);
    expect(barredOn((platform) => lengthProblem('a/'.repeat(130), platform, false))).toBe('win32');
    expect(barredOn((platform) => lengthProblem('a/'.repeat(512), platform, true))).toBe('darwin');
    expect(barredOn((platform) => !canHoldBranch('fix/aux', platform))).toBe('win32');
    expect(barredOn((platform) => !canHoldBranch('a'.repeat(251), platform))).toBe('linux,darwin,win32');
    expect(new Set(['CAF\u00c9 \u1e9e', 'cafe\u0301 ss', 'Caf\u00e9 \u00df'].map(foldName)).size).toBe(1);
  });

  test('a Mac gets new ones composed, unless two would become one', async () => {
    const rules = rulesFrom(['core.precomposeunicode\ntrue'], 'darwin');
    const files = ['e\u0301', 'o\u0308', '\u00f6', 'u\u0308'].map((path) => ({ path, kind: 'file' }));
    const committed = new Map([['u\u0308', {}]]);
    const { work } = await withModesAndNames({ work: { files } } as never, { rules, committed } as never);
    expect(work.files.map(({ path }) => path)).toEqual(['\u00e9', 'o\u0308', '\u00f6', 'u\u0308']);
  });

  test("git's record of a worktree has slashes", () => {
    expect(gitdirRecord('C:\\code\\back', 'win32')).toBe('C:/code/back/.git\n');
    expect(gitdirRecord('/code/a\\b', 'linux')).toBe('/code/a\\b/.git\n');
  });

  test('one that is too long is refused, in the work and in the commit', async () => {
    const long = 'n'.repeat(256);
    const { path, clone, repo } = await carriedTask();
    const before = contentsOf(clone.path);
    await rewrite(path, ({ work }) => (work.files.find(({ kind }) => kind === 'file').path = long));
    await expect(importTask(path, { isDryRun: true })).rejects.toThrow(/nnn.* has too long a name/);

    repo.git('update-index', '--add', '--cacheinfo', `100644,${repo.git('rev-parse', 'HEAD:a.txt')},${long}`);
    repo.git('commit', '-qm', 'A long name');
    repo.git('update-index', '--skip-worktree', long);
    const second = await exportTask(world.handoff(repo, { title: 'Long' }), 'long');
    await expect(importTask(second.path, { repo: clone.path })).rejects.toThrow(/nnn.* has too long a name/);
    expect(contentsOf(clone.path)).toEqual(before);
  });

  test.runIf(isPosix)(
    'an import on Windows names all that it cannot hold, and gives its branch another name',
    async () => {
      const origin = world.repo('origin');
      const repo = cloneIn(world, origin);
      repo.git('switch', '-qc', 'fix/aux');
      const first = await exportTask(world.handoff(repo), 'first');
      repo.commit('Add', { 'con.txt': '', 'docs./a': '' });
      const { path, clone } = await carry(world.handoff(repo, { title: 'Second' }), origin);
      const before = contentsOf(clone.path);
      const engine = createEngine();
      const [target, other] = await Promise.all(
        [path, first.path].map((path) => engine.call('restore.openFile', { path })),
      );
      for (const each of [target, other]) {
        await engine.call('restore.choose', { target: each, what: 'folder', path: world.path('back') });
        await engine.call('restore.choose', { target: each, what: 'clone', path: clone.path });
      }
      // Git must be found first, since on Windows its file would have an ending.
      await engine.call('restore.offer', { target });
      pretendToBe('win32');
      await expect(engine.call('restore.run', { target, choice: 'recorded' })).rejects.toThrow(
        /con.txt is a name that Windows reserves, docs.\/a ends in a dot/,
      );
      expect(contentsOf(clone.path)).toEqual(before);
      expect(existsSync(world.path('back'))).toBe(false);
      const offer = await engine.call('restore.offer', { target: other });
      expect(JSON.stringify(offer.choices)).toContain('does not allow a branch named fix/aux');
    },
  );

  test('a branch that cannot exist is named, and the task gets another', async () => {
    const { path } = await carriedTask();
    await rewrite(path, (manifest) => (manifest.branch = 'b'.repeat(251)));
    expect((await importTask(path)).facts.Branch).toMatch(/^handoff-\w+ .*does not allow a branch named bbb/);
  });
});
