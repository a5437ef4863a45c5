import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { report } from '../../helpers/desk';
import {
  hasBothDisks,
  isCaseBlind,
  machineThatMindsCase,
  respell,
  respellStaged,
  wouldCommit,
} from '../../helpers/disks';
import { cloneIn, contentsOf, filesOf } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { rescue } from '../../helpers/snapshots';
import { exportTask, importTask, restore, secondMachine } from '../../helpers/transfer';
import { BASE, WORK } from '../../helpers/work';

const [COMPOSED, DECOMPOSED] = ['caf\u00e9.txt', 'cafe\u0301.txt'];
const FILES = { 'button.ts': BASE, 'src/a.ts': 'a\n', 'src/b.ts': 'b\n', [COMPOSED]: 'coffee\n' };
const IN_SYNC = /: In sync\.$/;

const STAGED = {
  'a file': (repo) => {
    respellStaged(repo, 'button.ts', 'Button.ts');
    repo.write({ 'Button.ts': BASE + WORK, 'z.txt': 'last\n' });
  },
  'a folder': (repo) => [respellStaged(repo, 'src', 'Src'), repo.write({ 'Src/new.ts': WORK })],
};
const UNSTAGED = {
  'a file': (repo) => [respell(repo, 'button.ts', 'Button.ts'), repo.write({ 'Button.ts': BASE + WORK })],
  'a folder': (repo) => [respell(repo, 'src', 'Src'), repo.write({ 'Src/a.ts': BASE, 'Src/new.ts': WORK })],
};
const RENAMES = [
  ...Object.entries(STAGED).map(([what, rename]) => [`${what}, staged`, rename] as const),
  ...Object.entries(UNSTAGED).map(([what, rename]) => [`${what}, unstaged`, rename] as const),
];
/** A Mac's git sees no change in these. */
const OF_FORM =
  process.platform === 'darwin'
    ? []
    : [['a Unicode form', (repo) => respellStaged(repo, COMPOSED, DECOMPOSED)] as const];

async function renamed(rename, repo = world.repo('shop', FILES), machine = world) {
  rename(repo);
  const file = machine.handoff(repo);
  await report(file);
  return { repo, file };
}

describe('a rename to another spelling', () => {
  test.each([...RENAMES, ...OF_FORM])(
    'of %s is restored as git sees it, and then followed',
    async (_, rename) => {
      const { repo, file } = await renamed(rename);
      const { back, message } = await restore(file);
      expect(message).toMatch(IN_SYNC);
      expect(back.fingerprint()).toBe(repo.fingerprint());
      back.commit('Rename');
      repo.commit('Rename');
      expect(back.git('ls-files', '--stage')).toBe(repo.git('ls-files', '--stage'));
      expect((await report(file)).work.fate).toBe('committed');
    },
  );

  test.each([...Object.entries(STAGED), ...OF_FORM])(
    'of %s is lost, and comes back each way',
    async (_, rename) => {
      const { repo, file } = await renamed(rename);
      const [files, commit] = [filesOf(repo.path), wouldCommit(repo)];
      repo.git('stash', '-qu');
      repo.git('stash', 'drop', '-q');
      expect((await report(file)).work.fate).toBe('lost');

      expect(await rescue(file)).toMatchObject({ code: 0, out: expect.stringContaining('also deleted') });
      expect(files).toMatchObject(filesOf(world.path('out')));
      expect(filesOf((await restore(file)).back.path)).toEqual(files);
      await cli.run('rescue', file, '--patch', 'work.patch');
      repo.git('apply', '--index', world.path('work.patch'));
      expect(repo.git('ls-files', '--stage')).toBe(commit.trim());
      expect(filesOf(repo.path)).toEqual(files);
    },
  );

  test('that is taken back is drift, also where no fingerprint tells', async () => {
    const repo = world.repo('shop', FILES);
    respellStaged(repo, 'button.ts', 'Button.ts');
    const file = repo.write({ 'HANDOFF.md': '# Buttons\n\n## Next steps\n- Wire\n' }).file('HANDOFF.md');
    await report(file);
    expect((await report(file)).drift.tree).toBe('same');
    respellStaged(repo, 'Button.ts', 'BUTTON.ts');
    expect((await report(file)).drift.tree).toBe('changed');
  });

  test('that only the index has, or only the disk, is restored', async ({ skip }) => {
    skip(!isCaseBlind());
    const { repo, file } = await renamed((repo) => {
      respellStaged(repo, 'button.ts', 'Button.ts');
      respell(repo, 'Button.ts', 'button.ts');
      repo.git('config', 'core.ignoreCase', 'false');
      respell(repo, 'src/a.ts', 'src/A.ts');
      repo.write({ 'src/A.ts': WORK });
    });
    expect((await rescue(file)).code).toBe(0);
    const { back, message } = await restore(file);
    expect(message).toMatch(IN_SYNC);
    expect(back.git('ls-files')).toBe(repo.git('ls-files'));
    expect(readFileSync(back.file('src/A.ts'), 'utf8')).toBe(WORK);
  });
});

/** Exports work that was done on a disk that minds case, and comes back to a clone on one that does not. */
async function fromOtherDisk(files, work) {
  const other = machineThatMindsCase();
  const origin = other.repo('origin', files);
  const { repo, file } = await renamed(work, cloneIn(other, origin), other);
  const { path } = await exportTask(file, basename(other.root));
  return { repo, path, clone: cloneIn(secondMachine(), origin) };
}

