import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { mstackText, stateOf, writeMstack } from '../../../build/scenario/mstack';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { cloneOf } from '../../helpers/tasks';
import { isPosix, TEST_REF_FORMAT } from '../../helpers/world';

beforeEach(() => void world.handoff(world.repo('healthy', { 'own.txt': '' }), { title: 'Healthy' }));

/** The faulty repo's drift, once the healthy one is seen to be unharmed. */
async function faulty(env = {}) {
  Object.assign(process.env, env);
  const { out, code } = await cli.run('list', '--json');
  const { handoffs } = JSON.parse(out);
  expect(code).toBe(0);
  expect(handoffs.find(({ title }) => title === 'Healthy').drift.verdict).toBe('in-sync');
  return handoffs.find(({ title }) => title !== 'Healthy').drift;
}

test.each([
  ['deleted', (repo) => repo.remove('.'), /does not exist/, /locate/],
  ['without its .git', (repo) => repo.remove('.git'), /not a git repo/, /locate/],
  ['with a damaged HEAD', (repo) => repo.write({ '.git/HEAD': 'junk' }), /damaged/, /locate/],
  ['with a damaged index', (repo) => repo.write({ '.git/index': 'junk' }), /Git failed: .*index/, /fsck/],
  ['with a damaged config', (repo) => repo.write({ '.git/config': '[[[' }), /Git failed: bad config/, /fsck/],
  [
    'with a damaged branch',
    (repo) =>
      repo.write({ [TEST_REF_FORMAT ? '.git/reftable/tables.list' : '.git/refs/heads/main']: 'junk' }),
    TEST_REF_FORMAT ? /Git failed|damaged/ : /Git failed/,
    TEST_REF_FORMAT ? /fsck|repair/ : /fsck/,
  ],
  [
    'without its commit',
    (repo) => repo.remove(`.git/objects/${repo.head().replace(/^../, '$&/')}`),
    /Git failed/,
    /fsck/,
  ],
  ['made bare', (repo) => repo.git('config', 'core.bare', 'true'), /bare repo/, /Locate/],
])("a repo %s can't be checked, and says what to do", async (_, harm, cause, fix) => {
  harm(world.dirty().repo);
  expect(await faulty()).toMatchObject({
    verdict: 'unknown',
    summary: expect.stringMatching(cause),
    fix: expect.stringMatching(fix),
  });
});

test('a repo of dubious ownership is not checked, and says how to allow it', async ({ skip }) => {
  const { repo } = world.dirty();
  skip(repo.git('--version').includes(' 2.31.'), 'this git does not check owners');
  repo.git('config', '--global', 'safe.directory', world.path('repos', 'healthy'));
  // Git's own switch for this, since only root could give the repo away.
  const drift = await faulty({ GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' });
  expect(drift).toMatchObject({
    verdict: 'unknown',
    summary: expect.stringContaining('dubious ownership'),
    fix: expect.stringContaining('safe.directory'),
  });
});

test.each(['merge', 'rebase'])('a repo in mid-%s needs a decision', async (operation) => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'side');
  repo.commit('side', { 'a.txt': 'side\n' });
  repo.git('switch', '-q', 'main');
  repo.commit('main', { 'a.txt': 'main\n' });
  world.handoff(repo);
  expect(() => repo.git(operation, 'side')).toThrow();
  expect(await faulty()).toMatchObject({
    verdict: 'needs-decision',
    summary: expect.stringContaining(`A ${operation} is in progress`),
  });
});

describe('a shallow clone', () => {
  function shallow() {
    const origin = world.repo('origin');
    origin.commit('second');
    const clone = cloneOf(origin, world.path('shallow'), '--depth=1');
    world.handoff(clone);
    return { origin, clone };
  }

  test('is in sync at its tip', async () => {
    shallow();
    expect((await faulty()).verdict).toBe('in-sync');
  });

  test('does not call cut history rewritten', async () => {
    const { origin, clone } = shallow();
    origin.commit('third');
    origin.commit('fourth');
    clone.git('fetch', '-q', '--depth=1');
    clone.git('reset', '-q', '--hard', 'origin/main');
    expect(await faulty()).toMatchObject({ verdict: 'unknown', fix: expect.stringContaining('--unshallow') });
  });
});

describe('a repo with no commit', () => {
  function unborn() {
    const repo = world.repo('shop', null);
    const none = 'none (no commit yet)';
    const file = writeMstack(
      world.home,
      { path: repo.path, branch: 'main', head: none, tree: none, status: [] },
      { written: new Date(Date.now() - 120_000) },
    );
    return { repo, file };
  }

  test('may have a handoff that says so in place of its HEAD', async () => {
    const { file } = unborn();
    expect((await cli.check(file)).problems.filter(({ code }) => code === 'bad-identity')).toEqual([]);
  });

  test('has no fingerprint', async () => {
    const { repo } = unborn();
    expect(await cli.run('fingerprint', repo.path)).toMatchObject({
      code: 1,
      out: '',
      err: expect.stringContaining('no commit'),
    });
  });

  test('has nothing to compare until its first commit', async () => {
    const { repo } = unborn();
    expect(await faulty()).toMatchObject({
      verdict: 'unknown',
      summary: expect.stringContaining('no commit yet'),
    });
    repo.commit('first', { 'a.txt': 'one\n' });
    expect((await faulty()).verdict).toBe('drifted');
  });
});

