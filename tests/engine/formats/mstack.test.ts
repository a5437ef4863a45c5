import { readFileSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readHandoff } from '../../../electron/engine/tasks/read/handoff';
import { cli } from '../../helpers/cli';
import { blocksOf, parsed } from '../../helpers/desk';
import { keepToSha1, world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
import { codes } from '../../helpers/world';
import { edited, SAMPLE } from './mstack-sample';

const HEAD = '3f9c2ab41d7e5c08b6a19f2e7d40c3a85b16e9f2';

test('the sample gives every field', () => {
  const handoff = parsed(SAMPLE);
  expect(handoff).toMatchObject({
    format: 'mstack',
    title: 'Fix CSV export quoting',
    writtenAt: '2026-12-20T13:30:00.000Z',
    folder: '/home/me/code/shop',
    recorded: { branch: 'fix/export', commit: HEAD, fingerprint: 'cf23a2cf357d3a02' },
    nextStep: 'Quote fields that hold a newline, in `writeRow`.',
    openQuestions: [
      { text: 'Should empty cells be quoted?', note: 'Recommended: no, the old exports never did.' },
    ],
    gates: [
      { command: 'npm test -- export', status: 'green' },
      { command: 'npm run lint', status: 'due' },
    ],
    listedPaths: [
      { path: 'a.txt', isUntracked: false },
      { path: 'd/n.txt', isUntracked: true },
    ],
    baseBranch: 'main',
    problems: [],
  });
});

test("the sample's overview has a block for each section", async () => {
  const blocks = await blocksOf(parsed(SAMPLE));
  expect(blocks.map(({ heading }) => heading)).toEqual([
    'Goal',
    'Decisions',
    'Uncommitted at the handoff',
    'State',
    'Scope',
    'Gotchas',
    'Suggested skills',
  ]);
});

test("the sample's state is shown as facts", async () => {
  const blocks = await blocksOf(parsed(SAMPLE));
  expect(blocks[3].facts.map(({ label }) => label)).toEqual([
    'Base branch',
    'Upstream',
    'Ahead/behind',
    'Pull request',
    'Plan',
    'Existing stashes',
    'Worktrees and background jobs',
    'Tree health',
  ]);
});

test.each([
  ['missing-title', 1, /# Handoff: Fix.*/, ''],
  ['bad-identity', 2, /^Repository:.*/m, ''],
  ['bad-identity', 3, HEAD, 'abc'],
  ['bad-identity', 3, 'Repository: /home/me', 'Repository: home/me'],
  ['bad-identity', 3, ' | Written: 2026-12-20 14:30 CET', ''],
  ['missing-section', 51, '## Gotchas', 'Gotchas'],
  ['section-order', 5, '## Start here', '## Preface\n\nHello\n\n## Start here'],
  ['section-order', 47, /(## Gotchas\n\n.*\n\n)(## Suggested skills\n\n.*\n\n)/, '$2$1'],
  ['empty-section', 47, /- The upload test.*/, ''],
  ['incomplete-gate', 38, ' at 3f9c2ab,', ','],
  ['incomplete-gate', 38, ', result: `12 passed`', ''],
  ['incomplete-gate', 38, /Green: .*/, 'Green: at 3f9c2ab, result: fine'],
])('%s is an error on line %i', (code, line, from, to) => {
  expect(edited(from, to).problems).toMatchObject([{ code, line, severity: 'error' }]);
});

test('a damaged identity line still gives the fields that parse', () => {
  expect(edited('cf23a2cf357d3a02', 'zz')).toMatchObject({
    folder: '/home/me/code/shop',
    recorded: { branch: 'fix/export', commit: HEAD, fingerprint: null },
  });
});

test('a stale gate is a warning, and is due', () => {
  expect(edited('at 3f9c2ab,', 'at 1234567,')).toMatchObject({
    problems: [{ code: 'stale-gate', severity: 'warning', line: 38 }],
    gates: [{ status: 'due' }, { status: 'due' }],
  });
});

test('inside-repo is a warning until the file is ignored', async () => {
  keepToSha1();
  const { repo, file } = world.dirty();
  repo.write({ 'note.md': readFileSync(file) });
  expect(await cli.check(repo.file('note.md'))).toMatchObject({
    format: 'mstack',
    problems: [{ code: 'inside-repo', severity: 'warning' }],
  });
  repo.write({ '.git/info/exclude': 'note.md\n' });
  expect(await cli.check(repo.file('note.md'))).toMatchObject({ code: 0, problems: [] });
});

describe('the time', () => {
  test.each([
    ['14:30 UTC', '14:30'],
    ['14:30 PST', '22:30'],
    ['14:30 +01:00', '13:30'],
    ['14:30 -0500', '19:30'],
    ['14:30 UTC-3', '17:30'],
    ['14:30 Europe/Madrid', '13:30'],
    ['2:30 pm (EST)', '19:30'],
    ['14:30', '14:30'],
  ])('%s is %s in UTC', (clock, utc) =>
    expect(edited('14:30 CET', clock).writtenAt).toBe(`2026-12-20T${utc}:00.000Z`),
  );

  const UNDATED = SAMPLE.replace('2026-12-20 14:30 CET', 'after lunch');

  test("falls back on the file's name, with a warning", () => {
    const named = parsed(UNDATED, 'home/.mstack/handoffs/shop/2026-11-02-0915-5-things.md');
    expect(named.writtenAt).toBe('2026-11-02T09:15:00.000Z');
    expect(codes(named)).toEqual(['unclear-date']);
  });

  test("falls back on the file's mtime where its name has no date", () => {
    const path = world.write('plain.md', UNDATED);
    utimesSync(path, 1_800_000_000, 1_800_000_000);
    expect(readHandoff(path).handoff.writtenAt).toBe(new Date(1_800_000_000_000).toISOString());
  });
});

test.each([
  ['none', []],
  ['None. Everything was approved.', []],
  ['None of the keys work, which one is live?', ['None of the keys work, which one is live?']],
  ['\n  - one way?\n    - Recommended: yes\n  - or two?', ['One way?', 'Or two?']],
])('"Blocked on the user" with %j asks %j', (text, questions) => {
  expect(edited(/should empty.*/, text).openQuestions.map((question) => question.text)).toEqual(questions);
});

test("listed paths may be in git's quotes, or be a rename", () => {
  const { listedPaths } = edited(
    '`?? d/n.txt`',
    '`?? "caf\\303\\251 \\"x\\".txt"`\n  - `R  old.txt -> new.txt`',
  );
  expect(listedPaths!.map(({ path }) => path)).toEqual(['a.txt', 'café "x".txt', 'old.txt', 'new.txt']);
});

test('a path may hold a bar', () =>
  expect(edited('/home/me/code/shop |', '/home/me/a | b |').folder).toBe('/home/me/a | b'));

test('two repos may share a folder name', async () => {
  const [first, second] = ['one/shop', 'two/shop'].map((name) => world.dirty(name, { title: name }).repo);
  expect((await cli.list()).map(({ repo, state }) => [repo.path, state]).sort()).toEqual([
    [first.path, 'pending'],
    [second.path, 'pending'],
  ]);
});

test('the prompt points at the file and carries none of it', async () => {
  const { file } = world.dirty('shop', { next: 'run `$(rm -rf x)`' });
  const { out } = await cli.run('prompt', file);
  expect(out).toContain(`Read ${file} completely`);
  const advice = out.split('\n').find((line) => line.includes('"Start here"'));
  expectInOrder(advice, ['"Start here"', 'do not redo', 'first gate again']);
  expect(out).not.toMatch(/[`$]/);
});
