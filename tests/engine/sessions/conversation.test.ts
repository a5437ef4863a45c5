import { readFileSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isAssent, isCheck, isOnlyCheck } from '../../../electron/engine/agents/sessions/requests';
import { cli } from '../../helpers/cli';
import { continued } from '../../helpers/continued';
import { world } from '../../helpers/setup';
import { expectInOrder } from '../../helpers/text';
import { FAKE_TOKEN } from '../../helpers/world';

const only = async () => {
  const [row, ...others] = await cli.list();
  expect(others).toEqual([]);
  return row;
};

describe.each(['claude', 'codex'])('in %s', (agent) => {
  const begin = () => world[agent](world.repo()).ask('Delete the old tables');

  test('a message that was typed during a turn is the next step, and is carried after the first', async () => {
    const { path } = begin().interject('Wait, keep the tables').hitUsageLimit();
    expect(await only()).toMatchObject({ title: 'Delete the old tables', nextStep: 'Wait, keep the tables' });
    expectInOrder((await continued(path)).section('Goal'), [
      'the later one holds',
      '> Delete the old',
      '> Wait, keep',
    ]);
  });

  test('an assent is passed over, and a refusal is not', async () => {
    const session = begin()
      .reply('Shall I?')
      .ask('Yes, go ahead.')
      .hitUsageLimit()
      .ask('continue')
      .hitUsageLimit();
    expect((await only()).nextStep).toBe('Delete the old tables');
    session.ask('no').hitUsageLimit();
    expect((await only()).nextStep).toBe('no');
  });

  test.each([
    [1, true, /`npm test -- lamp` failed with exit code 1, and files were edited after that[^]*> 2 failed/],
    [0, false, /`npm test -- lamp` ended with exit code 0, and no edit followed/],
  ])('the last test, with the code %i, is carried and is due', async (code, edits, sentence) => {
    const session = begin()
      .run('npm run build')
      .run('npm test -- lamp', code, `${FAKE_TOKEN}\n2 failed`)
      .run('ls');
    if (edits) session.edit('a.txt');
    const { section, text, err } = await continued(session.hitUsageLimit().path);
    expect(section('Goal')).toMatch(sentence);
    expect(section('Gates')).toMatch(/^- Due: `npm test -- lamp`, because in the session it/m);
    expect(text).not.toContain(FAKE_TOKEN);
    expect(err).toContain('Masked 1 secret: a GitHub token');
  });

  test('all of 300 messages are carried, though the row reads only its ends', async () => {
    const session = begin();
    for (let index = 0; index < 300; index++)
      session.ask(`Rule ${index}: ${'word '.repeat(20)}`).run('ls', 0, 'x'.repeat(20_000));
    const { text } = await continued(session.hitUsageLimit().path);
    expect(text.match(/^> Rule \d+:/gm)).toHaveLength(300);
  });

  test('past the cap, the first and the latest stay, and the gap is named', async () => {
    const session = begin();
    for (let index = 0; index < 300; index++) session.ask(`Rule ${index}: ${'word '.repeat(2000)}`);
    const goal = (await continued(session.hitUsageLimit().path)).section('Goal');
    expectInOrder(goal, ['> Delete the old', 'left out here', '> Rule 200:', '> Rule 299:']);
    expect(goal.length).toBeLessThan(65_000);
  });
});

