// Which git is run, and what it may leave behind.
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findProgram } from '../../../electron/common/programs';
import { traitsOf } from '../../../electron/common/system/traits';
import { gitProgram } from '../../../electron/engine/repo/git/program';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { pretendToBe } from '../../helpers/systems';
import { isPosix } from '../../helpers/world';

const { TEST_TOO_OLD_GIT } = process.env;

/** Puts a git first on the PATH that runs `before`, and then the real one. */
function wrapGit(before: string) {
  world.script('bin/git', `${before}\nexec '${findProgram('git')}' "$@"`);
  process.env.PATH = world.path('bin') + delimiter + process.env.PATH;
}

test('on Windows, git is also sought in Program Files', () =>
  expect(traitsOf('win32').gitFolders({ ProgramFiles: 'P' })).toEqual([join('P', 'Git', 'cmd')]));

describe.runIf(existsSync('/usr/bin/git'))("on macOS, with Apple's shim first on the PATH", () => {
  test.each([
    ['no developer tools', 'exit 2', 'brew/git'],
    ['tools that an upgrade has removed', 'echo /nowhere', 'brew/git'],
    ['the tools', 'echo /', '/usr/bin/git'],
  ])('and %s', (_, answer, program) => {
    pretendToBe('darwin');
    world.script('apple/xcode-select', answer);
    world.script('brew/git', '');
    process.env.PATH = [world.path('apple'), '/usr/bin', world.path('brew')].join(delimiter);
    expect(gitProgram()).toBe(isAbsolute(program) ? program : world.path(program));
  });
});

describe.runIf(isPosix)('a git that is too old is named, and no work is called lost', () => {
  async function expectTooOld(install: () => void) {
    const { file } = await snapshotted();
    install();
    expect(await cli.check(file)).toMatchObject({
      hasLostWork: false,
      drift: { verdict: 'unknown', summary: expect.stringMatching(/too old.*2\.31/) },
    });
  }

  test('a stand-in', () =>
    expectTooOld(() => wrapGit('case $1 in --config-env*) echo "unknown option: $1" >&2; exit 129; esac')));

  test.runIf(TEST_TOO_OLD_GIT)('the last release before', () =>
    expectTooOld(() => (process.env.PATH = TEST_TOO_OLD_GIT + delimiter + process.env.PATH)),
  );
});

test.runIf(isPosix)('a filter that installs hooks, as git-lfs does, finds no place for them', async () => {
  const repo = world.repo('shop', { 'a.bin': 'one\n', '.gitattributes': '*.bin filter=large\n' });
  const noted = world.path('hooks-path');
  const filter = `hooks=$(git config core.hooksPath); mkdir -p "$hooks" && echo made; echo "$hooks"`;
  world.script('large', `(${filter}) >'${noted}' 2>/dev/null; cat`);
  const file = world.handoff(repo.write({ 'a.bin': 'two\n' }));
  repo.git('config', '--global', 'filter.large.clean', world.path('large'));
  await cli.check(file);
  // Below the program's own file, so it starts with a drive on Windows.
  expect(dirname(readFileSync(noted, 'utf8').trim())).toBe(process.execPath);
});

describe.runIf(isPosix)("with Git for Windows' textconv", () => {
  function withTextconv(files = {}) {
    const repo = world.repo('shop', {
      'a.txt': 'one\n',
      'b.doc': 'bee\n',
      '.gitattributes': '*.doc diff=astextplain\n',
    });
    repo.git('config', '--global', 'diff.astextplain.textconv', world.script('plain', 'echo the same'));
    world.turnSnapshotsOff();
    const file = world.handoff(repo.write({ 'a.txt': 'two\n', ...files }));
    wrapGit(`[ "$GIT_INDEX_FILE" ] && touch '${world.path('copied')}'`);
    return { repo, now: async () => (await cli.list())[0].drift, file };
  }

  test('a tree in which no changed file uses it is fingerprinted without a copy of the index', async () => {
    expect(await withTextconv().now()).toMatchObject({ verdict: 'in-sync', basis: 'fingerprint' });
    expect(existsSync(world.path('copied'))).toBe(false);
  });

  test('a file that uses it is a blind spot once it is edited, but not when it is touched', async () => {
    const { repo, now } = withTextconv();
    utimesSync(repo.file('b.doc'), 1e9, 1e9);
    expect(await now()).toMatchObject({ verdict: 'in-sync', basis: 'fingerprint' });
    repo.write({ 'b.doc': 'edited\n' });
    expect((await now()).basis).not.toBe('fingerprint');
  });
});
