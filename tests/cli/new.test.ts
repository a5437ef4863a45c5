import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../build/scenario/repo';
import { holdsSecret } from '../../electron/common/secrets';
import { cli } from '../helpers/cli';
import { parsed } from '../helpers/desk';
import { world } from '../helpers/setup';
import { FAKE_TOKEN, imprint, isPosix } from '../helpers/world';

const create = (repo, ...args) => cli.run('new', repo.path, '--title', 'Fix it', '--next', 'Go on', ...args);

describe('in a clone with a commit to push, a stash, a worktree and edits', () => {
  const odd = isPosix ? ' odd `"name"\n' : 'odd `name`';

  function busyClone() {
    world.repo('origin').git('clone', '-q', '.', world.path('shop'));
    const repo = new Repo(world.path('shop'), world.env);
    repo.commit('Ahead');
    repo.write({ 'a.txt': 'stashed' }).git('stash', 'push', '-m', 'half done');
    repo.worktree(world.path('linked'), 'other');
    repo.write({ 'a.txt': 'two\n', [odd]: '' });
    return repo;
  }

  const write = async (repo) =>
    (
      await create(
        repo,
        ...['--title', 'Café / export', '--next', 'quote it', '--goal', 'Why.\n## Gates\n```'],
        ...['--gate', 'echo `x`', '--gate', 'npm test', '--decision', 'Keep CRLF', '--gotcha', 'Slow'],
      )
    ).out.trim();

  test('nothing in the repo changes', async () => {
    const repo = busyClone();
    const before = imprint(repo.path);
    expect(existsSync(await write(repo))).toBe(true);
    expect(imprint(repo.path)).toEqual(before);
  });

  test("the file is named by its time and title, in the repo's mstack folder", async () => {
    const file = await write(busyClone());
    expect(dirname(file)).toBe(join(world.mstack, 'shop'));
    expect(basename(file)).toMatch(/^\d{4}-\d\d-\d\d-\d{4}-café-export\.md$/);
  });

  test('the handoff is valid and in sync', async () => {
    const repo = busyClone();
    const file = await write(repo);
    expect(await cli.check(file)).toMatchObject({
      code: 0,
      problems: [],
      nextStep: 'Quote it',
      recorded: { fingerprint: repo.fingerprint() },
      gates: [{ command: 'echo `x`', status: 'due' }, { status: 'due' }],
    });
  });

  test('the text holds the real state', async () => {
    const text = readFileSync(await write(busyClone()), 'utf8');
    for (const fact of [
      'Upstream: origin/main',
      '1 ahead, 0 behind',
      'half done',
      world.path('linked'),
      'Keep CRLF',
      'Slow',
    ])
      expect(text).toContain(fact);
    expect(parsed(text).listedPaths!.map(({ path }) => path)).toEqual(['a.txt', odd]);
  });
});

test('it never overwrites a handoff', async () => {
  const repo = world.repo();
  expect(new Set([(await create(repo)).out, (await create(repo)).out, (await create(repo)).out]).size).toBe(
    3,
  );
  expect(readdirSync(join(world.mstack, 'shop'))).toHaveLength(3);
});

test.each([
  ['a secret', ['--gotcha', FAKE_TOKEN], /secret in the gotchas/],
  ['a blank title', ['--title', ' '], /needs a title/],
  ["a slot of mstack's template", ['--goal', 'see <path>'], /unfilled placeholder/],
])('it refuses %s', async (_, args, cause) => {
  expect(await create(world.repo(), ...args)).toMatchObject({ code: 2, err: expect.stringMatching(cause) });
  expect(await cli.list()).toEqual([]);
});

test('it refuses a repo without commits', async () =>
  expect(await create(world.repo('shop', null))).toMatchObject({
    code: 2,
    err: expect.stringContaining('no commit'),
  }));

