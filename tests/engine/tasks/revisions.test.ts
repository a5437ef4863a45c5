import { readFileSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { loadedDesk, openTitles, report } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { turn } from '../../helpers/snapshots';
import { hoursAgo } from '../../helpers/stories';
import { note, noteText, onBuoy, onLamp, shop } from '../../helpers/tasks';
import { restore } from '../../helpers/transfer';
import { FAKE_TOKEN } from '../../helpers/world';

const TAX =
  '# Tax\n\n## Next steps\n- [ ] Add rates\n- [ ] Add rounding\n\n## Open questions\n- Round up or to even?\n- Which year?\n';
const generic = (step) => `# Handoff\n\n## Next steps\n- ${step}\n`;
const tasksIn = async () => new Set((await cli.list('--all')).map(({ task }) => task)).size;

describe('a text that is written over another', () => {
  test.each([
    ['main', noteText(), noteText('Buoy lights, day two', 'Test it'), 1],
    ['main', generic('Wire the lamp'), generic('Paint the hull'), 1],
    ['main', TAX, TAX.replace('Tax', 'Duties'), 1],
    ['main', noteText('Add CSV export'), noteText('Add PDF export'), 2],
    ['main', noteText(), noteText('Harbour bell'), 2],
    ['buoy', noteText(), noteText('Flaky tests', 'Find why the buoy test fails'), 1],
    ['buoy', noteText(), noteText('Invoice export', 'Add the header'), 2],
  ])('on %s: %j then %j make %i', async (branch, first, second, amount) => {
    const repo = branch === 'main' ? shop() : onBuoy();
    await note(repo, first);
    const [{ task }] = await cli.list();
    await note(repo, second);
    const rows = await cli.list('--all');
    expect(rows.map((row) => row.task)).toContain(task);
    expect([rows.length, await tasksIn()]).toEqual([amount, amount]);
  });

  test.each([
    ['a new text is a new task', noteText('Tax', 'Print the form'), 2],
    ['an edit carries the task there', TAX.replace('[ ]', '[x]'), 1],
  ])('on another branch, %s', async (_, text, amount) => {
    const repo = onBuoy();
    await note(repo, TAX);
    repo.git('switch', '-qc', 'bell');
    await note(repo, text);
    expect([(await cli.list('--all')).length, await tasksIn()]).toEqual([amount, amount]);
  });

  test.each(['', '\0'])('continues it through a save that left %j', async (half) => {
    const repo = shop();
    await cli.run('answer', await note(repo, TAX), '1', 'To even');
    const [{ task }] = await cli.list();
    await note(repo, half);
    expect(await cli.list('--all')).toMatchObject([{ task }]);
    await note(repo, `${TAX}- More?\n`);
    expect(await cli.list('--all')).toMatchObject([{ task, answers: [{ text: 'To even' }] }]);
  });

  test('gives way again when the edit is undone', async () => {
    const repo = shop();
    repo.commit('Pause', { 'HANDOFF.md': TAX });
    const [{ task }] = await cli.list();
    await note(repo, TAX.replace('[ ]', '[x]'));
    repo.git('checkout', '-q', 'HANDOFF.md');
    expect(await cli.list()).toMatchObject([{ task, nextStep: 'Add rates', parked: null }]);
    expect(await cli.list('--all')).toHaveLength(1);
  });

  test('stays the latest while it is stashed', async () => {
    const repo = shop();
    repo.commit('Pause', { 'HANDOFF.md': TAX });
    await cli.list();
    await note(repo, TAX.replace('[ ]', '[x]'));
    repo.git('stash', '-q');
    expect(await cli.list()).toMatchObject([
      { nextStep: 'Add rounding', parked: { reason: 'Its handoff file is in stash@{0}' } },
    ]);
  });
});

describe.each(['', `\nDate: ${hoursAgo(6).toISOString().slice(0, 10)}\n`])(
  'an earlier text that a checkout brings (%j)',
  (date) => {
    async function paused() {
      const repo = shop();
      repo.commit('Pause', { 'HANDOFF.md': TAX + date }, hoursAgo(5));
      repo.git('switch', '-qc', 'buoy');
      repo.commit('Other task', { 'HANDOFF.md': noteText() }, hoursAgo(4));
      repo.commit('Pause', { 'HANDOFF.md': TAX.replace('[ ]', '[x]') + date }, hoursAgo(3));
      return { repo, rows: await cli.list() };
    }

    test.each([['main'], ['--detach', 'HEAD^']])(
      'by a switch to %s is not taken for the latest',
      async (...to) => {
        const {
          repo,
          rows: [{ task }],
        } = await paused();
        repo.git('switch', '-q', ...to);
        expect((await cli.list()).filter(({ title }) => title === 'Tax')).toMatchObject([
          { task, nextStep: 'Add rounding' },
        ]);
        repo.git('switch', '-q', 'buoy');
        expect(await cli.list('--all')).toMatchObject([{ task, nextStep: 'Add rounding', parked: null }]);
      },
    );
  },
);

test('a file that is moved keeps its task and its marks', async () => {
  const repo = shop();
  await cli.run('answer', await note(repo, TAX), '1', 'To even');
  const [{ task }] = await cli.list();
  repo.write({ 'docs/handoffs/tax.md': TAX }).remove('HANDOFF.md');
  expect(await cli.list('--all')).toMatchObject([
    { task, path: repo.file('docs/handoffs/tax.md'), answers: [{ text: 'To even' }] },
  ]);
});

describe('a newer file', () => {
  test('takes over the id, pin, snooze and note, in any format', async () => {
    const { own, file } = onLamp();
    const { desk, idOf } = await loadedDesk();
    const marks = { isPinned: true, snoozedUntil: hoursAgo(-5).toISOString(), note: 'Mind the fuse' };
    await desk.mark([idOf(file)], marks);
    const [{ task }] = await cli.list();
    await note(own, noteText('Fix the export, day two'));
    expect(await cli.list()).toMatchObject([{ task, format: 'markdown', ...marks }]);
    expect(await cli.check(task)).toMatchObject({ format: 'markdown' });
  });

  test('that is plainly about something else starts a task, even on the same branch', async () => {
    const repo = onBuoy();
    await note(repo, noteText('Buoy lights', 'Wire it', '\nBranch: buoy\n'), 'handoffs/a.md');
    await note(repo, noteText('Invoice export', 'Add the header', '\nBranch: buoy\n'), 'handoffs/b.md');
    expect(await cli.titles()).toEqual(['Buoy lights', 'Invoice export']);
  });

  test('stays open when the older one is marked done, and is left when that is kept open', async () => {
    const { own, file } = onLamp();
    world.handoff(own, { title: 'Newer', written: hoursAgo(-0.1) });
    await cli.run('done', file);
    expect(await openTitles()).toEqual(['Newer']);
    await cli.run('reopen', file);
    expect([(await openTitles()).length, await tasksIn()]).toEqual([2, 2]);
  });
});

test('an answer lasts while its question stands, and never moves to another', async () => {
  const repo = shop();
  const file = await note(repo, TAX);
  await cli.run('answer', file, '1', 'To even');
  await cli.run('answer', file, '2', '2027');
  const answersAfter = async (text) => (await cli.check(await note(repo, text))).answers;
  expect(await answersAfter(TAX.replace('[ ]', '[x]'))).toHaveLength(2);
  expect(await answersAfter(TAX.replace('Round up or to even?', 'Which currency?'))).toEqual([
    { question: 2, text: '2027' },
  ]);
  expect(await answersAfter(`${TAX}\nAsked again.\n`)).toEqual([{ question: 2, text: '2027' }]);
});

test.each([
  ['a blank line', `${TAX}\n`, 'done'],
  ['other line ends', TAX.replaceAll('\n', '\r\n'), 'done'],
  ['a remark', `${TAX}\n## Notes\nWe shipped it.\n`, 'done'],
  ['its last boxes ticked', TAX.replaceAll('[ ]', '[x]'), 'done'],
  ['a new next step', TAX.replace('Add rates', 'Add refunds'), 'pending'],
])('after %s a done task is %s', async (_, text, state) => {
  const repo = shop();
  await cli.run('done', await note(repo, TAX));
  const [{ task }] = await cli.list('--all');
  await note(repo, text);
  expect(await cli.list('--all')).toMatchObject([{ task, state }]);
});

test('processes that see a new file together agree on its task, and lose no mark', async () => {
  const file = shop().write({ 'HANDOFF.md': TAX }).file('HANDOFF.md');
  const runs = [['answer', file, '1', 'To even'], ['answer', file, '2', '2027'], ['list'], ['check', file]];
  const results = await Promise.all(runs.map((args) => world.runAsync(args)));
  expect(results.map(({ err }) => err)).toEqual(['', '', '', '']);
  expect(await cli.list('--all')).toMatchObject([{ answers: [{ text: 'To even' }, { text: '2027' }] }]);
});

test.skipIf(IS_STAND_IN_DISK)(
  'History shows what each revision dropped, and the prompt does not',
  async () => {
    const repo = shop();
    const parts = `\n## Decisions\n- Use LEDs\n- Key: ${FAKE_TOKEN}\n\n## Dead ends\n- Solar was too dim\n`;
    await note(repo, TAX + parts);
    await turn(repo, { 'a.txt': 'two\n' });
    const file = await note(repo, `${TAX.replace('[ ]', '[x]')}\n## Decisions\n- Use\n  LEDs\n`);
    const { revisions } = JSON.parse((await cli.run('history', file, '--json')).out);
    expect(revisions.map(({ dropped }) => dropped)).toEqual([
      [
        { heading: 'Decisions', lines: [expect.stringMatching(/^Key: .*•/)] },
        { heading: 'Dead ends', lines: ['Solar was too dim'] },
      ],
      null,
    ]);
    expect((await cli.run('history', file)).out).toMatch(
      /Latest revision[^]*Dropped from Dead ends: Solar[^]*After Claude Code's turn[^]*Earlier revision/,
    );
    expect((await report(file)).prompt).not.toContain('Solar');
  },
);

describe('a session that began from our prompt', () => {
  test.each(['its own file', 'our copy'])(
    "for %s is the task's row, and takes the handoff along",
    async (source) => {
      const repo = onBuoy();
      const file = await note(repo, `${TAX}\n## Decisions\n- Use cents\n`);
      utimesSync(file, hoursAgo(1), hoursAgo(1));
      if (source === 'our copy') repo.git('stash', '-qu');
      const [{ task, prompt, path }] = await cli.list();
      world
        .claude(repo, { branch: 'buoy', at: hoursAgo(-0.01) })
        .ask(prompt)
        .hitUsageLimit();
      const [row, ...others] = await cli.list();
      expect([row.task, row.format, row.title, row.openQuestions.length, others]).toEqual([
        task,
        'session',
        'Tax',
        2,
        [],
      ]);
      expect(row.prompt).toContain(`began from the handoff ${path}`);
      const { back, id } = await restore(row.id);
      expect(readFileSync((await cli.run('new', back.path, '--from', id)).out.trim(), 'utf8')).toContain(
        'Use cents',
      );
    },
  );

  test('leaves the task done, or to its handoff, when it goes on', async () => {
    const repo = shop();
    const { prompt } = await report(await note(repo));
    const session = world
      .claude(repo, { at: hoursAgo(-0.01) })
      .ask(prompt)
      .hitUsageLimit();
    await cli.list();
    session.ask('Go on').reply('Done');
    expect(await cli.list('--all')).toMatchObject([{ format: 'markdown', state: 'pending' }]);
    session.ask('More').hitUsageLimit();
    await cli.run('done', (await cli.list())[0].id);
    rmSync(session.path);
    expect(await cli.list('--all')).toMatchObject([{ format: 'markdown', state: 'done' }]);
  });
});
