import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hoursAgo } from '../../../build/demo/stage';
import { cli } from '../../helpers/cli';
import { parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const note = (text: string, name = 'HANDOFF.md') => parsed(text, name);

test('the sample with labels is read', () => {
  expect(note(sample('plain-labels.md'))).toMatchObject({
    format: 'markdown',
    title: 'Session handoff: image pipeline',
    writtenAt: '2026-12-17T00:00:00.000Z',
    recorded: { branch: 'perf/images', commit: 'c41be07', fingerprint: null },
    nextStep: 'Move the resize into the worker.',
    openQuestions: [{ text: 'Do we still need the 4K variant?' }],
    problems: [],
  });
});

test('the sample with front matter is read', () => {
  expect(note(sample('plain-front-matter.md'))).toMatchObject({
    title: 'Search ranking',
    writtenAt: '2026-12-19T21:05:00.000Z',
    recorded: { branch: 'feat/search', commit: '0412977' },
    nextStep: 'Weight titles above bodies.',
    problems: [],
  });
});

test.each([
  ['links to', 1, (repo) => symlinkSync('first.md', repo.file('.claude/handoffs/latest.md'))],
  ['names', 1, (repo) => repo.write({ '.claude/handoffs/latest.md': 'See first.md' })],
  ['duplicates', 1, (repo) => repo.write({ '.claude/handoffs/latest.md': '# First\r\n' })],
  [
    'merely cites',
    2,
    (repo) =>
      repo.write({ '.claude/handoffs/latest.md': `# Second\n\nAfter first.md. ${'More. '.repeat(99)}` }),
  ],
])('with a latest.md that %s another handoff, the rows number %i', async (_, rows, make) => {
  make(world.codeRepo().write({ '.claude/handoffs/first.md': '# First\n' }));
  expect(await cli.list('--all')).toHaveLength(rows);
});

describe('the basis', () => {
  test('is the labelled commit; committing handoffs and a dirty tree are not drift', async () => {
    const repo = world.codeRepo();
    repo.commit('Hand off', {
      'HANDOFF.md': `Branch: main\nCommit: ${repo.head()}\nstatus: paused`,
      '.planning/HANDOFF.json': '{}',
    });
    const file = repo.write({ 'a.txt': 'dirty' }).file('HANDOFF.md');
    expect(await cli.check(file)).toMatchObject({
      code: 0,
      state: 'pending',
      drift: { basis: 'commit' },
      prompt: expect.stringContaining(`Read ${file} completely`),
    });
    repo.commit('Work');
    expect((await cli.check(file)).drift).toMatchObject({
      verdict: 'drifted',
      summary: '1 new commit; working tree changed',
    });
  });

  test("is the file's last commit, until the file is rewritten", async () => {
    const repo = world.codeRepo();
    repo.commit('Hand off', { 'HANDOFF.md': '# One' });
    expect((await cli.check(repo.file('HANDOFF.md'))).drift).toMatchObject({
      verdict: 'in-sync',
      basis: 'commit',
    });
    repo.commit('Work', { 'a.txt': 'x' });
    expect((await cli.check(repo.file('HANDOFF.md'))).drift).toMatchObject({
      verdict: 'drifted',
      basis: 'commit',
    });
    repo.write({ 'HANDOFF.md': '# Two' });
    expect((await cli.run('list')).out).toContain('No new commits');
    expect((await cli.check(repo.file('HANDOFF.md'))).drift).toMatchObject({
      verdict: 'in-sync',
      basis: 'time',
    });
  });

  test('is time otherwise', async () => {
    const repo = world.repo('shop', null);
    for (const hours of [9, 3, 2]) repo.commit(`${hours} h ago`, { 'a.txt': `${hours}` }, hoursAgo(hours));
    const { drift, changes } = await cli.check(
      repo.write({ 'HANDOFF.md': `Date: ${hoursAgo(5).toISOString()}` }).file('HANDOFF.md'),
    );
    expect(drift).toMatchObject({ basis: 'time', summary: '2 new commits' });
    expect(changes.commits.map(({ subject }) => subject)).toEqual(['2 h ago', '3 h ago']);
  });
});
