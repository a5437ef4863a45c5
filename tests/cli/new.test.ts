import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { holdsSecret } from '../../electron/common/secrets';
import { world } from '../helpers/setup';
import { FAKE_TOKEN } from '../helpers/world';

const create = (repo, ...args) =>
  world.cli('new', repo.path, '--title', 'Fix it', '--next', 'Go on', ...args);

test.each([
  ['--next', `Go on${' and on'.repeat(900)}`],
  ['--next', 'Run this:\n```sh\nmake  all\n\n## not a section\n```'],
  ['--goal', 'Keep:\n~~~\n  indented  text\n~~~\nand this'],
  ['--gate', 'grep "a  b" file'],
  ['--gate', 'echo `date`'],
  ['--decision', 'This shape:\n```json\n{ "a":  1 }\n```'],
  ['--gotcha', 'It prints\n```\n- Green: no\n```'],
])('the file holds %s as it was typed (%#)', (flag, typed) => {
  const file = create(world.repo(), flag, typed).out.trim();
  expect(readFileSync(file, 'utf8')).toContain(typed);
  expect(world.check(file)).toMatchObject({ code: 0, problems: [] });
});

test('a gate is read back as it was typed', () =>
  expect(world.check(create(world.repo(), '--gate', 'grep "a  b" file').out.trim()).gates).toMatchObject([
    { command: 'grep "a  b" file' },
  ]));

test.each(['```js\nleft open', '## Gates\n- Green: `made up`'])(
  'a goal of %j leaves the sections whole',
  (goal) => {
    const file = create(world.repo(), '--goal', goal, '--gate', 'npm test').out.trim();
    expect(world.check(file)).toMatchObject({ problems: [], gates: [{ command: 'npm test' }] });
  },
);

describe.each([
  ['a tag in the title', 'main', ['--title', 'Fix the <title> tag'], 'Fix the <title> tag'],
  ['code that assigns a token', 'main', ['--next', 'Use const token = getToken()'], 'token = getToken()'],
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

  test('is refused with the objection and the way past it', () => {
    expect(create(onBranch(), ...args)).toMatchObject({
      code: 2,
      err: expect.stringMatching(/mstack's checker.*--force/),
    });
    expect(existsSync(world.mstack)).toBe(false);
  });

  test('is written with --force, and can be resumed', () => {
    const { code, out, err } = create(onBranch(), ...args, '--force');
    expect({ code, err }).toEqual({ code: 0, err: expect.stringContaining("mstack's checker") });
    expect(readFileSync(out.trim(), 'utf8')).toContain(typed);
    const report = world.check(out.trim());
    expect(report).toMatchObject({
      drift: { verdict: 'in-sync' },
      prompt: expect.stringContaining(out.trim()),
    });
    expect(JSON.stringify(report)).toContain(typed);
  });
});

test('an objection to a secret does not repeat it', () => {
  const { err } = create(world.repo(), '--gotcha', `Use ${FAKE_TOKEN}`, '--force');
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
