// Changes that the fingerprint cannot see.
import { chmodSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { report } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

const driftOf = async (file) => (await report(file)).drift;

describe('a submodule', () => {
  test('with a new file has drifted, and is listed among the changes', async () => {
    const repo = world.withSubmodule();
    const file = world.handoff(repo);
    await report(file);
    repo.write({ 'lib/new.txt': 'new\n' });
    expect(await report(file)).toMatchObject({
      drift: { verdict: 'drifted' },
      changes: { files: [{ path: 'lib' }] },
    });
  });

  test('with a new file that we never saw absent is not "In sync"', async () => {
    const repo = world.withSubmodule();
    const file = world.handoff(repo);
    repo.write({ 'lib/new.txt': 'new\n' });
    for (let run = 0; run < 2; run++)
      expect(await driftOf(file)).toMatchObject({ basis: 'commit', notes: [expect.stringContaining('lib')] });
  });

  test.each([
    ['edited again', (repo) => repo.write({ 'lib/new.txt': 'again\n' })],
    ['cleaned', (repo) => repo.remove('lib/new.txt')],
  ])('that was dirty has drifted when it is %s, and its work is not vouched for', async (_, change) => {
    const repo = world.withSubmodule().write({ 'lib/new.txt': 'new\n' });
    const file = world.handoff(repo);
    await report(file);
    change(repo);
    expect(await report(file)).toMatchObject({ drift: { verdict: 'drifted' }, work: { fate: 'unknown' } });
  });
});

test.runIf(isPosix).each([
  ['is made executable', (repo) => chmodSync(repo.file('d/n.txt'), 0o755)],
  [
    'becomes a link to the same contents',
    (repo) => [repo.remove('d/n.txt'), symlinkSync(world.write('same', 'new\n'), repo.file('d/n.txt'))],
  ],
])('an untracked file that %s is drift', async (_, change) => {
  const { repo, file } = world.dirty();
  await report(file);
  change(repo);
  expect(await driftOf(file)).toMatchObject({ verdict: 'drifted', tree: 'changed' });
});

test.skipIf(IS_STAND_IN_DISK).each([
  ['mstack', (repo) => world.handoff(repo)],
  ['plain', (repo) => repo.write({ 'HANDOFF.md': '# Plain' }).file('HANDOFF.md')],
])('touching or saving a %s handoff again does not hide a pending merge', async (_, write) => {
  const repo = world.repo();
  repo.worktree(world.path('linked'), 'side').commit('Empty');
  const file = write(repo);
  repo.git('merge', '--no-ff', '--no-commit', 'side');
  writeFileSync(file, readFileSync(file));
  utimesSync(file, new Date(), new Date(Date.now() + 5000));
  expect((await driftOf(file)).verdict).toBe('needs-decision');
});

test('unmerged paths need a decision, even for a handoff that saw them', async () => {
  const { repo, file } = world.dirty();
  repo.git('stash');
  repo.commit('Theirs', { 'a.txt': 'one\ntheirs\n' });
  expect(() => repo.git('stash', 'pop')).toThrow();
  for (const each of [file, world.handoff(repo, { title: 'In the conflict' })])
    expect(await driftOf(each)).toMatchObject({
      verdict: 'needs-decision',
      summary: expect.stringContaining('unresolved conflicts'),
    });
});
