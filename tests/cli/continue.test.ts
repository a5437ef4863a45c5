import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../helpers/cli';
import { continued } from '../helpers/continued';
import { snapshotted } from '../helpers/desk';
import { world } from '../helpers/setup';
import { expectInOrder } from '../helpers/text';
import { sample } from '../helpers/world';

async function handedOver() {
  const story = {
    goal: 'Accountants open it in Excel.',
    gotcha: 'Mind the BOM.',
    question: 'which one? Recommended: tabs.',
  };
  const { repo, file: earlier } = world.dirty('shop', story);
  const commit = repo.commit('Quote the fields', { 'q.txt': 'q' });
  return { story, earlier, commit, ...(await continued(earlier)) };
}

describe('the continuation of an mstack handoff', () => {
  test('keeps what that says', async () => {
    const { story, file, section } = await handedOver();
    expect(section('Goal')).toContain(story.goal);
    expect(section('Gotchas')).toContain(story.gotcha);
    expectInOrder(section('Decisions'), [
      'keep the public interface',
      'no new dependency',
      'Which one? Recommended: tabs.',
    ]);
    expect(await cli.check(file)).toMatchObject({
      title: 'Fix the export',
      nextStep: 'Quote fields that hold a newline.',
      openQuestions: ['Which one?'],
      gates: ['npm test', 'npm run lint'].map((command) => ({ command, status: 'due' })),
    });
  });

  test('adds the commits since', async () => {
    const { commit, section } = await handedOver();
    expect(section('Scope')).toContain(`\`${commit.slice(0, 7)}\` Quote the fields`);
  });

  test('is in sync, with a snapshot of its own', async () => {
    expect(await cli.check((await handedOver()).file)).toMatchObject({
      drift: { verdict: 'in-sync' },
      snapshot: { files: 2 },
    });
  });

  test('names it, and takes its place', async () => {
    const { earlier, file, section } = await handedOver();
    expect(section('State')).toContain(earlier);
    expect(await cli.check(earlier)).toMatchObject({
      state: 'superseded',
      supersededBy: (await cli.check(file)).id,
    });
  });
});

test('an answered question becomes a decision', async () => {
  const { file: earlier } = world.dirty('shop', { question: 'which one?' });
  await cli.run('answer', earlier, '1', 'the second');
  const { file, section } = await continued(earlier);
  expect(section('Decisions')).toContain(
    'Approved by the user: asked "Which one?", they answered: the second',
  );
  expect((await cli.check(file)).openQuestions).toEqual([]);
});

test.each([
  ['nested items', '\n  - which one?\n  - and when?'],
  ['a heading', 'none\n\n### Blocked on the user\n\n- which one?\n- and when?\n\n### The rest\n'],
])('questions that stand as %s are carried once', async (_, question) => {
  const { file, section } = await continued(world.dirty('shop', { question }).file);
  expect((await cli.check(file)).openQuestions).toEqual(['Which one?', 'And when?']);
  expect(section('Decisions').match(/which one|no new dependency/gi)).toHaveLength(2);
});

test('a fence that is never closed hides no section', async () => {
  const repo = world.repo().write({ 'HANDOFF.md': '# T\n\n## Decisions\n```\n## Gotchas\nMind the gap.' });
  expect((await continued(repo.file('HANDOFF.md'))).section('Decisions')).toContain('Mind the gap.');
});

test('a flag adds to what is carried', async () => {
  const { section } = await continued(world.dirty().file, '--gotcha', 'Sign the tag.');
  expectInOrder(section('Gotchas'), ['Sign the tag', 'first test run is slow']);
});

test('under another title it still takes the place of the earlier handoff', async () => {
  const { file } = await continued(world.dirty().file, '--title', 'Ship it', '--next', 'Tag it.');
  expect(await cli.list()).toMatchObject([{ path: file, title: 'Ship it', nextStep: 'Tag it.' }]);
});

describe('continuing again', () => {
  async function twice() {
    const repo = world.codeRepo().write({
      'HANDOFF.md': '# Tides\n\n## Decisions\n\n- Use UTC.\n\n## Open questions\n\n- Which port?\n',
    });
    const second = await continued(repo.file('HANDOFF.md'));
    return { second, third: await continued(second.file) };
  }

  test('repeats nothing', async () => {
    const { second, third } = await twice();
    expect(third.section('Decisions')).toBe(second.section('Decisions'));
  });

  test('folds all earlier ones under the last', async () => {
    const { id } = await cli.check((await twice()).third.file);
    expect((await cli.list('--all')).map(({ supersededBy }) => supersededBy).sort()).toEqual([id, id, null]);
  });
});

