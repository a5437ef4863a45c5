import { describe, expect, test } from 'vitest';
import { blocksOf, parsed } from '../../helpers/desk';
import { codes, sample } from '../../helpers/world';

const read = (text: string, name = 'shop/HANDOFF.md') => parsed(text, name);

describe('the branch and the commit', () => {
  test.each([
    'Branch: dev\nCommit: abc1234',
    '- **Branch:** `dev`\n- **HEAD**: abc1234 (pushed)',
    '> BRANCH： dev — up to date\n> HEAD at handoff: `abc1234` fix the thing',
    '| Field | Value |\n|---|---|\n| **Branch** | `dev` |\n| Last commit | abc1234 |',
    '| Branch | Commit |\n|---|---|\n| dev | abc1234 |',
    'git_branch: "dev" · git_commit: "abc1234"',
    'Branch: dev | Commit: [abc1234](https://example.com)',
    'Branch: dev\nCommit: 9999999\nHEAD at handoff: ABC1234',
    '**Branch:** dev **Newest verified commit:** abc1234',
    '> 2026-03-04 · `dev` @ `abc1234`',
    'Branch `dev` @ abc1234',
    '# Tides\n\nSaved at noon. On branch `dev` at `abc1234`, with a clean tree.',
    '# Tides\n## State\n- **Branch** `dev` @ abc1234 (pushed)',
    'Branch dev @ abc1234',
    'Branch / HEAD: `dev` @ `abc1234`',
    '## Branch\n\n`dev`\n\n## Recent commits\n```\nabc1234 (HEAD -> dev) Sand\ndef5678 Paint\n```',
    '## Already merged\nBranch: old\nHEAD: def5678\n## State\nBranch: dev\nCommit: abc1234',
  ])('are read from %j', (text) =>
    expect(read(text).recorded).toEqual({ branch: 'dev', commit: 'abc1234', fingerprint: null }),
  );

  test.each([
    'Base: abc1234\nMerge: abc1234\nPrevious commit: abc1234\nsession: abc1234\nCI run: 12345678',
    'Branch: N/A\nCommit: [hash here]',
    'Branch: we stayed where we were\nWe fixed it in abc1234.',
    '```\nBranch: dev\nCommit: abc1234\n```',
    '---\nparent:\n  commit: abc1234\n---',
    '| Commit | What |\n|---|---|\n| abc1234 | a |\n| def5678 | b |',
    'Base branch: main\nBranch strategy: gitflow\nSchema head: 20260827',
    'Branch: `dev` (merged)',
    'Branch: `web` and `api`\nCommit: abc1234..def5678',
    '# Tides\n## Done\n### Colours\nBranch: dev\nHEAD: abc1234',
    '# Tides\n## The legend\nCommit: abc1234',
    '# Tides\n## Commits\n- abc1234 Sand\n- def5678 Paint',
    'It was cut from the base branch `main` @ abc1234.',
    '# Tides\n## Already merged\nBranch `old` @ abc1234',
    '| Backup | branch `backup/1` |',
  ])('are not guessed from %j', (text) =>
    expect(read(text).recorded).toEqual({ branch: null, commit: null, fingerprint: null }),
  );

  test('are left out where labels disagree, with the reason', () =>
    expect(read('Commit: abc1234\nCommit: def5678')).toMatchObject({
      recorded: { commit: null },
      problems: [{ code: 'ambiguous-field', line: 2 }],
    }));
});

describe('the date', () => {
  test.each([
    'Created: 2026-03-04',
    'Date: 2026-03-01\n\n## Notes\n\n*Updated: 2026-03-04*',
    '# Tides (2026-03-04)',
    '# Tides — 4 March 2026',
    '# Tides\n\nWritten 2026-03-04 by the night session.',
    '# Tides\n\nWritten by the night shift (remote) on 2026-03-04, for whoever is next.',
    '# Tides\n\n> Wednesday\n> March 4, 2026 · tests pass',
    '# Tides\n\nSession: 2026-03-01 to 2026-03-04',
    '# Tides\n\nDate: 2026-03-01\n\n## Update, 2026-03-04: the legend',
    '# Tides\n\n## 2026-03-01 Paint\n\n## 2026-03-04 Sand',
    '# Tides (2026-02-01)\n\n## 2026-03-04 Sand\n\n## 2026-03-01 Paint',
    '# Tides\n\nCreated: 2026-02-01\n\n## Paint (2026-03-01)\n\n## Sand (2026-03-04)',
    '# Tides\n\nDate: 2026-02-01\n\n## Session 2, March 4, 2026',
    '# Tides\n\n## 2026-03-01\nThe regatta is on 2026-06-01.\n\n## 2026-03-04',
    '# Tides\n\nDate: 2026-02-01\n\n## Log\n- 2026-03-01: paint\n- **2026-03-04** sand',
    '# Tides\n\nDate: 2026-03-04\n\n## Roadmap\n### 2026-04-01 Beta\n### 2026-05-01 Launch',
  ])('is read from %j', (text) => expect(read(text).writtenAt).toBe('2026-03-04T00:00:00.000Z'));

  test.each([
    ['handoff-2026-03-04-0915.md', '09:15'],
    ['handoff_20260304_091500.md', '09:15'],
    ['tides_2026-03-04.md', '00:00'],
    ['2026-03-04-tides/handoff.md', '00:00'],
  ])('is read from the name %s', (name, clock) =>
    expect(read('# Tides', `handoffs/${name}`).writtenAt).toBe(`2026-03-04T${clock}:00.000Z`),
  );

  test.each([
    '# Tides\n\nDeadline: 2026-03-04',
    '# Tides\n\nThe regatta is on 2026-03-04.',
    '# Launch on 2099-03-04',
    '# Tides\n\n## The server\n\nCreated: 2026-03-04',
    '# Tides\n\nShipped 2026-05-01.\n\n## Session 2026-03-04',
  ])('is not taken from %j', (text) => expect(read(text).isUndated).toBe(true));

  test('is not guessed where it is ambiguous', () =>
    expect(read('Date: 03/04/2026')).toMatchObject({
      isUndated: true,
      problems: [{ code: 'unclear-date' }],
    }));
});