test('SHA-256 repos work throughout', async () => {
  const repo = world
    .repo('shop', { 'a.txt': 'one\n' }, '--object-format=sha256')
    .write({ 'a.txt': 'two\n', 'n.txt': 'n' });
  const file = world.handoff(repo);
  expect(await cli.check(file)).toMatchObject({
    code: 0,
    recorded: { commit: expect.stringMatching(/^\w{64}$/) },
  });
  const at = repo.commit('work');
  expect((await cli.check(file)).changes.work).toMatchObject({ fate: 'committed', at });
});

test.skipIf(IS_STAND_IN_DISK)('a repo with 100,000 untracked files is checked in full', async () => {
  const { repo, file } = await snapshotted();
  for (let folder = 0; folder < 100; folder++) {
    mkdirSync(repo.file(`many${folder}`));
    for (let index = 0; index < 1000; index++) writeFileSync(repo.file(`many${folder}/${index}`), '');
  }
  expect((await cli.run('fingerprint', repo.path)).out.trim()).toBe(repo.fingerprint());
  const { drift, changes } = await cli.check(file);
  expect([drift.verdict, changes.files.length]).toEqual(['drifted', 100_000]);
});

test.runIf(isPosix)('a git that hangs is killed, with what it started', async () => {
  const { repo } = world.dirty();
  const git = execFileSync('which', ['git']).toString().trim();
  world.script(
    'bin/git',
    `if [ "$(pwd -P)" = '${repo.path}' ]; then sleep 600 & echo $! >> '${world.path('pids')}'; wait; fi\nexec ${git} "$@"`,
  );
  const drift = await faulty({
    PATH: `${world.path('bin')}:${world.env.PATH}`,
    HANDOFF_DESK_GIT_TIMEOUT_MS: '3000',
  });
  expect(drift).toMatchObject({ verdict: 'unknown', summary: expect.stringContaining('timed out') });
  const pids = readFileSync(world.path('pids'), 'utf8').trim().split('\n');
  const living = () =>
    execFileSync('ps', ['-A', '-o', 'pid=,stat='])
      .toString()
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([pid, state]) => pids.includes(pid) && !state.startsWith('Z'));
  await expect.poll(living).toEqual([]);
});

test.runIf(isPosix)('with no git, handoffs are still listed', () => {
  const { handoffs } = JSON.parse(world.run(['list', '--json'], { env: { PATH: world.pathWith() } }).out);
  expect(handoffs).toMatchObject([
    {
      title: 'Healthy',
      drift: {
        verdict: 'unknown',
        summary: 'Git was not found',
        fix: expect.stringContaining('Install git'),
      },
    },
  ]);
});

test('a branch or a path that starts with a dash never becomes an option', async () => {
  const { repo } = world.dirty();
  const option = `--output=${world.path('written')}`;
  const [file, parked] = ['main', option].map((branch, index) =>
    world.write(
      `h${index}.md`,
      mstackText(
        { ...stateOf(repo), branch, status: [`?? ${option}`, ' M -p', '?? ../outside'] },
        {},
      ).replace('Base branch: main', `Base branch: ${option}`),
    ),
  );
  repo.write({ '-R': 'x', '--stat': 'y' }).commit('dashes');
  expect((await cli.check(parked)).drift.verdict).toBe('needs-decision');
  expect((await cli.check(file)).changes.files).toContainEqual({ path: '-R', status: 'added' });
  expect((await cli.run('diff', file)).out).toContain('+++ b/--stat');
  expect(() => readFileSync(world.path('written'))).toThrow(/ENOENT/);
});

describe.runIf(isPosix)('a filter or diff program that is missing is named', () => {
  test.each([
    ['filter.lfs.process', 'git-lfs-absent filter-process', 'git-lfs-absent'],
    ['filter.lfs.clean', 'git-lfs-absent clean -- %f', 'git-lfs-absent'],
    ['filter.lfs.clean', 'git lfs-absent clean', 'git-lfs-absent'],
    ['filter.lfs.clean', '/no/such/crypt', '/no/such/crypt'],
    ['diff.lfs.textconv', 'no-such-converter', 'no-such-converter'],
  ])('as %s = %s', async (key, command, program) => {
    const repo = world.repo('maps', { '.gitattributes': '*.bin filter=lfs diff=lfs\n', 'map.bin': 'one\n' });
    world.handoff(repo.write({ 'map.bin': 'two\n' }));
    repo.git('config', '--global', key, command);
    if (key.startsWith('filter')) repo.git('config', '--global', 'filter.lfs.required', 'true');
    const { verdict, summary, fix } = await faulty();
    expect(verdict).toBe('unknown');
    expect(summary).toContain(`Git needs ${program} `);
    expect(fix).not.toContain('fsck');
  });
});
