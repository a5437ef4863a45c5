import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

const note = (text: string, name = 'HANDOFF.md') => parsed(text, name);
const hoursAgo = (hours) => new Date(Date.now() - hours * 3_600_000);

test('reads both samples', () => {
  expect(note(sample('plain-labels.md'))).toMatchObject({
    format: 'markdown',
    title: 'Session handoff: image pipeline',
    writtenAt: '2026-12-17T00:00:00.000Z',
    recorded: { branch: 'perf/images', commit: 'c41be07', fingerprint: null },
    nextStep: 'Move the resize into the worker.',
    openQuestions: [{ text: 'Do we still need the 4K variant?' }],
    problems: [],
  });
  expect(note(sample('plain-front-matter.md'))).toMatchObject({
    title: 'Search ranking',
    writtenAt: '2026-12-19T21:05:00.000Z',
    recorded: { branch: 'feat/search', commit: '0412977' },
    nextStep: 'Weight titles above bodies.',
    problems: [],
  });
});

test.each([
  'Branch: dev\nCommit: abc1234',
  '- **Branch:** `dev`\n- **HEAD**: abc1234 (pushed)',
  '> BRANCH： dev — up to date\n> HEAD at handoff: `abc1234` fix the thing',
  '| Field | Value |\n|---|---|\n| **Branch** | `dev` |\n| Last commit | abc1234 |',
  '| Branch | Commit |\n|---|---|\n| dev | abc1234 |',
  'git_branch: "dev" · git_commit: "abc1234"',
  'Branch: dev | Commit: [abc1234](https://example.com)',
  'Branch: dev\nCommit: 9999999\nHEAD at handoff: ABC1234',
])('labelled fields: %j', (text) =>
  expect(note(text).recorded).toEqual({ branch: 'dev', commit: 'abc1234', fingerprint: null }),
);

test.each([
  'Base: abc1234\nMerge: abc1234\nPrevious commit: abc1234\nsession: abc1234\nCI run: 12345678',
  'Branch: N/A\nCommit: [hash here]',
  'Branch: we stayed where we were\nWe fixed it in abc1234.',
  '```\nBranch: dev\nCommit: abc1234\n```',
  '---\nparent:\n  commit: abc1234\n---',
  '| Commit | What |\n|---|---|\n| abc1234 | a |\n| def5678 | b |',
])('no guess from %j', (text) =>
  expect(note(text).recorded).toEqual({ branch: null, commit: null, fingerprint: null }),
);

test('labels that disagree give no value, and say why', () => {
  expect(note('Commit: abc1234\nCommit: def5678')).toMatchObject({
    recorded: { commit: null },
    problems: [{ code: 'ambiguous-field', line: 2 }],
  });
});

test.each(['date', 'Created', 'Generated', 'Last updated'])('%s is the date', (label) =>
  expect(note(`${label}: 2026-03-04`).writtenAt).toBe('2026-03-04T00:00:00.000Z'),
);

test.each(['## Next steps', '### Action items', '## To resume', '**Next steps:**', 'Next steps\n----------'])(
  'the next step under %j',
  (heading) => {
    expect(
      note(
        `# Work\n\n${heading}\n\nIn order:\n\n- [x] over\n- [ ] **First** thing\n- Second\n\n## Blockers\n\nNone.`,
      ),
    ).toMatchObject({ nextStep: 'First thing', openQuestions: [] });
  },
);

test("a bare title yields to the file's name", () =>
  expect(note('# Handoff\n\nText', '.claude/handoffs/auth.md').title).toBe('auth.md'));

test('is found in each usual place, in any letter case, and nowhere else', () => {
  const places = [
    'Handoff.md',
    'session_handoff.md',
    'Docs/HANDOFF.md',
    '.claude/handoff.md',
    '.claude/handoffs/a.md',
    'Docs/handoffs/b.MD',
    'thoughts/shared/handoffs/ENG-1/deep/c.md',
  ];
  world
    .codeRepo()
    .write(
      Object.fromEntries(
        [...places, 'src/HANDOFF.md', 'Docs/guide.md', '.claude/handoffs/a.txt'].map((path) => [
          path,
          `# At ${path}`,
        ]),
      ),
    );
  expect(world.titles()).toEqual(places.map((path) => `At ${path}`).sort());
});

