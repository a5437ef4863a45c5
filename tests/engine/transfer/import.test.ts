import { readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { ask, openRows, report } from '../../helpers/desk';
import { cloneIn, contentsOf, unpushedTask, watchGains } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { carriedTask, carry, exportTask, importTask, restore, secondMachine } from '../../helpers/transfer';
import { isPosix, sample } from '../../helpers/world';

const listed = async () => (await ask('report.list', { includesClosed: false })).items;

test('the clone gains objects, one branch and one worktree, and all else stays byte for byte', async () => {
  const { path, clone } = await carriedTask();
  const gains = watchGains(clone);
  await importTask(path);
  expect(gains('lamp').filter((each) => !/^\.git\/(worktrees|objects\/(pack|\w\w)\b)/.test(each))).toEqual([
    'refs/heads/lamp',
  ]);
  expect(clone.git('fsck', '--no-dangling')).toBe('');
});

test.each(['utf8', 'utf16le'])(
  'a handoff in %s arrives unchanged, where its tool looks',
  async (encoding) => {
    const { origin, file } = unpushedTask(world);
    world.write(file, Buffer.from(`\ufeff${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`, encoding));
    const { path, machine } = await carry(file, origin);
    expect((await importTask(path)).message).toMatch(/: In sync\.$/);
    expect(readFileSync(join(machine.mstack, 'shop', basename(file)))).toEqual(readFileSync(file));
  },
);

test('another handoff of the same name is not written over', async () => {
  const { path, file, machine } = await carriedTask();
  const other = machine.write(join(machine.mstack, 'shop', basename(file)), '# Handoff: Mine');
  expect((await importTask(path)).isWhole).toBe(true);
  expect(readFileSync(other, 'utf8')).toBe('# Handoff: Mine');
});

test('answers come along, into the prompt', async () => {
  const { origin, file } = unpushedTask(world, { question: 'Brass or steel?' });
  await ask('handoff.answer', { target: file, question: 1, text: 'Brass, polished' });
  await importTask((await carry(file, origin)).path);
  expect((await listed())[0].prompt).toContain('Brass, polished');
});

test('imported twice, it is listed once, in the newer worktree', async () => {
  const { path, repo } = await carriedTask();
  repo.remove('');
  await importTask(path);
  const { back } = await importTask(path, { folder: world.path('again') });
  expect(await listed()).toMatchObject([{ worktree: back.path, drift: { verdict: 'in-sync' } }]);
});

test('imported work that is then lost can be restored there', async () => {
  const { path, repo, clone } = await carriedTask();
  clone.git('worktree', 'remove', '--force', (await importTask(path)).back.path);
  const [row] = await openRows();
  expect(row.isLost).toBe(true);
  const { back } = await restore(row.id, { folder: world.path('again') });
  expect(back.fingerprint()).toBe(repo.fingerprint());
});

test('it is in sync where git is set to write other diffs', async () => {
  const { path, machine } = await carriedTask();
  machine.write('home/.gitconfig', '[diff]\nnoprefix = true\n[core]\nabbrev = 12\n');
  expect((await importTask(path)).message).toMatch(/: In sync\.$/);
});

describe('the clone', () => {
  test('is found by its commits, under another name and remote', async () => {
    const { origin, file } = unpushedTask(world);
    const { path } = await exportTask(file);
    const machine = secondMachine();
    machine.codeRepo('shop', { 'unrelated.txt': '' });
    cloneIn(machine, origin, 'store').git('remote', 'remove', 'origin');
    expect((await importTask(path)).facts.Repo).toBe('~/code/store');
  });

  test('must be named where there are two', async () => {
    const { path, origin, machine } = await carriedTask();
    const second = cloneIn(machine, origin, 'second');
    await expect(importTask(path)).rejects.toThrow(/more than one clone of shop.*code\/second/s);
    expect((await importTask(path, { repo: second.path })).facts.Repo).toBe('~/code/second');
  });

  test('that is missing is named by its remote', async () => {
    const { path, origin, clone } = await carriedTask();
    rmSync(clone.path, { recursive: true });
    await expect(importTask(path)).rejects.toThrow(`Clone it from file://${origin.path}`);
  });

  test('of another project is refused', async () => {
    const { path, machine } = await carriedTask();
    const repo = machine.repo('other', { z: '' }).path;
    await expect(importTask(path, { repo })).rejects.toThrow('is not a clone of shop');
  });

  test('that lacks the base commit says what to fetch, and takes the task after that', async () => {
    const origin = world.repo('origin');
    const machine = secondMachine();
    const clone = cloneIn(machine, origin);
    Object.assign(process.env, world.env);
    const base = origin.commit('Newer');
    const repo = cloneIn(world, origin);
    repo.commit('Unpushed');
    const { path } = await exportTask(world.handoff(repo));
    Object.assign(process.env, machine.env);

    const before = contentsOf(clone.path);
    await expect(importTask(path)).rejects.toThrow(
      new RegExp(`lacks the commit ${base.slice(0, 7)}.*git -C ${clone.path} fetch origin main`),
    );
    expect(contentsOf(clone.path)).toEqual(before);
    clone.git('fetch', '-q', 'origin', 'main');
    expect((await importTask(path)).back.head()).toBe(repo.head());
  });

  test('may be bare, once it has a worktree', async () => {
    const { path, origin, machine } = await carriedTask();
    const bare = cloneIn(machine, origin, 'shop.git', '--bare');
    await expect(importTask(path, { repo: bare.path })).rejects.toThrow('is a bare repo with no worktree');
    bare.git('worktree', 'add', '-q', machine.path('main'), 'main');
    expect((await importTask(path, { repo: bare.path })).message).toMatch(/: In sync\.$/);
  });

  test('may be a bare one behind a .git file, beside its worktrees', async () => {
    const { path, origin, machine, clone } = await carriedTask();
    clone.remove('');
    cloneIn(machine, origin, 'shop/.bare', '--bare');
    clone.write({ '.git': 'gitdir: ./.bare\n' }).git('worktree', 'add', '-q', 'main', 'main');
    expect((await importTask(path, { folder: clone.file('lamp') })).message).toMatch(/: In sync\.$/);
  });

  test('may be empty, for a task that never had a remote', async () => {
    const { repo, file } = world.dirty();
    const { path } = await exportTask(file);
    const empty = secondMachine().repo('shop', null);
    const { back, message } = await importTask(path, { repo: empty.path });
    expect(back.fingerprint()).toBe(repo.fingerprint());
    expect(message).toMatch(/: In sync\.$/);
  });
});

describe('each kind of handoff is listed once, in the new worktree, with its work:', () => {
  const NOTE = '# Wire the lamp\n\n## Next steps\n\n1. Solder it.\n';
  const inRepo = (files) => (repo) => repo.write(files).file(Object.keys(files)[0]);
  const gsd = () => ({ ...JSON.parse(sample('gsd.json')), uncommitted_files: [], timestamp: new Date() });
  const KINDS = [
    ['a plain one', inRepo({ 'HANDOFF.md': NOTE })],
    [
      'a committed one',
      (repo) => [repo.commit('Hand off', { 'HANDOFF.md': NOTE }), repo.file('HANDOFF.md')][1],
    ],
    ['an ignored one', inRepo({ 'HANDOFF.md': NOTE, '.git/info/exclude': 'HANDOFF.md' })],
    ["GSD's", (repo) => inRepo({ '.planning/HANDOFF.json': JSON.stringify(gsd()) })(repo)],
    ['an interrupted session', (repo) => world.claude(repo).ask('Wire the lamp').hitUsageLimit().path],
  ];

  test.each(KINDS)('%s', async (_, write) => {
    const origin = world.repo('origin');
    const file = write(cloneIn(world, origin).write({ 'a.txt': 'one\ntwo\n' }));
    const { title } = (await report(file)).row;
    const { back, isWhole } = await importTask((await carry(file, origin)).path);
    expect(readFileSync(back.file('a.txt'), 'utf8')).toBe('one\ntwo\n');
    expect(isWhole).toBe(true);
    expect(await listed()).toMatchObject([
      { row: { title }, worktree: back.path, drift: { verdict: 'in-sync' } },
    ]);
  });

  test.each(KINDS)('%s, restored on the same machine', async (_, write) => {
    const file = write(world.codeRepo().write({ 'a.txt': 'one\ntwo\n' }));
    const { back } = await restore(file);
    expect(readFileSync(back.file('a.txt'), 'utf8')).toBe('one\ntwo\n');
    expect(await listed()).toMatchObject([{ worktree: back.path, drift: { verdict: 'in-sync' } }]);
  });

  test.runIf(isPosix)('one that is put into the new worktree is for its owner alone', async () => {
    const file = inRepo({ 'HANDOFF.md': NOTE, '.git/info/exclude': 'HANDOFF.md' })(world.codeRepo());
    const { back } = await restore(file);
    expect(statSync(back.file('HANDOFF.md')).mode & 0o777).toBe(0o600);
  });

  test('one that git clean took with the work', async () => {
    const repo = world.codeRepo().write({ 'new.txt': 'new work\n', 'HANDOFF.md': NOTE });
    await report(repo.file('HANDOFF.md'));
    repo.git('clean', '-qfd');
    const { back } = await restore((await openRows())[0].id);
    expect(readFileSync(back.file('HANDOFF.md'), 'utf8')).toBe(NOTE);
    expect(await listed()).toMatchObject([{ worktree: back.path, row: { isLost: false } }]);
  });
});

test('a hyperflow package comes with the branch that it was built on', async () => {
  const origin = world.repo('origin');
  const repo = cloneIn(world, origin);
  const base_ref = repo.head();
  repo.git('switch', '-qc', 'feat/split-invoices');
  const head_ref = repo.commit('Build', { 'invoice.ts': 'split\n' });
  const task = sample('hyperflow/split-invoices/task.md');
  repo.commit('Hand back', hyperflowFiles('split-invoices', task, { status: 'built', base_ref, head_ref }));
  const { path } = await carry(repo.file('.hyperflow-handoff/split-invoices/handoff.md'), origin);
  const { back } = await importTask(path);
  expect(back.head()).toBe(repo.head());
  expect(await listed()).toMatchObject([{ worktree: back.path, drift: { verdict: 'in-sync' } }]);
});