describe('the title', () => {
  const BODY = '## Goal\nChart the tides. They vary.\n## Next steps\n- Sand it';
  test.each([
    ['# Handoff: tide tables', 'Handoff: tide tables'],
    ['# Latest Handoff', 'Chart the tides'],
    ['# HANDOFF.md — 2026-03-04 (read this first)', 'Chart the tides'],
    ['# 项目交接文档', 'Chart the tides'],
    ['# Shop — Session Handoff', 'Chart the tides'],
    ['# Tide Tables Project Handover', 'Tide Tables — Chart the tides'],
    ['---\ntopic: Neap tides\n---\n# Handoff', 'Neap tides'],
  ])('under %j is %j', (head, title) => expect(read(`${head}\n${BODY}`).title).toBe(title));

  test("falls back on the file's name", () =>
    expect(read('# Handoff\n## Next steps\n- Sand it', 'handoffs/2026-03-04-neap-tides.md').title).toBe(
      'Neap tides',
    ));

  test('falls back on the next step', () =>
    expect(read('# Handoff\n## Next steps\n- Sand it.').title).toBe('Sand it'));

  test('takes a short step whole', () =>
    expect(read('# Handoff\n## Next steps\n- Stop the pump. Only then open `valve`.').title).toBe(
      'Stop the pump. Only then open valve',
    ));

  test.each([
    `## Next steps\n- Sand the deck. ${'Then go over it again. '.repeat(9)}`,
    '## Next steps\n- Sand the deck:\n  - the bow\n  - the stern',
    '## Next steps\n- Maybe sand the deck. Ask first.',
    'The next step is to sand the deck, and to go over it again and again until no splinter is left anywhere on it.',
  ])('is no part of the step in %j', (body) => expect(read(`# Handoff\n${body}`).title).toBe('Handoff'));
});

describe('front matter', () => {
  const withKeys = (keys: string) => read(`---\n${keys}\n---\n## Notes\n`);
  test.each([
    ['topic: >-\n  CSV | TSV\n  export', 'CSV | TSV export'],
    ['topic: "The \\"tide\\" table" # for now', 'The "tide" table'],
    ['topic: Fix: the tide table', 'Fix: the tide table'],
    ['topic: [WIP] Tide table', '[WIP] Tide table'],
    ['topic: Fix bug #42', 'Fix bug #42'],
    ['tags: [a, b\ntopic: Tide table', 'Tide table'],
    ['tags: *nowhere\ntopic: "Tide table"', 'Tide table'],
  ])('%j gives the title %j', (keys, title) => expect(withKeys(keys).title).toBe(title));

  test('keeps a hash of digits as it is', () =>
    expect(withKeys('git:\n  commit: 0897030').recorded.commit).toBe('0897030'));

  test.each(['next: Sand it', 'next_steps:\n- Sand it\n- Paint', 'next_steps: ["Sand it", Paint]'])(
    '%j gives the step',
    (keys) => expect(withKeys(keys).nextStep).toBe('Sand it'),
  );

  test('that is never closed ends with its paragraph', () =>
    expect(read('---\nbranch: dev\n\n## Next steps\n- Sand it')).toMatchObject({
      recorded: { branch: 'dev' },
      nextStep: 'Sand it',
    }));
});

test.each([
  ['as it is', (text) => text],
  ['indented with tabs', (text) => text.replaceAll('  ', '\t')],
  ['in a fence', (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
])('a YAML file is read by its keys, %s', (_, change) => {
  const handoff = read(change(sample('plain.yaml')), 'handoff.yaml');
  expect(handoff).toMatchObject({
    title: 'Let people share a wishlist by link',
    nextStep: 'Render the shared page',
    openQuestions: [{ text: 'Should a link expire?' }],
    isPlainText: true,
  });
  expect(codes(handoff)).toEqual([]);
});

test.each([
  [sample('plain/12-overview-keyword.md'), ['Where we are']],
  [
    '# Tides\nThe tables for the east coast are drawn up to June.\n## Files\nx\n## Current state\nHalf.',
    ['Introduction', 'Current state'],
  ],
  [
    '# Tides\n## What this is\nA chart.\n## Status codes of the goal API\nx\n## 2. Goal\nCharts.',
    ['What this is', 'Goal'],
  ],
  ['# Tides\n## State\nHalf.\n### Next steps\n- Sand it', ['State']],
])('the overview of %j has the blocks %j', async (text, headings) => {
  expect((await blocksOf(read(text))).map(({ heading }) => heading)).toEqual(headings);
});