test.each([
  ['links to', (repo) => symlinkSync('first.md', repo.file('.claude/handoffs/latest.md')), 1],
  ['names', (repo) => repo.write({ '.claude/handoffs/latest.md': 'See first.md' }), 1],
  ['duplicates', (repo) => repo.write({ '.claude/handoffs/latest.md': '# First\r\n' }), 1],
  [
    'merely cites',
    (repo) =>
      repo.write({ '.claude/handoffs/latest.md': `# Second\n\nAfter first.md. ${'More. '.repeat(99)}` }),
    2,
  ],
])('a latest.md that %s another', (_, make, rows) => {
  make(world.codeRepo().write({ '.claude/handoffs/first.md': '# First\n' }));
  expect(world.list('--all')).toHaveLength(rows);
});

describe('the basis', () => {
  test('is the labelled commit; committing handoffs and a dirty tree are not drift', () => {
    const repo = world.codeRepo();
    repo.commit('Hand off', {
      'HANDOFF.md': `Branch: main\nCommit: ${repo.head()}\nstatus: complete`,
      '.planning/HANDOFF.json': '{}',
    });
    const file = repo.write({ 'a.txt': 'dirty' }).file('HANDOFF.md');
    expect(world.check(file)).toMatchObject({
      code: 0,
      state: 'pending',
      drift: { basis: 'commit' },
      prompt: expect.stringContaining(`Read ${file} completely`),
    });
    repo.commit('Work');
    expect(world.check(file).drift).toMatchObject({
      verdict: 'drifted',
      summary: '1 new commit; uncommitted work changed',
    });
  });

  test("is the file's last commit, until the file is rewritten", () => {
    const repo = world.codeRepo();
    repo.commit('Hand off', { 'HANDOFF.md': '# One' });
    expect(world.check(repo.file('HANDOFF.md')).drift).toMatchObject({ verdict: 'in-sync', basis: 'commit' });
    repo.commit('Work', { 'a.txt': 'x' });
    expect(world.check(repo.file('HANDOFF.md')).drift).toMatchObject({ verdict: 'drifted', basis: 'commit' });
    repo.write({ 'HANDOFF.md': '# Two' });
    expect(world.cli('list').out).toContain('No commits since');
    expect(world.check(repo.file('HANDOFF.md')).drift).toMatchObject({ verdict: 'in-sync', basis: 'time' });
  });

  test('is time otherwise', () => {
    const repo = world.repo('shop', null);
    for (const hours of [9, 3, 2]) repo.commit(`${hours} h ago`, { 'a.txt': `${hours}` }, hoursAgo(hours));
    const { drift, changes } = world.check(
      repo.write({ 'HANDOFF.md': `Date: ${hoursAgo(5).toISOString()}` }).file('HANDOFF.md'),
    );
    expect([drift.basis, drift.summary, changes.commits.map(({ subject }) => subject)]).toEqual([
      'time',
      '2 new commits',
      ['2 h ago', '3 h ago'],
    ]);
  });
});

describe('GSD', () => {
  test('reads strings and objects alike; its "complete" is not done', () => {
    world.codeRepo().write({ '.planning/HANDOFF.json': sample('gsd.json').replace('paused', 'complete') });
    expect(world.list()).toMatchObject([
      {
        format: 'gsd',
        title: 'Shared albums',
        state: 'pending',
        writtenAt: '2026-12-19T08:15:00.000Z',
        recorded: { branch: null, commit: null },
        nextStep: 'Write the invite e-mail.',
        openQuestions: ['The mail sandbox is down', 'Approve the wording'],
        drift: { basis: 'time' },
        problems: [],
      },
    ]);
  });

  test.each([
    ['```json\n{\n// Paused\n"next_action": "x", "timestamp": 1797760800,\n}\n```', []],
    ['{\n"next_action": "x', ['bad-json']],
    ['', ['empty-file', 'bad-json']],
    ['[]', ['bad-json']],
    ['{}', ['missing-field', 'unclear-date']],
  ])('%j', (text, expected) => expect(codes(note(text, '.planning/HANDOFF.json'))).toEqual(expected));
});
