// However a repo keeps its refs, a task reads the same.
import { rmSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, expectFollowedLive, onLamp } from '../../helpers/tasks';
import { isPosix } from '../../helpers/world';

const { REFTABLE_GIT_FOLDER } = process.env;

const fateOf = async (file) => (await cli.check(file)).changes.work.fate;

describe.runIf(REFTABLE_GIT_FOLDER)('in a reftable repo', () => {
  beforeEach(() => {
    world.env.PATH = process.env.PATH = REFTABLE_GIT_FOLDER + delimiter + world.env.PATH;
    world.env.GIT_DEFAULT_REF_FORMAT = 'reftable';
    expect(world.repo('proof', null).git('rev-parse', '--show-ref-format')).toBe('reftable');
  });

  test('a task is followed live: parked, in a new worktree, renamed, merged, removed', expectFollowedLive);

  test('the hook tells of the task', () => {
    const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd: onLamp().repo.path });
    const { out } = world.run(['hook', 'claude'], { input, env: { HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000' } });
    expect(out).toMatch(/Fix the export.*In sync/s);
  });

  test.each([
    ['committed', (repo) => repo.commit('Finish')],
    [
      'committed',
      (repo) => {
        repo.git('switch', '-qc', 'aside');
        repo.commit('Finish');
        repo.git('switch', '-q', 'main');
      },
    ],
    ['stashed', (repo) => repo.git('stash', '-qu')],
    ['lost', (repo) => repo.git('reset', '-q', '--hard')],
  ])('work that was %s reads so (%#)', async (fate, change) => {
    const { repo, file } = await snapshotted();
    change(repo);
    expect(await fateOf(file)).toBe(fate);
  });

  test('a cherry-pick in progress needs a decision', async () => {
    const { repo, file } = onLamp();
    repo.git('switch', '-q', 'main');
    repo.commit('Another lamp', { 'lamp.txt': 'another\n' });
    repo.git('switch', '-q', 'lamp');
    expect(() => repo.git('cherry-pick', 'main')).toThrow();
    expect((await cli.check(file)).drift).toMatchObject({
      verdict: 'needs-decision',
      summary: expect.stringContaining('cherry-pick is in progress'),
    });
  });

  test('a moved upstream is counted', async () => {
    const origin = world.repo('origin');
    const repo = cloneOf(origin, world.path('repos/shop'));
    const file = world.handoff(repo);
    origin.commit('More', { 'b.txt': '' });
    repo.git('fetch', '-q');
    expect((await cli.check(file)).remote).toMatchObject({ ahead: 0, behind: 1 });
  });
});

test.runIf(isPosix).each([
  ['packed refs', (repo) => repo.git('pack-refs', '--all')],
  [
    'a link for a HEAD',
    (repo) => {
      rmSync(repo.file('.git/HEAD'));
      symlinkSync('refs/heads/lamp', repo.file('.git/HEAD'));
    },
  ],
  [
    'a HEAD that names its branch through another',
    (repo) => {
      repo.git('symbolic-ref', 'refs/heads/alias', 'refs/heads/lamp');
      repo.git('symbolic-ref', 'HEAD', 'refs/heads/alias');
    },
  ],
])('a repo with %s is on its branch', async (_, change) => {
  const { repo, file } = onLamp();
  change(repo);
  expect(repo.git('branch', '--show-current')).toBe('lamp');
  expect((await cli.check(file)).drift.verdict).toBe('in-sync');
});
