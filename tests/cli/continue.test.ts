import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLANK_DRAFT } from '../../shared/draft';
import { ask, loadedDesk } from '../helpers/desk';
import { world } from '../helpers/setup';
import { FAKE_TOKEN, sample } from '../helpers/world';
import { readHandoff } from '../../electron/engine/catalog/read-handoff';

/** The path of mstack's check-handoff.mjs. Without it, our own copy of its rules judges alone. */
const CHECKER = process.env.MSTACK_CHECKER;

function expectValid(file: string) {
  expect(readHandoff(file).handoff).toMatchObject({ problems: [], passesOwnChecker: true });
  if (CHECKER)
    expect(spawnSync(process.execPath, [CHECKER, file], { encoding: 'utf8' }).stdout).toMatch(
      /^handoff check passed/,
    );
}

function continued(target: string, ...more: string[]) {
  const { out, err, code } = world.cli('new', '--from', target, ...more);
  expect({ err, code }).toEqual({ err: '', code: 0 });
  const file = out.trim();
  expectValid(file);
  const text = readFileSync(file, 'utf8');
  return { file, text, section: (name) => text.split(`\n## ${name}\n`)[1].split('\n## ')[0] };
}

test('it keeps what an mstack handoff says, adds the commits since, and takes its place', () => {
  const story = {
    goal: 'Accountants open it in Excel.',
    gotcha: 'Mind the BOM.',
    question: 'which one? Recommended: tabs.',
  };
  const { repo, file: earlier } = world.dirty('shop', story);
  const commit = repo.commit('Quote the fields', { 'q.txt': 'q' });
  const { file, section } = continued(earlier);

  expect(section('Goal')).toContain(story.goal);
  expect(section('Gotchas')).toContain(story.gotcha);
  expect(section('Decisions')).toMatch(
    /keep the public interface[^]*no new dependency[^]*Which one\? Recommended: tabs\./,
  );
  expect(section('Scope')).toContain(`\`${commit.slice(0, 7)}\` Quote the fields`);
  expect(section('State')).toContain(earlier);
  const report = world.check(file);
  expect(report).toMatchObject({
    title: 'Fix the export',
    nextStep: 'Quote fields that hold a newline.',
    drift: { verdict: 'in-sync' },
    openQuestions: ['Which one?'],
    gates: ['npm test', 'npm run lint'].map((command) => ({ command, status: 'due' })),
    snapshot: { files: 2 },
  });
  expect(world.check(earlier)).toMatchObject({ state: 'superseded', supersededBy: report.id });
});

test('an answered question becomes a decision', () => {
  const { file: earlier } = world.dirty('shop', { question: 'which one?' });
  world.cli('answer', earlier, '1', 'the second');
  const { file, section } = continued(earlier);
  expect(section('Decisions')).toContain(
    'Approved by the user: asked "Which one?", they answered: the second',
  );
  expect(world.check(file).openQuestions).toEqual([]);
});

test.each([
  ['nested items', '\n  - which one?\n  - and when?'],
  ['a heading', 'none\n\n### Blocked on the user\n\n- which one?\n- and when?\n\n### The rest\n'],
])('questions that stand as %s are carried once', (_, question) => {
  const { file, section } = continued(world.dirty('shop', { question }).file);
  expect(world.check(file).openQuestions).toEqual(['Which one?', 'And when?']);
  expect(section('Decisions').match(/which one|no new dependency/gi)).toHaveLength(2);
});

test('a request that quotes an identity line can be a title', () => {
  const repo = world.repo();
  const { path } = world.claude(repo).ask('Explain | Repository: /x | Branch: y').hitUsageLimit();
  expect(world.check(continued(path).file).worktree).toBe(repo.path);
});

test('a fence that is never closed hides no section', () => {
  const repo = world.repo().write({ 'HANDOFF.md': '# T\n\n## Decisions\n```\n## Gotchas\nMind the gap.' });
  expect(continued(repo.file('HANDOFF.md')).section('Decisions')).toContain('Mind the gap.');
});

