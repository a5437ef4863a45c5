import { describe, expect, test } from 'vitest';
import { carriedOf, formatOf } from '../../../electron/engine/formats';
import { overviewOf } from '../../../electron/engine/views/overview';
import { cli } from '../../helpers/cli';
import { liveDesk, loadedDesk, parsed, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
import { codes, sample } from '../../helpers/world';

const RECORD = '.planning/HANDOFF.json';
const NOTES = '.planning/phases/04-shared-albums/.continue-here.md';
const record = (values = {}) =>
  JSON.stringify({ ...JSON.parse(sample('gsd.json')), uncommitted_files: [], ...values });
const notes = (time = '2026-12-19T08:16') => sample('gsd-notes.md').replace('2026-12-19T08:16', time);
const [FROM_RECORD, FROM_NOTES] = ['Write the invite e-mail.', 'Draft the invite text in `mail/invite.go`.'];

test('a record that says "complete" is not done', async () => {
  world.codeRepo().write({ [RECORD]: record({ status: 'complete' }) });
  expect(await cli.list()).toMatchObject([{ state: 'pending' }]);
});

test('a record is read, from strings and objects alike', async () => {
  world.codeRepo().write({ [RECORD]: record() });
  expect(await cli.list()).toMatchObject([
    {
      format: 'gsd',
      title: 'Shared albums',
      state: 'pending',
      writtenAt: '2026-12-19T08:15:00.000Z',
      recorded: { branch: null, commit: null },
      nextStep: FROM_RECORD,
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
])('the record %j has the problems %j', (text, expected) =>
  expect(codes(parsed(text, RECORD))).toEqual(expected),
);

test.each([
  ['in quotes', { context_notes: 'Mind the sandbox. Send "token=hunter22x" with it.' }],
  ['as a number', { context_notes: 'Mind the sandbox.', token: 12345678, task: 2 }],
])('a record with a secret %s, whose mask breaks the JSON, is shown and carried on', async (_, values) => {
  const handoff = parsed(record(values), RECORD);
  expect(() => JSON.parse(handoff.document)).toThrow();
  expect(carriedOf(handoff).goal).toContain('Mind the sandbox.');
  const [context] = await formatOf(handoff).describe(handoff, { cited: null, options: {} });
  expect(context.text).toContain('Mind the sandbox.');
});

test.each([NOTES, '.planning/.continue-here.md', '.continue-here.md'])(
  'notes alone in %s are a handoff',
  async (name) => {
    world.codeRepo().write({ [name]: notes() });
    expect(await cli.list()).toMatchObject([
      {
        format: 'gsd',
        title: 'Shared-albums',
        nextStep: FROM_NOTES,
        openQuestions: ['No sender address has been chosen'],
      },
    ]);
  },
);

describe('the record and the notes', () => {
  test.each([
    ['2026-12-19T08:16', FROM_NOTES],
    ['2026-12-19T08:14', FROM_RECORD],
    ['2026-12-20T08:00', FROM_NOTES],
    ['2026-12-01T08:00', FROM_RECORD],
  ])('are one handoff, and with notes of %s the newer speaks', async (time, nextStep) => {
    const repo = world.codeRepo().write({
      [RECORD]: record(),
      [NOTES]: notes(time),
      '.planning/phases/01/.continue-here.md': notes('2026-11-01T08:00'),
    });
    expect(await cli.list('--all')).toMatchObject([{ path: repo.file(RECORD), nextStep }]);
    expect((await cli.check(repo.file(NOTES))).path).toBe(repo.file(RECORD));
  });

  test.each(['2026-12-19T08:14', '2026-12-19T08:16'])("with notes of %s, fill each other's gaps", (time) => {
    world.write(NOTES, `---\nstatus: done\nlast_updated: ${time}Z\n---\n## Tests\n- \`go test ./...\`\n`);
    const { nextStep, gates, saysDone } = parsed(record(), RECORD);
    expect([nextStep, gates[0]?.command, saysDone]).toEqual([FROM_RECORD, 'go test ./...', undefined]);
  });

  test('show the constraints and the state', async () => {
    const repo = world.codeRepo().write({ [RECORD]: record(), [NOTES]: notes() });
    const { desk, idOf } = await loadedDesk();
    const { blocks } = await overviewOf(desk, idOf(repo.file(RECORD)));
    expectInOrder(blocks.map(({ text }) => text).join(), ['send no real mail', 'invite table is in place']);
  });

  test('keep their mark when resuming deletes the record', async () => {
    const repo = world.codeRepo().write({ [RECORD]: record(), [NOTES]: notes() });
    const { desk, idOf } = await loadedDesk();
    await desk.mark([idOf(repo.file(RECORD))], { resumedAt: new Date().toISOString() });
    repo.remove(RECORD);
    expect(await cli.list()).toMatchObject([{ path: repo.file(NOTES), state: 'resumed' }]);
  });

  test('still read where the record is half written', async () => {
    world.codeRepo().write({ [RECORD]: '{"phase', [NOTES]: notes() });
    expect(await cli.list()).toMatchObject([
      { nextStep: FROM_NOTES, problems: [{ code: 'unreadable-part' }] },
    ]);
  });

  test('are read again when the notes follow the record', async () => {
    const repo = world.codeRepo().write({ [RECORD]: record() });
    const { row } = await liveDesk();
    await expect.poll(() => row('Shared albums')?.nextStep).toBe(FROM_RECORD);
    repo.write({ [NOTES]: notes() });
    await expect.poll(() => row('Shared albums')?.nextStep).toBe(FROM_NOTES);
  });
});

describe("an ignored .planning in a monorepo's service", () => {
  const monorepo = () =>
    world.codeRepo().write({ '.gitignore': '.planning/\n', [`services/mail/${RECORD}`]: record() });

  test('is found, and belongs to the repo', async () => {
    const repo = monorepo();
    const [{ id, format }] = await cli.list();
    expect(format).toBe('gsd');
    expect((await cli.check(id)).repo.path).toBe(repo.path);
  });

  test('has its agent started in that service', async () => {
    monorepo();
    expect((await cli.run('prompt', (await cli.list())[0].id)).err).toMatch(
      /Start the agent in .*services.mail/,
    );
  });
});

describe('the files that it lists as uncommitted', () => {
  function paused(listed: string[], committed = {}) {
    const repo = world.codeRepo().write({ 'a.txt': 'edited\n', 'mail/invite.go': 'package mail\n' });
    repo.commit('Pause', {
      ...committed,
      [RECORD]: record({ timestamp: new Date().toISOString(), uncommitted_files: listed }),
    });
    return repo;
  }

  test.each([
    [[' M a.txt', '?? mail/']],
    [['a.txt', 'mail/invite.go (new)', 'and 12 more']],
    [['R  old.txt -> a.txt']],
  ])('are no drift while they are: %j', async (listed) =>
    expect((await report(paused(listed).file(RECORD))).drift.verdict).toBe('in-sync'),
  );

  test('are drift once wiped, though we never saw them', async () => {
    const repo = paused([' M a.txt', '?? mail/']);
    repo.git('checkout', 'a.txt');
    for (const run of ['first', 'second'])
      expect((await report(repo.file(RECORD))).drift, run).toMatchObject({
        verdict: 'drifted',
        summary: 'No uncommitted changes are left in a.txt',
      });
  });

  test('are no drift where the pause committed them too', async () => {
    const repo = paused([' M a.txt'], { 'a.txt': 'edited\n' });
    expect((await report(repo.file(RECORD))).drift.verdict).toBe('in-sync');
  });
});
