import { execFile } from 'node:child_process';
import { existsSync, utimesSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { mstackText, stateOf } from '../../../build/scenario/mstack';
import { Repo } from '../../../build/scenario/repo';
import { git } from '../../../electron/engine/repo/git/run';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { imprint, isPosix } from '../../helpers/world';

async function everyCommand(repo, file) {
  const calls = [
    ['list', '--all'],
    ['check', file],
    ['prompt', file],
    ['diff', file],
    ['fingerprint', repo.path],
    ['rescue', file, '--patch', world.path('work.patch')],
    ['export', file, '--to', world.path('task')],
    ['new', repo.path, '--title', 'T', '--next', 'N'],
  ];
  const codes = [];
  for (const args of calls) codes.push((await cli.run(...args)).code);
  return codes;
}

function addSubmodule(repo) {
  repo.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', world.repo('library').path, 'lib');
  repo.commit('Add the library');
  return new Repo(repo.file('lib'), world.env);
}

test('no command but restore and import writes to a repo, even one whose index is out of date', async () => {
  const repo = world.repo('shop', { 'a.txt': 'one\n', 'touched.txt': 'same\n' });
  const library = addSubmodule(repo);
  const file = world.handoff(repo.write({ 'a.txt': 'two\n', 'n.txt': 'new\n' }));
  for (const path of [repo.file('touched.txt'), library.file('a.txt')]) utimesSync(path, 9, 9);
  let before = [imprint(repo.path), imprint(world.mstack)];
  expect((await cli.check(file)).drift.verdict).toBe('in-sync');
  expect([imprint(repo.path), imprint(world.mstack)]).toEqual(before);

  repo.write({ 'a.txt': 'three\n' }).remove('n.txt');
  before = imprint(repo.path);
  expect(await everyCommand(repo, file)).toEqual([0, 1, 0, 0, 0, 0, 0, 0]);
  expect(imprint(repo.path)).toEqual(before);
});

test.each([
  'branch x',
  'stash push',
  'config a.b c',
  'hash-object -w a.txt',
  'symbolic-ref HEAD refs/heads/x',
])('the client refuses git %s', async (command) => {
  const { repo } = world.dirty();
  await expect(git({ root: repo.path }, command.split(' '))).rejects.toThrow('is not known to only read');
});

test('a partial clone fetches nothing to answer about a missing commit', async () => {
  const origin = world.repo('origin');
  origin.git('config', 'uploadpack.allowFilter', 'true');
  origin.git('config', 'uploadpack.allowAnySHA1InWant', 'true');
  origin.git('clone', '-q', '--filter=blob:none', `file://${origin.path}`, world.path('clone'));
  const clone = new Repo(world.path('clone'), world.env);
  const file = world.write(
    'h.md',
    mstackText({ ...stateOf(clone), head: origin.commit('later', { 'b.txt': 'b' }) }, {}),
  );
  const before = imprint(clone.path);
  expect((await cli.check(file)).drift.head).toBe('missing');
  expect(imprint(clone.path)).toEqual(before);
});

test('500 commits in a watched repo never meet a lock', async () => {
  const { repo } = world.dirty();
  const { desk, row } = await liveDesk();
  let checks = 0;
  desk.on('checked', () => checks++);
  const script = `for count in $(seq 500); do
    echo $count > b.txt && git -c gc.auto=0 -c maintenance.auto=false commit -qm "Commit $count" b.txt || exit
  done`;
  await promisify(execFile)('sh', ['-c', script], { cwd: repo.path, env: world.env });
  await expect.poll(() => row()?.summary).toContain('500 new commits');
  expect(checks).toBeGreaterThan(5);
});

describe.runIf(isPosix)("a repo's own programs", () => {
  const ran = () => existsSync(world.path('ran'));
  const program = (name = 'program.sh') =>
    world.script(name, `touch '${world.path('ran')}'; if [ -f "$1" ]; then cat "$1"; else cat; fi`);
  function prepared() {
    const repo = world
      .repo('shop', { 'a.txt': 'one\n', '.gitattributes': '* diff=x filter=x\n' })
      .write({ 'a.txt': 'two\n' });
    return { repo, file: world.handoff(repo) };
  }

  test.each(['diff.external', 'diff.x.command', 'diff.x.textconv', 'filter.x.clean'])(
    '%s runs only once it is trusted',
    async (key) => {
      const { repo, file } = prepared();
      repo.git('config', key, program());
      await everyCommand(repo, file);
      expect((await cli.check(file)).drift).toMatchObject({
        verdict: 'unknown',
        fix: expect.stringContaining(`${key}=`),
      });
      expect(ran()).toBe(false);

      expect((await cli.run('add', repo.path, '--trust')).out).toContain(key);
      expect((await cli.check(file)).drift.verdict).not.toBe('unknown');
      expect(ran()).toBe(true);
    },
  );

  test('a program named after the trust was given asks again', async () => {
    const { repo, file } = prepared();
    repo.git('config', 'filter.x.clean', 'cat');
    await cli.run('add', repo.path, '--trust');
    repo.git('config', 'filter.x.clean', program());
    expect([(await cli.check(file)).drift.verdict, ran()]).toEqual(['unknown', false]);
  });

  test("an included file's and a submodule's programs count as the repo's", async () => {
    const { repo, file } = prepared();
    const library = addSubmodule(repo);
    repo.git('config', 'include.path', world.write('included', `[filter "x"]\nclean = ${program()}\n`));
    expect((await cli.check(file)).drift.verdict).toBe('unknown');
    repo.git('config', '--unset', 'include.path');
    library
      .write({ '.gitattributes': '* filter=x\n', 'a.txt': 'two\n' })
      .git('config', 'filter.x.clean', program());
    expect([(await cli.check(file)).drift.verdict, ran()]).toEqual(['unknown', false]);
  });

  test("fsmonitor and hooks never run, and the user's global programs need no trust", async () => {
    const { repo, file } = prepared();
    repo.git('config', 'core.fsmonitor', program());
    program('repos/shop/.git/hooks/post-index-change');
    repo.git('config', '--global', 'filter.x.clean', 'cat');
    expect((await cli.check(file)).drift.verdict).toBe('in-sync');
    await everyCommand(repo, file);
    expect(ran()).toBe(false);
  });

  test('a cached textconv leaves no notes in the repo', async () => {
    const { repo, file } = prepared();
    repo.git('config', '--global', 'diff.x.textconv', 'cat');
    repo.git('config', '--global', 'diff.x.cachetextconv', 'true');
    const before = imprint(repo.path);
    expect((await cli.check(file)).drift.tree).toBe('same');
    expect(imprint(repo.path)).toEqual(before);
  });
});