test('flags add to what is carried, and the link holds under another title', () => {
  const { file: earlier } = world.dirty();
  const { file, section } = continued(
    earlier,
    '--title',
    'Ship it',
    '--next',
    'Tag it.',
    '--gotcha',
    'Sign the tag.',
  );
  expect(section('Gotchas')).toMatch(/Sign the tag[^]*first test run is slow/);
  expect(world.list()).toMatchObject([{ path: file, title: 'Ship it', nextStep: 'Tag it.' }]);
});

test('continuing again repeats nothing, and all earlier ones fold under the last', () => {
  const repo = world
    .codeRepo()
    .write({ 'HANDOFF.md': '# Tides\n\n## Decisions\n\n- Use UTC.\n\n## Open questions\n\n- Which port?\n' });
  const second = continued(repo.file('HANDOFF.md'));
  const third = continued(second.file);
  expect(third.section('Decisions')).toBe(second.section('Decisions'));
  const { id } = world.check(third.file);
  expect(
    world
      .list('--all')
      .map(({ supersededBy }) => supersededBy)
      .sort(),
  ).toEqual([id, id, null]);
});

test('a handoff that is written over the continued one is pending', () => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# Tides\n\n## Next steps\n\n1. Add the moon.\n' });
  continued(repo.file('HANDOFF.md'));
  repo.write({ 'HANDOFF.md': '# Harbours\n\n## Next steps\n\n1. Add Brest.\n' });
  expect(world.titles()).toEqual(['Harbours', 'Tides']);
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
])('a plain handoff passes on what stands under %s', (_, text) => {
  const { section } = continued(world.repo().write({ 'HANDOFF.md': text }).file('HANDOFF.md'));
  expect(['Goal', 'Decisions', 'Gotchas'].map((name) => section(name).trim().replace(/^- /, ''))).toEqual([
    'GOAL',
    'CHOICE',
    'TRAP',
  ]);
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
])('%s can be continued, with its title and next step', (name, path) => {
  const repo = world.repo().write({ [path]: sample(name) });
  const { title, nextStep, openQuestions } = world.check(repo.file(path));
  const { file } = continued(repo.file(path), repo.path);
  expect(world.check(file)).toMatchObject({ title, openQuestions, ...(nextStep && { nextStep }) });
});

test("a session's handoff holds its requests, last reply, files and transcript, and the session leaves", () => {
  const session = world
    .claude(world.repo())
    .ask('Add CSV export')
    .reply('Half is done.')
    .ask('Now the header')
    .edit('src/csv.ts')
    .hitUsageLimit();
  const { file, text } = continued(session.path);
  for (const part of [
    '> Add CSV export',
    '> Now the header',
    '> Half is done.',
    '`src/csv.ts`',
    session.path,
  ])
    expect(text).toContain(part);
  expect(world.list()).toMatchObject([{ path: file, title: 'Add CSV export', nextStep: 'Now the header' }]);
});

test('a session that stops again after it was continued is listed again', () => {
  const session = world.claude(world.repo()).ask('Add CSV export').hitUsageLimit();
  continued(session.path);
  session.ask('Go on').hitUsageLimit();
  expect(
    world
      .list()
      .map(({ format }) => format)
      .sort(),
  ).toEqual(['mstack', 'session']);
});

test('it takes the place of no other handoff, though it quotes its name and that one was resumed', async () => {
  const repo = world.repo();
  const other = world.handoff(repo, { title: 'Rework the login', written: new Date(Date.now() - 3_600_000) });
  const { desk, idOf } = await loadedDesk();
  await desk.mark([idOf(other)], { resumedAt: new Date(Date.now() - 600_000).toISOString() });
  continued(
    world.claude(repo).ask('Add CSV export').reply(`By the way, ${other} is pending.`).hitUsageLimit().path,
  );
  expect(world.titles()).toEqual(['Add CSV export', 'Rework the login']);
});

