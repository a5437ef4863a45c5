import { readFileSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readHandoff } from '../../../electron/engine/catalog/read-handoff';
import { formatOf } from '../../../electron/engine/formats';
import { LONG_SLOTS } from '../../../electron/engine/formats/mstack/slots';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, FAKE_TOKEN, sample } from '../../helpers/world';

const SAMPLE = sample('mstack.md');
const HEAD = '3f9c2ab41d7e5c08b6a19f2e7d40c3a85b16e9f2';
const edited = (from: string | RegExp, to: string) => {
  expect(SAMPLE).toMatch(from);
  return parsed(SAMPLE.replace(from, to));
};
const withGotcha = (text: string) => edited('- The upload test', `- ${text}\n- The upload test`);
const GOTCHA_LINE = 49;

test('reads the whole sample', async () => {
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
  const blocks = await formatOf(handoff).describe(handoff, { cited: null, options: {} });
  expect(blocks.map(({ heading }) => heading)).toEqual([
    'Goal',
    'Decisions',
    'Uncommitted at the handoff',
    'State',
    'Scope',
    'Gotchas',
    'Suggested skills',
  ]);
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
])('%s on line %i', (code, line, from, to) => {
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

test('inside-repo is a warning until the file is ignored', () => {
  const { repo, file } = world.dirty();
  repo.write({ 'note.md': readFileSync(file) });
  expect(world.check(repo.file('note.md'))).toMatchObject({
    format: 'mstack',
    problems: [{ code: 'inside-repo', severity: 'warning' }],
  });
  repo.write({ '.git/info/exclude': 'note.md\n' });
  expect(world.check(repo.file('note.md'))).toMatchObject({ code: 0, problems: [] });
});

describe('placeholders', () => {
  const slots =
    'command|branch|base|path|title|decision|question|full SHA|short SHA|recorded SHA|this file|repository root|skill name|reason|status code';
  test('each slot is found, in a code span too', () => {
    for (const slot of [
      ...slots.split('|'),
      ...Object.entries(LONG_SLOTS).map(([opening, length]) => opening.padEnd(length, '.')),
    ]) {
      expect(withGotcha(`See \`<${slot}>\``).problems, slot).toMatchObject([
        { code: 'placeholder', line: GOTCHA_LINE },
      ]);
    }
  });
  test('markup and generics are content', () =>
    expect(withGotcha('<div> <a href="x"> Map<K, V> <pathname>').problems).toEqual([]));
});

describe('secrets', () => {
  const noise = 'aB3dE6gH9'.repeat(4);
  test.each([
    ['', FAKE_TOKEN],
    ['', `github${'_pat_'}${noise}`],
    ['', `sk-${noise}`],
    ['', `AKIA${'Q7'.repeat(8)}`],
    ['', `xoxb-${noise}`],
    ['', `AIza${noise.slice(1)}`],
    ['', `eyJ${noise}.eyJ${noise}.${noise}`],
    ['postgres://me:', 'hunter@db/x'],
    ['DB_PASSWORD=', 'letmein'],
    ['passwd = ', 'letmein'],
    ['client_secret: ', 'letmein2'],
    ['"api key": "', 'letmein2"', 'warning'],
    ['**Token:** ', 'letmein2', 'warning'],
    ['PGPASSWORD=', 'letmein', 'warning'],
    ['authToken = "', 'letmein"', 'warning'],
    ['clientSecret: ', noise, 'warning'],
  ])('%s%s is reported and masked', (label, value, severity = 'error') => {
    const handoff = edited('Resume point: quote', `Resume point: use ${label}${value} to quote`);
    expect(handoff.problems).toMatchObject([{ code: 'secret', severity, line: 11 }]);
    expect(JSON.stringify(handoff)).not.toContain(value.slice(0, 6));
  });

  test.each([
    'TOKEN=$STAGING_TOKEN',
    'password=<yours>',
    'token: whichever',
    'secret=abc',
    'https://example.com:8080/a@b',
    'task-runner-configuration-files',
  ])('%s is none', (text) => {
    expect(withGotcha(text).problems).toEqual([]);
  });

  test('a private key is masked through its END line, and later lines keep their numbers', () => {
    const fence = (word) => `-----${word} RSA PRIVATE${' '}KEY-----`;
    const handoff = withGotcha(`${fence('BEGIN')}\n${noise}\nshort\n${fence('END')}\n<reason>`);
    expect(handoff.problems).toMatchObject([
      { code: 'secret', line: GOTCHA_LINE },
      { code: 'placeholder', line: GOTCHA_LINE + 4 },
    ]);
    expect(handoff.document).not.toMatch(/aB3d|short|END RSA/);
    expect(withGotcha(`a line like ${fence('BEGIN')}`).document).toContain('## If the state changed');
  });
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
  ])('%s', (clock, utc) => expect(edited('14:30 CET', clock).writtenAt).toBe(`2026-12-20T${utc}:00.000Z`));

  test("falls back on the file's name, then on its mtime, with a warning", () => {
    const text = SAMPLE.replace('2026-12-20 14:30 CET', 'after lunch');
    const named = parsed(text, 'home/.mstack/handoffs/shop/2026-11-02-0915-5-things.md');
    expect([named.writtenAt, codes(named)]).toEqual(['2026-11-02T09:15:00.000Z', ['unclear-date']]);
    const path = world.write('plain.md', text);
    utimesSync(path, 1_800_000_000, 1_800_000_000);
    expect(readHandoff(path).handoff.writtenAt).toBe(new Date(1_800_000_000_000).toISOString());
  });
});

test.each([
  ['none', []],
  ['None. Everything was approved.', []],
  ['None of the keys work, which one is live?', ['None of the keys work, which one is live?']],
  ['\n  - one way?\n    - Recommended: yes\n  - or two?', ['One way?', 'Or two?']],
])('Blocked on the user: %j', (text, questions) => {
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

test('two repos may share a folder name', () => {
  const [first, second] = ['one/shop', 'two/shop'].map((name) => world.dirty(name, { title: name }).repo);
  expect(
    world
      .list()
      .map(({ repo, state }) => [repo.path, state])
      .sort(),
  ).toEqual([
    [first.path, 'pending'],
    [second.path, 'pending'],
  ]);
});

test('the prompt points at the file and carries none of it', () => {
  const { file } = world.dirty('shop', { next: 'run `$(rm -rf x)`' });
  const { out } = world.cli('prompt', file);
  expect(out).toContain(`Read ${file} completely`);
  expect(out).toMatch(/"Start here".*do not redo.*first gate again/);
  expect(out).not.toMatch(/[`$]/);
});
