import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { ALL_STALE } from '../../../electron/engine/catalog/catalog';
import { Desk } from '../../../electron/engine/desk/desk';
import { listPlaces, togglePlace } from '../../../electron/engine/desk/places';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, isPosix, isRoot } from '../../helpers/world';

const states = () => Object.fromEntries(world.list('--all').map(({ title, state }) => [title, state]));
const DONE = { doneAt: '2026-12-25T00:00:00Z' };

describe('states', () => {
  test('done persists, survives a rename and other line ends, and can be undone', async () => {
    const { file } = world.dirty();
    const { desk, idOf } = await loadedDesk();
    await desk.mark([idOf(file)], DONE);
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('\n', '\r\n'));
    renameSync(file, `${file}.renamed.md`);
    expect([world.list(), states()]).toEqual([[], { 'Fix the export': 'done' }]);
    await desk.mark([idOf(file)], { doneAt: null });
    expect(states()).toEqual({ 'Fix the export': 'pending' });
  });

  test('a handoff written over a done one is pending, and its twin in another repo was never done', async () => {
    const [repo] = ['one', 'two'].map((name) => world.codeRepo(name).write({ 'HANDOFF.md': '# First' }));
    const { desk, idOf } = await loadedDesk();
    await desk.mark([idOf(repo.file('HANDOFF.md'))], DONE);
    expect(world.list()).toMatchObject([{ repo: { name: 'two' } }]);
    repo.write({ 'HANDOFF.md': '# Second' });
    expect(states()).toEqual({ First: 'pending', Second: 'pending' });
  });
});

describe('finding repos', () => {
  const HANDOFF = (title) => ({ 'HANDOFF.md': `# ${title}` });

  test('the code folders are scanned to a bound, past no hidden or dependency folder', () => {
    const found = ['code/a', 'src/org/b', 'dev/c', 'Projects/d', 'work/e', 'repos/f', 'git/host/org/team/g'];
    for (const path of [...found, 'code/.hidden/x', 'code/node_modules/x', 'music/x', 'code/1/2/3/4/x'])
      world.repo(join(world.home, path), HANDOFF(path));
    world.codeRepo('no-handoff');
    symlinkSync(join(world.home, 'code'), join(world.home, 'code', 'loop'));
    expect(world.titles()).toEqual(found.sort());
  });

  test('a repo that a handoff names is read with its worktrees, and a committed handoff is one row', () => {
    const repo = world.repo('shop', HANDOFF('Committed'));
    repo.worktree(world.path('linked'), 'other').write({ 'SESSION_HANDOFF.md': '# In the worktree' });
    world.handoff(repo);
    expect(world.titles()).toEqual(['Committed', 'Fix the export', 'In the worktree']);
    expect(world.check(world.path('linked', 'HANDOFF.md')).worktree).toBe(world.path('linked'));
  });

  test('of such twins, the one on the recorded branch is checked', () => {
    const repo = world.codeRepo('shop', { 'HANDOFF.md': 'Branch: feature' });
    repo.worktree(world.path('linked'), 'feature');
    expect(world.list()).toMatchObject([{ worktree: world.path('linked'), drift: { verdict: 'in-sync' } }]);
  });

  test('a repo, a folder and a file can be added and removed, and a found repo hidden', async () => {
    world.repo('alone', HANDOFF('Repo'));
    world.repo('group/inner', HANDOFF('In a folder'));
    world.write('repos/group/handoff-notes.md', '# Loose');
    world.write('repos/group/README.md', '# No handoff');
    world.write('notes.txt', '# File');
    world.codeRepo('found', HANDOFF('Found'));
    for (const path of ['repos/alone', 'repos/group', 'notes.txt'])
      expect(world.cli('add', path).code).toBe(0);
    expect(world.titles()).toEqual(['File', 'Found', 'In a folder', 'Loose', 'Repo']);

    const { desk } = await loadedDesk();
    for (const { id, path } of listPlaces(desk)) if (!path.endsWith('inner')) await togglePlace(desk, id);
    expect(world.titles()).toEqual([]);
    await togglePlace(desk, listPlaces(desk).find(({ origin }) => origin === 'hidden')!.id);
    expect(world.titles()).toEqual(['Found']);
  });
});

describe('one bad file never hides the others', () => {
  const bad = () => join(world.mstack, 'bad.md');
  function expectRow(code, message) {
    const rows = world.list();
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
  )('%s', (_, code, message, make) => {
    world.dirty();
    make();
    expectRow(code, message);
  });

  test.runIf(isPosix)('unreadable', () => {
    const file = world.write(bad(), '# Handoff: Private');
    world.write(join(world.mstack, 'good.md'), '# Handoff: Public');
    chmodSync(file, 0);
    // Root reads anything, so it runs this as another user, on a copy of the command that is open to all.
    const cli = world.write('cli.cjs', readFileSync('dist/cli.cjs'));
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

  test('an mstack folder with a folder loop, or nested past its limit, says so', () => {
    world.dirty();
    symlinkSync(world.mstack, join(world.mstack, 'loop'));
    world.write(join(world.mstack, ...'abcdefghijk', 'deep.md'), '# Handoff: Deep');
    expect([world.titles(), world.cli('list').err]).toEqual([
      ['Fix the export'],
      expect.stringContaining('folders deep'),
    ]);
  });
});

describe('the parse cache', () => {
  const cache = () => join(world.data, 'cache', 'handoffs.ndjson');

  test('is used, but hides neither drift nor an edit that keeps the size and the time', async () => {
    const { repo, file } = world.dirty();
    utimesSync(file, 1e9, 1e9);
    await sleep(2100); // Fresher files are read again in any case.
    world.list();
    const { ino } = statSync(cache());
    repo.write({ 'a.txt': 'one\nTWO\n' });
    expect([world.list()[0].drift.verdict, statSync(cache()).ino]).toEqual(['drifted', ino]);
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll('Fix the', 'Cut the'));
    utimesSync(file, 1e9, 1e9);
    await sleep(2100);
    expect(world.titles()).toEqual(['Cut the export']);

    for (const damage of [
      (text) => text.replaceAll('Cut the', 'Bad the'),
      (text) => text.slice(0, 300),
      () => '\0',
    ]) {
      writeFileSync(cache(), damage(readFileSync(cache(), 'utf8')));
      expect(world.list().map(codes)).toEqual([[]]);
      expect(world.titles()).toEqual(['Cut the export']);
    }
  });

  test('gives rows with no verdict until they are checked', async () => {
    world.dirty();
    await (await loadedDesk()).desk.catalog.saveCache();
    const desk = new Desk();
    await desk.catalog.restore({ show: true });
    expect([...desk.catalog.entries.values()].map((entry) => desk.checker.resultFor(entry))).toEqual([null]);
    await desk.catalog.scan(ALL_STALE);
    expect(desk.catalog.entries.size).toBe(1);
  });
});