test('two sessions that began alike stay two tasks, and continuing one twice leaves one handoff', () => {
  const repo = world.repo();
  const [one, two] = ['In the API', 'In the app'].map((last) =>
    world.claude(repo).ask('Fix the tests').ask(last).hitUsageLimit(),
  );
  for (const { path } of [one, two, two]) continued(path);
  expect(
    world
      .list()
      .map(({ nextStep }) => nextStep)
      .sort(),
  ).toEqual(['In the API', 'In the app']);
});

test('it warns the next agent of lost work', () => {
  const { repo, file } = world.snapshotted();
  repo.git('reset', '--hard');
  expect(continued(file).section('Gotchas')).toContain(`handoff-desk rescue ${file}`);
});

test('a task that is not checked out is refused, unless a folder is named', () => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'feature');
  repo.commit('Start the feature', { 'f.txt': 'f' });
  const file = world.handoff(repo);
  repo.git('switch', '-q', 'main');
  expect(world.cli('new', '--from', file)).toMatchObject({
    code: 2,
    err: expect.stringContaining('not checked out'),
  });
  expect(continued(file, repo.path).section('Gotchas')).toContain('feature');
});

test('a task goes on in a branch that was made from its own', () => {
  const { repo, file } = world.dirty();
  repo.git('switch', '-qc', 'feature');
  repo.commit('Finish the export');
  expect(continued(file).section('Scope')).toContain('Finish the export');
});

test('a file that cannot be read is not continued', () => {
  const file = world.write('x/HANDOFF.md', Buffer.from([0, 1, 2, 255, 0, 0, 0, 7, 0, 0]));
  expect(world.cli('new', '--from', file)).toMatchObject({ code: 2, err: expect.stringContaining('binary') });
  expect(existsSync(world.mstack)).toBe(false);
});

test('whatever the earlier text holds, the new handoff is valid and gives no secret away', async () => {
  const pieces = [
    ...[
      '\n',
      '\n',
      '\n\n',
      ' ',
      '\r',
      '\u2028',
      '\x1b[31m',
      '```',
      '\n```\n',
      '\n~~~sh\n',
      '`',
      '|',
      'é',
      'word ',
    ],
    ...[
      '## Gates',
      '\n## State\n',
      '\n# Handoff: x\n',
      '\n### Blocked on the user\n- a?',
      '\n- Green: `x`',
      '\nRepository: /x | Branch: y',
    ],
    ...['<title>', '<command>', '<', 'path>', '<absolute path of the repository root>'],
    ...[
      ` ${FAKE_TOKEN} `,
      'password=hunter22',
      ' token = getToken() ',
      'secret:',
      ' a1b2c3d4',
      'https://me:$PW@host',
      'https://me:pw@host',
    ],
    ...['fix/sk-rework-the-skeleton-loader', '-----BEGIN RSA PRIVATE KEY-----'],
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 10 }).map((parts) => parts.join(''));
  const repo = world.repo();
  repo.write({ 'a.txt': 'stashed' }).git('stash', 'push', '-m', 'password=hunter22');
  await fc.assert(
    fc.asyncProperty(text, text, text, fc.boolean(), async (a, b, c, isSession) => {
      const from = isSession
        ? world.claude(repo).ask(`T ${a}`).reply(b).ask(`N ${c}`).hitUsageLimit().path
        : repo
            .write({
              'HANDOFF.md': `# T ${a}\n\n## Goal\n${b}\n## Open questions\n- ${c}?\n## Decisions\n${a}\n## Gotchas\n${c}`,
            })
            .file('HANDOFF.md');
      const { path: file } = await ask('save.continuation', { from, draft: BLANK_DRAFT });
      expectValid(file);
      expect(readFileSync(file, 'utf8')).not.toMatch(new RegExp(`${FAKE_TOKEN}|\\bpassword=hunter22`));
      for (const path of [file, from]) rmSync(path);
    }),
    { seed: 14, numRuns: Number(process.env.CARRY_RUNS ?? 40) },
  );
});
