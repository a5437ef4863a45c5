import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, renameSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { listPlaces, togglePlace } from '../../../electron/engine/desk/places';
import { cli } from '../../helpers/cli';
import { loadedDesk, openTitles } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { keepToSha1, world } from '../../helpers/setup';
import { DONE, mark, statesByTitle } from '../../helpers/tasks';
import { isPosix, isRoot } from '../../helpers/world';

describe('states', () => {
  async function done() {
    const { file } = world.dirty();
    const { desk, idOf } = await loadedDesk();
    await desk.mark([idOf(file)], DONE);
    return { file, reopen: () => desk.mark([idOf(file)], { doneAt: null }) };
  }

  function resave(file: string) {
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
    renameSync(file, `${file}.renamed.md`);
  }

  test('done survives a rename and other line ends', async () => {
    resave((await done()).file);
    expect(await cli.list()).toEqual([]);
    expect(await statesByTitle()).toEqual({ 'Fix the export': 'done' });
  });

  test('done can be undone after a rename and other line ends', async () => {
    const { file, reopen } = await done();
    resave(file);
    await reopen();
    expect(await statesByTitle()).toEqual({ 'Fix the export': 'pending' });
  });

  async function doneTwin() {
    const [repo] = ['one', 'two'].map((name) => world.codeRepo(name).write({ 'HANDOFF.md': '# First' }));
    await mark(repo.file('HANDOFF.md'), DONE);
    return repo;
  }

  test("a done handoff's twin in another repo is not done", async () => {
    await doneTwin();
    expect(await cli.list()).toMatchObject([{ repo: { name: 'two' } }]);
  });

  test.skipIf(IS_STAND_IN_DISK)('a handoff written over a done one is pending', async () => {
    const repo = await doneTwin();
    repo.write({ 'HANDOFF.md': '# Second' });
    expect(await openTitles()).toEqual(['Second', 'First']);
  });
});

describe('finding repos', () => {
  const HANDOFF = (title) => ({ 'HANDOFF.md': `# ${title}` });

  test('the code folders are scanned to a bound, past no hidden or dependency folder', async () => {
    const found = ['code/a', 'src/org/b', 'dev/c', 'Projects/d', 'work/e', 'repos/f', 'git/host/org/team/g'];
    for (const path of [...found, 'code/.hidden/x', 'code/node_modules/x', 'music/x', 'code/1/2/3/4/x'])
      world.repo(join(world.home, path), HANDOFF(path));
    world.codeRepo('no-handoff');
    symlinkSync(join(world.home, 'code'), join(world.home, 'code', 'loop'));
    expect(await cli.titles()).toEqual(found.sort());
  });

  function namedByHandoff() {
    const repo = world.repo('shop', HANDOFF('Committed'));
    repo.worktree(world.path('linked'), 'other').write({ 'SESSION_HANDOFF.md': '# In the worktree' });
    world.handoff(repo);
  }

  test('a repo that a handoff names is read with its worktrees, and their shared handoff is one row', async () => {
    namedByHandoff();
    expect(await cli.titles()).toEqual(['Committed', 'Fix the export', 'In the worktree']);
  });

  test("a worktree's copy of a committed handoff is checked in that worktree", async () => {
    namedByHandoff();
    expect((await cli.check(world.path('linked', 'HANDOFF.md'))).worktree).toBe(world.path('linked'));
  });

  test('of the copies of a committed handoff, the one on the recorded branch is checked', async () => {
    const repo = world.codeRepo('shop', { 'HANDOFF.md': 'Branch: feature' });
    repo.worktree(world.path('linked'), 'feature');
    expect(await cli.list()).toMatchObject([
      { worktree: world.path('linked'), drift: { verdict: 'in-sync' } },
    ]);
  });

  async function addPlaces() {
    world.repo('alone', HANDOFF('Repo'));
    world.repo('group/inner', HANDOFF('In a folder'));
    world.write('repos/group/handoff-notes.md', '# Loose');
    world.write('repos/group/README.md', '# No handoff');
    world.write('notes.txt', '# File');
    world.codeRepo('found', HANDOFF('Found'));
    for (const path of ['repos/alone', 'repos/group', 'notes.txt'])
      expect((await cli.run('add', path)).code).toBe(0);
  }

  test('a repo, a folder and a file can be added', async () => {
    await addPlaces();
    expect(await cli.titles()).toEqual(['File', 'Found', 'In a folder', 'Loose', 'Repo']);
  });

  test('added places can be removed, and a found repo hidden until it is shown again', async () => {
    await addPlaces();
    const { desk } = await loadedDesk();
    for (const { id, path } of listPlaces(desk)) if (!path.endsWith('inner')) await togglePlace(desk, id);
    expect(await cli.titles()).toEqual([]);
    await togglePlace(desk, listPlaces(desk).find(({ origin }) => origin === 'hidden')!.id);
    expect(await cli.titles()).toEqual(['Found']);
  });
});