test.each([
  ['a long next step', '--next', `Go on${' and on'.repeat(900)}`],
  ['a next step with a fence', '--next', 'Run this:\n```sh\nmake  all\n\n## not a section\n```'],
  ['a goal with a fence of tildes', '--goal', 'Keep:\n~~~\n  indented  text\n~~~\nand this'],
  ['a gate with two spaces', '--gate', 'grep "a  b" file'],
  ['a gate with backticks', '--gate', 'echo `date`'],
  ['a decision with a fence', '--decision', 'This shape:\n```json\n{ "a":  1 }\n```'],
  ['a gotcha that quotes a gate', '--gotcha', 'It prints\n```\n- Green: no\n```'],
])('the file holds %s as it was typed', async (_, flag, typed) => {
  const file = (await create(world.repo(), flag, typed)).out.trim();
  expect(readFileSync(file, 'utf8')).toContain(typed);
  expect(await cli.check(file)).toMatchObject({ code: 0, problems: [] });
});

test('a gate is read back as it was typed', async () =>
  expect(
    (await cli.check((await create(world.repo(), '--gate', 'grep "a  b" file')).out.trim())).gates,
  ).toMatchObject([{ command: 'grep "a  b" file' }]));

test.each(['```js\nleft open', '## Gates\n- Green: `made up`'])(
  'a goal of %j leaves the sections whole',
  async (goal) => {
    const file = (await create(world.repo(), '--goal', goal, '--gate', 'npm test')).out.trim();
    expect(await cli.check(file)).toMatchObject({ problems: [], gates: [{ command: 'npm test' }] });
  },
);

describe.each([
  ['a tag in the title', 'main', ['--title', 'Fix the <title> tag'], 'Fix the <title> tag'],
  [
    'a branch that starts like a key',
    'fix/sk-rework-the-skeleton-loader-states',
    [],
    'sk-rework-the-skeleton-loader-states',
  ],
])('%s', (_, branch, args, typed) => {
  const onBranch = () => {
    const repo = world.repo();
    repo.git('switch', '-qC', branch);
    return repo;
  };

  test('is refused with the objection and the way past it', async () => {
    expect(await create(onBranch(), ...args)).toMatchObject({
      code: 2,
      err: expect.stringMatching(/mstack's checker.*--force/),
    });
    expect(existsSync(world.mstack)).toBe(false);
  });

  test('is written with --force, and can be resumed', async () => {
    const { code, out, err } = await create(onBranch(), ...args, '--force');
    expect({ code, err }).toEqual({ code: 0, err: expect.stringContaining("mstack's checker") });
    expect(readFileSync(out.trim(), 'utf8')).toContain(typed);
    const report = await cli.check(out.trim());
    expect(report).toMatchObject({
      drift: { verdict: 'in-sync' },
      prompt: expect.stringContaining(out.trim()),
    });
    expect(JSON.stringify(report)).toContain(typed);
  });
});

test('an objection to a secret does not repeat it', async () => {
  const { err } = await create(world.repo(), '--gotcha', `Use ${FAKE_TOKEN}`, '--force');
  expect(err).toContain('a secret in the gotchas');
  expect(err).not.toContain(FAKE_TOKEN);
});

test.each([
  `sk-${'a1B2'.repeat(8)}`,
  `sk-proj-${'abcd'.repeat(8)}-one-two`,
  'password = hunter22(old',
  'password = "getToken()"',
  'token = Pa55(word)',
])('%s is still taken for a secret', (text) => expect(holdsSecret(text)).toBe(true));

test('it says which task it supersedes, and how to keep both', async () => {
  const repo = world.repo();
  world.handoff(repo, { title: 'Fix the export', written: new Date(Date.now() - 3_600_000) });
  expect((await create(repo, '--title', 'Paint the buoys')).err).toBe('');
  const { err } = await create(repo, '--title', 'Fix the export header');
  const [, id] = /It supersedes "Fix the export"\. To keep both: handoff-desk reopen (\w+)/.exec(err)!;
  await cli.run('reopen', id);
  expect(await cli.titles()).toEqual(['Fix the export', 'Fix the export header', 'Paint the buoys']);
});