test('a handoff that is written over the continued one is pending', async () => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# Tides\n\n## Next steps\n\n1. Add the moon.\n' });
  await continued(repo.file('HANDOFF.md'));
  repo.write({ 'HANDOFF.md': '# Harbours\n\n## Next steps\n\n1. Add Brest.\n' });
  expect(await cli.titles()).toEqual(['Harbours', 'Tides']);
});

test.each([
  ['headings', '# T\n\n## Objective\n\nGOAL\n\n## Key decisions\n\n- CHOICE\n\n## Known issues\n\n- TRAP\n'],
  ['labels', '# T\n\n**Goal:** GOAL\n**Decisions:** CHOICE\n\nGotchas:\n\n- TRAP\n'],
  ['front matter', '---\ngoal: GOAL\ndecisions:\n  - CHOICE\ngotchas:\n  - TRAP\n---\n# T\n'],
  [
    'tags',
    '# T\n\n<context>\nGOAL\n</context>\n<decisions_made>\n- CHOICE\n</decisions_made>\n<caveats>\nTRAP\n</caveats>\n',
  ],
  ['Spanish', '# T\n\n## Objetivo\n\nGOAL\n\n## Decisiones\n\n- CHOICE\n\n## Advertencias\n\n- TRAP\n'],
])('a plain handoff passes on what stands under %s', async (_, text) => {
  const { section } = await continued(world.repo().write({ 'HANDOFF.md': text }).file('HANDOFF.md'));
  const textOf = (name) => section(name).trim().replace(/^- /, '');
  expect(textOf('Goal')).toBe('GOAL');
  expect(textOf('Decisions')).toBe('CHOICE');
  expect(textOf('Gotchas')).toBe('TRAP');
});

test.each([
  ['handoff-file.txt', 'x.handoff'],
  ['hyperflow/split-invoices/handoff.md', '.hyperflow-handoff/split-invoices/handoff.md'],
  ['subagent-mcp.json', 'handoff-0123456789abcdef.json'],
  ['plain.yaml', 'handoff.yaml'],
  ['gsd.json', '.planning/HANDOFF.json'],
  ['gsd-notes.md', '.planning/.continue-here.md'],
  ['gstack.md', 'checkpoints/x.md'],
  ['compound-engineering.md', 'x.md'],
])('%s can be continued, with its title and next step', async (name, path) => {
  const repo = world.repo().write({ [path]: sample(name) });
  const { title, nextStep, openQuestions } = await cli.check(repo.file(path));
  const { file } = await continued(repo.file(path), repo.path);
  expect(await cli.check(file)).toMatchObject({ title, openQuestions, ...(nextStep && { nextStep }) });
});

test('it warns the next agent of lost work', async () => {
  const { repo, file } = await snapshotted();
  repo.git('reset', '--hard');
  expect((await continued(file)).section('Gotchas')).toContain(`handoff-desk rescue ${file}`);
});

describe('a task that is not checked out', () => {
  function parked() {
    const repo = world.repo();
    repo.git('switch', '-qc', 'feature');
    repo.commit('Start the feature', { 'f.txt': 'f' });
    const file = world.handoff(repo);
    repo.git('switch', '-q', 'main');
    return { repo, file };
  }

  test('is refused', async () => {
    const { file } = parked();
    expect(await cli.run('new', '--from', file)).toMatchObject({
      code: 2,
      err: expect.stringContaining('not checked out'),
    });
  });

  test('is continued in a folder that is named', async () => {
    const { repo, file } = parked();
    expect((await continued(file, repo.path)).section('Gotchas')).toContain('feature');
  });
});

test('a task goes on in a branch that was made from its own', async () => {
  const { repo, file } = world.dirty();
  repo.git('switch', '-qc', 'feature');
  repo.commit('Finish the export');
  expect((await continued(file)).section('Scope')).toContain('Finish the export');
});

test('a file that cannot be read is not continued', async () => {
  const file = world.write('x/HANDOFF.md', Buffer.from([0, 1, 2, 255, 0, 0, 0, 7, 0, 0]));
  expect(await cli.run('new', '--from', file)).toMatchObject({
    code: 2,
    err: expect.stringContaining('binary'),
  });
  expect(existsSync(world.mstack)).toBe(false);
});