describe('one bad file never hides the others', () => {
  beforeEach(keepToSha1);

  const bad = () => join(world.mstack, 'bad.md');
  async function expectRow(code, message) {
    const rows = await cli.list();
    expect(rows.find(({ path }) => path !== bad())).toMatchObject({
      drift: { verdict: 'in-sync' },
      problems: [],
    });
    const row = rows.find(({ path }) => path === bad());
    expect(row.problems).toContainEqual(
      expect.objectContaining({ code, severity: 'error', message: expect.stringMatching(message) }),
    );
    expect(row.drift.verdict).toBe('unknown');
  }

  test.each(
    [
      ['empty', 'empty-file', /empty/, () => writeFileSync(bad(), '')],
      [
        'binary',
        'binary',
        /binary/,
        () => writeFileSync(bad(), Buffer.from('89504e470d0a1a0a0000000d', 'hex')),
      ],
      [
        'over 2 MiB',
        'too-large',
        /8 GiB.*2 MiB/,
        () => [writeFileSync(bad(), ''), truncateSync(bad(), isPosix ? 2 ** 33 : 0)],
      ],
      ['a link loop', 'unreadable', /loop/, () => symlinkSync(bad(), bad())],
      ['a dangling link', 'unreadable', /does not exist/, () => symlinkSync('nowhere', bad())],
      ['a FIFO', 'unreadable', /not a regular file/, () => execFileSync('mkfifo', [bad()])],
      ['deeply nested', 'missing-title', /title/, () => writeFileSync(bad(), `${'> - '.repeat(100_000)}x`)],
      [
        'one very long line',
        'bad-identity',
        /identity/,
        () => writeFileSync(bad(), `# Handoff: ${'x'.repeat(2_000_000)}`),
      ],
    ].filter(([name]) => isPosix || !/MiB|FIFO/.test(name as string)),
  )('one that is %s has a row that names the cause', async (_, code, message, make) => {
    world.dirty();
    make();
    await expectRow(code, message);
  });

  test.runIf(isPosix && !IS_STAND_IN_DISK)('one that may not be read has a row that says so', () => {
    const file = world.write(bad(), '# Handoff: Private');
    world.write(join(world.mstack, 'good.md'), '# Handoff: Public');
    chmodSync(file, 0);
    // Root reads anything, so it runs this as another user, on a copy of the command that is open to all.
    const cli = world.install('app');
    chmodSync(world.root, 0o755);
    const out = execFileSync(process.execPath, [cli, 'list', '--json'], {
      env: world.env,
      cwd: world.root,
      ...(isRoot && { uid: 65534, gid: 65534 }),
    });
    const messages = Object.fromEntries(
      JSON.parse(out.toString()).handoffs.map(({ title, problems }) => [title, problems[0].message]),
    );
    expect(messages).toMatchObject({
      'bad.md': expect.stringContaining('permission'),
      Public: expect.any(String),
    });
  });

  test('an mstack folder with a folder loop, or nested past its limit, says so', async () => {
    world.dirty();
    symlinkSync(world.mstack, join(world.mstack, 'loop'));
    world.write(join(world.mstack, ...'abcdefghijk', 'deep.md'), '# Handoff: Deep');
    expect(await cli.titles()).toEqual(['Fix the export']);
    expect((await cli.run('list')).err).toContain('folders deep');
  });
});