describe('between the two kinds of disk', () => {
  test.for([...RENAMES, ...OF_FORM])(
    'a rename of %s arrives where case is ignored',
    async ([, rename], { skip }) => {
      skip(!hasBothDisks());
      const { repo, path } = await fromOtherDisk(FILES, rename);
      const { back, message } = await importTask(path);
      expect(message).toMatch(IN_SYNC);
      expect(filesOf(back.path)).toEqual(filesOf(repo.path));
      expect(wouldCommit(back)).toBe(wouldCommit(repo));
    },
  );

  test.for([...RENAMES, ...OF_FORM])(
    'a rename of %s arrives where case counts',
    async ([, rename], { skip }) => {
      skip(!hasBothDisks());
      const origin = world.repo('origin', FILES);
      const { repo, file } = await renamed(rename, cloneIn(world, origin));
      const { path } = await exportTask(file);
      cloneIn(machineThatMindsCase(), origin);
      const { back, message } = await importTask(path, { folder: `${process.env.HOME}/back` });
      expect(message).toMatch(IN_SYNC);
      expect(wouldCommit(back)).toBe(wouldCommit(repo));
    },
  );

  test.for([
    ['two new files', { 'n.txt': 'same\n', 'N.txt': 'same\n' }, 'N.txt and n.txt'],
    ['a new file and a committed one', { 'Button.ts': 'other\n' }, 'button.ts and Button.ts'],
    ['a copy of a committed file', { 'Button.ts': BASE }, 'button.ts and Button.ts'],
    ['a file and a folder', { SRC: 'file\n' }, 'src and SRC'],
    ['two new folders', { 'docs/a': 'a\n', 'Docs/b': 'b\n' }, 'Docs and docs'],
    ['two Unicode forms', { [DECOMPOSED]: 'tea\n' }, `${COMPOSED} and ${DECOMPOSED}`],
  ] as const)('%s that collide are refused by name', async ([, files, names], { skip }) => {
    skip(!hasBothDisks());
    const { path, clone } = await fromOtherDisk(FILES, (repo) => repo.write(files));
    const before = contentsOf(clone.path);
    for (const isDryRun of [true, false])
      await expect(importTask(path, { isDryRun })).rejects.toThrow(
        `${names} are the same name on this file system`,
      );
    expect(readdirSync(world.root).filter((name) => name.startsWith('.handoff-desk'))).toEqual([]);
    expect(contentsOf(clone.path)).toEqual(before);
    expect(existsSync(world.path('back'))).toBe(false);
  });

  test('committed names that collide are refused, unless the work deletes one', async ({ skip }) => {
    skip(!hasBothDisks());
    const files = { README: 'loud\n', readme: 'quiet\n' };
    const both = await fromOtherDisk(files, (repo) => repo.write({ 'n.txt': 'new\n' }));
    await expect(importTask(both.path)).rejects.toThrow('README and readme are the same name');
    const one = await fromOtherDisk({ ...files, other: '' }, (repo) => repo.remove('README'));
    const { back, message } = await importTask(one.path);
    expect(message).toMatch(IN_SYNC);
    expect(filesOf(back.path)).toEqual(filesOf(one.repo.path));
  });

  test('a clone that has lived with such names is restored as it is', async ({ skip }) => {
    skip(!hasBothDisks());
    const origin = machineThatMindsCase().repo('origin', { README: 'loud\n', readme: 'quiet\n' });
    const machine = secondMachine();
    const { repo, file } = await renamed(
      (repo) => repo.write({ 'n.txt': WORK }),
      cloneIn(machine, origin),
      machine,
    );
    expect((await restore(file)).back.fingerprint()).toBe(repo.fingerprint());
  });

  test('a rescue writes all that the disk can hold and names the rest, and a patch has all', async ({
    skip,
  }) => {
    skip(!hasBothDisks());
    const other = machineThatMindsCase();
    const files = { 'N.txt': 'loud\n', 'n.txt': 'quiet\n', 'z.txt': 'last\n' };
    const { repo, file } = await renamed((repo) => repo.write(files), other.repo(), other);
    const { code, out, err } = await rescue(file);
    expect(code).toBe(1);
    expect(out + err).toContain('Could not write n.txt');
    expect(readdirSync(world.path('out')).sort()).toEqual(['N.txt', 'z.txt']);

    const before = filesOf(repo.path);
    process.env.TMPDIR = world.temp;
    await cli.run('rescue', file, '--patch', 'work.patch');
    repo.git('clean', '-qf');
    repo.git('apply', world.path('work.patch'));
    expect(filesOf(repo.path)).toEqual(before);
  });

  test('a branch is not put into the folder of another spelling', async ({ skip }) => {
    skip(!isCaseBlind());
    const origin = world.repo('origin');
    const repo = cloneIn(world, origin);
    repo.git('switch', '-qc', 'Fix/lamp');
    const { path } = await exportTask(world.handoff(repo));
    const clone = cloneIn(secondMachine(), origin);
    clone.git('branch', 'fix/buoy');
    const { back, facts } = await importTask(path);
    expect(facts.Branch).toContain('the name Fix/lamp conflicts with the branch fix/buoy');
    expect(clone.git('branch', '--format=%(refname:short)').split('\n')).toContain(
      back.git('branch', '--show-current'),
    );
  });
});