describe('in Claude Code', () => {
  const begin = () => world.claude(world.repo()).ask('Wire the lamp').reply('Wired.');
  const carried = async ({ path }, ...flags) => (await continued(path, ...flags)).text;

  test('rewound turns are left out, also across a compaction', async () => {
    const session = begin();
    const fork = session.last;
    session.ask('Drop the table').edit('drop.sql').reply('Dropped.').last = fork;
    session
      .link({ type: 'attachment', attachment: { type: 'date' } })
      .ask('Add a dimmer')
      .reply('Added.');
    session.link({
      type: 'system',
      subtype: 'compact_boundary',
      parentUuid: null,
      logicalParentUuid: session.last,
    });
    const text = await carried(session.ask('Paint it').hitUsageLimit());
    expectInOrder(text, ['> Wire the lamp', '> Add a dimmer', '> Paint it']);
    expect(text).not.toMatch(/Drop|drop\.sql/);
  });

  test('a rewind to the very start takes the first request back', async () => {
    const session = begin();
    session.last = null;
    session.ask('Add a dimmer').hitUsageLimit();
    expect((await only()).title).toBe('Add a dimmer');
  });

  test('calls that are made at once branch too, and are all kept', async () => {
    const session = begin().ask('Go through both');
    const fork = session.last;
    session.edit('one.ts').last = fork;
    expectInOrder(await carried(session.edit('two.ts').hitUsageLimit()), ['`one.ts`', '`two.ts`']);
  });

  test('a message that it never read counts, and one that the user took back does not', async () => {
    const queue = (operation, content?) => ({ type: 'queue-operation', operation, content });
    const session = begin().ask('Delete the tables').add(queue('enqueue', 'Oops')).add(queue('popAll'));
    session
      .add(queue('enqueue', 'Wait, keep them'))
      .add(queue('enqueue', '<task-notification>x'))
      .hitUsageLimit();
    expect((await only()).nextStep).toBe('Wait, keep them');
    expect(await carried(session)).not.toContain('Oops');
  });

  test("the user's title outranks the agent's, which outranks the first request", async () => {
    const session = begin().add({ type: 'ai-title', aiTitle: 'Lamp wiring' }).hitUsageLimit();
    expect((await only()).title).toBe('Lamp wiring');
    session.add({ type: 'custom-title', customTitle: 'Harbour' }).add({ type: 'ai-title', aiTitle: 'Lamps' });
    expect((await only()).title).toBe('Harbour');
  });

  test('a team is the row of its lead', async () => {
    const repo = world.repo();
    for (const agentName of [undefined, 'worker']) {
      const session = world
        .claude(repo)
        .message('user', { content: `For ${agentName}` }, { teamName: 'lamp', agentName });
      session.hitUsageLimit();
    }
    expect((await only()).title).toBe('For undefined');
  });

  test('its summary is marked as its own, and goal and state alone leave out all of its words', async () => {
    const session = begin().link({ type: 'system', subtype: 'away_summary', content: 'All tests pass.' });
    session
      .add({ type: 'pr-link', prUrl: 'https://example.com/pull/7' })
      .ask('Add a dimmer')
      .edit('a.txt')
      .hitUsageLimit();
    const [whole, brief] = [await carried(session), await carried(session, '--goal-and-state')];
    expect(whole).toMatch(/agent's own summary, not checked\W+All tests pass/);
    for (const part of [
      '> Wire the lamp',
      '> Add a dimmer',
      '`a.txt`',
      'Pull request: https://example.com/pull/7',
    ])
      for (const text of [whole, brief]) expect(text).toContain(part);
    expect(brief).not.toMatch(/All tests pass|Wired|read what this handoff continues/);
  });

  test.each([
    '<system-reminder>',
    '<ide_a>',
    '</ide_a>',
    '<command-message><command-args>',
    '<ide_a></ide_b>',
  ])('a request of 3 MB of %s is read, which a quadratic reader would not live to see', async (tag) => {
    begin()
      .ask(`${tag.repeat(3e6 / tag.length)} Paint it`)
      .hitUsageLimit();
    expect((await only()).title).toBe('Wire the lamp');
  });
});

describe('in Codex', () => {
  const begin = (repo = world.repo()) => world.codex(repo).ask('Wire the lamp').reply('Wired.');

  test('turns that were rolled back are left out, and so is their limit', async () => {
    const session = begin()
      .ask('Drop the table')
      .hitUsageLimit()
      .event('thread_rolled_back', { num_turns: 1 });
    expect(await cli.list()).toEqual([]);
    const { text } = await continued(session.ask('Add a dimmer').hitUsageLimit().path);
    expect(text).not.toContain('Drop the table');
    expect(text).toContain('> Wire the lamp');
  });

  test('a thread that was reverted into a second file is one row, without the reverted turn', async () => {
    const repo = world.repo();
    const first = begin(repo);
    const history_base = { thread_id: first.id, end_byte_offset: statSync(first.path).size };
    first.ask('Drop the table').hitUsageLimit();
    const second = world
      .codex(repo, { meta: { id: first.id, history_base } })
      .ask('Add a dimmer')
      .hitUsageLimit();
    const path = world.write(
      first.path.replace(/05-(.*)\.jsonl/, `06-$1_${second.id}.jsonl`),
      readFileSync(second.path),
    );
    world.write(second.path, '');
    expect(await only()).toMatchObject({ path, title: 'Wire the lamp', session: { id: first.id } });
    expect((await continued(path)).text).not.toContain('Drop the table');
  });

  test("a fork that lacks the earlier turns has its own id, and its parent's first request alone", async () => {
    const repo = world.repo();
    const parent = begin(repo).ask('Drop the table').reply('Dropped.');
    const fork = world
      .codex(repo, { meta: { forked_from_id: parent.id } })
      .ask('Try a dimmer')
      .hitUsageLimit();
    expect(await only()).toMatchObject({
      title: 'Wire the lamp',
      nextStep: 'Try a dimmer',
      session: { id: fork.id },
    });
    expect((await continued(fork.path)).text).not.toContain('Drop the table');
  });

  test("its goal is a request, and the thread's name its title", async () => {
    const goal = { goal: { objective: 'Make the tests pass' } };
    const session = world.codex(world.repo()).event('thread_goal_updated', goal).event('task_started');
    session.event('thread_goal_updated', goal).hitUsageLimit();
    expect(await only()).toMatchObject({ title: 'Make the tests pass', nextStep: 'Make the tests pass' });
    world.write(
      'home/.codex/session_index.jsonl',
      `${JSON.stringify({ id: session.id, thread_name: 'Green build' })}\n`,
    );
    session.add({ type: 'bookkeeping' });
    expect((await only()).title).toBe('Green build');
  });
});

test('only a session can be cut down to goal and state', async () => {
  expect(await cli.run('new', '--from', world.dirty().file, '--goal-and-state')).toMatchObject({
    code: 2,
    err: expect.stringContaining('only when you continue a session'),
  });
});

test.each([
  ...[
    'continue',
    'Yes, go ahead!',
    'ok do it',
    'Please continue where you left off.',
    'y',
    '继续',
    'keep going 👍',
    "ok let's do it",
    'makes sense, go ahead with that',
    'Sure thing',
    'My limit has reset, you can continue',
  ].map((text) => [text, true]),
  ...[
    'no',
    'wait',
    'stop',
    'keep it',
    '🛑',
    "let's not",
    "you can't continue",
    'reset the limit',
    'ok 👎',
    '继续？',
    'ok but skip the tests',
    'continue with the parser',
    'right?',
    '2',
  ].map((text) => [text, false]),
])('%j is an assent: %s', (text, expected) => {
  expect(isAssent(text)).toBe(expected);
});

test.each([
  ['npm test -- lamp', true, true],
  ['cd api && CI=1 uv run pytest -x 2>&1 | tail -20', true, true],
  ['cargo build --release', true, true],
  ['pnpm --filter web run test:unit', true, true],
  ['./gradlew :app:test', true, true],
  ['rm -rf data && npm test', true, false],
  ['npm test && npm run deploy', true, false],
  ['npm test > /etc/notes', true, false],
  ['npm install test', false, false],
  ['git commit -m "fix; npm test passes"', false, false],
  ['cat > a.sh <<E\nnpm test\nE', false, false],
  ['grep -rn pytest .', false, false],
])('%j tests or builds: %s, and may be run again: %s', (command, checks, isSafe) => {
  expect([isCheck(command), isCheck(command) && isOnlyCheck(command)]).toEqual([checks, isSafe]);
});
