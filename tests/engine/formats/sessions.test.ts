import { appendFileSync, readdirSync, readFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ClaudeSession, CodexSession } from '../../../build/scenario/sessions';
import { resetIn } from '../../../electron/engine/formats/session/reset';
import { detailOf } from '../../../electron/engine/views/detail';
import { liveDesk, loadedDesk, openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { FAKE_TOKEN } from '../../helpers/world';

const ago = (minutes) => new Date(Date.now() - minutes * 60_000);
const titles = async () => (await openRows()).map(({ title }) => title);

describe.each(['claude', 'codex'])('a session of %s', (agent) => {
  const begin = (repo = world.repo(), options?) =>
    world[agent](repo, options).ask('Add CSV export').reply('Half is done.');

  test.each([
    ['usage', 'hitUsageLimit'],
    ['context', 'hitContextLimit'],
  ])('is listed under its repo after a %s limit', (limit, hit) => {
    const repo = world.repo();
    const session = begin(repo).ask('Now the header')[hit]();
    expect(world.list()).toMatchObject([
      {
        format: 'session',
        path: session.path,
        repo: { path: repo.path },
        title: 'Add CSV export',
        nextStep: 'Now the header',
        recorded: { branch: 'main', commit: null },
        session: { agent, id: session.id, limit, resetsAt: null },
        state: 'pending',
        problems: [],
      },
    ]);
  });

  test.each([
    ['ended normally', (session) => session],
    ['failed for another reason', (session) => session.ask('More').fail('server_error', 'Overloaded')],
    [
      'only talks of a limit',
      (session) => session.reply('Prompt is too long "error":"rate_limit" usage_limit_exceeded'),
    ],
    ['was asked to go on', (session) => session.hitUsageLimit().ask('Go on')],
    ['went on', (session) => session.hitUsageLimit().ask('Go on').reply('Done.')],
  ])('is not listed if it %s', async (_, go) => {
    go(begin());
    expect(await titles()).toEqual([]);
  });

  test('is read past records that we do not know, damaged lines and a half-written one', async () => {
    const session = begin()
      .add({ type: 'novel', payload: 7 })
      .hitUsageLimit()
      .add({ type: 'novel', payload: { type: 'x' } });
    appendFileSync(
      session.path,
      `null\n[]\n\0\0\n{"type":"user","message":null}\n${JSON.stringify({ pad: 'x'.repeat(300_000) })}\n{"type":"us`,
    );
    expect(await titles()).toEqual(['Add CSV export']);
  });

  test('is read at its two ends, however long it is', async () => {
    const session = begin();
    truncateSync(session.path, 6 * 2 ** 30);
    appendFileSync(session.path, '\n');
    session.ask('Now the header').hitUsageLimit();
    expect(await openRows()).toMatchObject([{ title: 'Add CSV export', nextStep: 'Now the header' }]);
  });

  test('has no next step where its last request lies out of reach', async () => {
    const session = begin().ask('An early request');
    truncateSync(session.path, 64 << 20);
    appendFileSync(session.path, '\n');
    session.hitUsageLimit();
    expect(await openRows()).toMatchObject([{ title: 'Add CSV export', nextStep: null }]);
  });

  test('is not read after 14 days', async () => {
    const { path } = begin().hitUsageLimit();
    utimesSync(path, ago(15 * 1440), ago(15 * 1440));
    expect(await titles()).toEqual([]);
  });

  test('gets a snapshot, so that wiped work shows', async () => {
    const repo = world.repo().write({ 'a.txt': 'one\nhalf of the export\n' });
    const { path } = begin(repo).hitUsageLimit();
    expect((await report(path)).snapshot).toMatchObject({ files: 1 });
    repo.git('reset', '--hard');
    expect(await openRows()).toMatchObject([{ isLost: true }]);
  });

  test('claims no edits that came after its stop, though its file was written since', async () => {
    const repo = world.repo().write({ 'a.txt': 'edited just now\n' });
    repo.bytes(['commit', '--amend', '--no-edit'], { GIT_COMMITTER_DATE: ago(600).toISOString() });
    const { path } = begin(repo, { at: ago(60) }).hitUsageLimit();
    expect((await report(path)).snapshot).toBeNull();
  });

  test('keeps its done mark through bookkeeping, but not through a new stop', async () => {
    const session = begin().hitUsageLimit();
    world.cli('done', session.path);
    session.add({ type: 'bookkeeping' });
    expect(await titles()).toEqual([]);
    session.ask('Again').hitUsageLimit();
    expect(await titles()).toEqual(['Add CSV export']);
  });

  test('comes and goes while the window is open', async () => {
    const { titles } = await liveDesk();
    const session = begin().hitUsageLimit();
    await expect.poll(titles).toEqual(['Add CSV export']);
    session.ask('Go on');
    await expect.poll(titles).toEqual([]);
  });
});

test('two sessions on one branch are two tasks', async () => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'feature');
  for (const request of ['One', 'Two'])
    world.claude(repo, { branch: 'feature' }).ask(request).hitUsageLimit();
  expect((await titles()).sort()).toEqual(['One', 'Two']);
});

test('a later handoff takes the place of a session only if it names it', async () => {
  const repo = world.repo();
  const session = world
    .claude(repo, { at: ago(5) })
    .ask('Add CSV export')
    .hitUsageLimit();
  world.handoff(repo, { title: 'Another task' });
  expect(await titles()).toContain('Add CSV export');
  world.handoff(repo, { title: 'Its sequel', goal: `See ${session.path}.` });
  expect(await titles()).not.toContain('Add CSV export');
});

test("what Claude Code saves as the user's, and is no request, neither names a session nor ends its stop", async () => {
  const session = world.claude(world.repo());
  const chatter = () =>
    session
      .message('user', { content: 'A caveat' }, { isMeta: true })
      .message('user', { content: 'A summary' }, { isCompactSummary: true })
      .message('user', { content: "A subagent's task" }, { isSidechain: true })
      .ask('<command-name>/exit</command-name>')
      .ask('<local-command-stdout>Bye</local-command-stdout>')
      .ask('<bash-input>ls</bash-input>')
      .ask('[Request interrupted by user]')
      .message('assistant', {
        model: '<synthetic>',
        content: [{ type: 'text', text: 'No response requested.' }],
      });
  chatter().ask('<ide_opened_file>a.ts</ide_opened_file>\nAdd CSV export');
  session.ask(
    '<command-message>review</command-message><command-name>/review</command-name><command-args>42</command-args>',
  );
  session.hitUsageLimit();
  chatter();
  expect(await openRows()).toMatchObject([{ title: 'Add CSV export', nextStep: '/review 42' }]);
});

test("Codex's older records are read", async () => {
  world.codex(world.repo()).event('user_message', { message: 'Add PDF export' }).hitUsageLimit();
  expect(await titles()).toEqual(['Add PDF export']);
});

test("Codex's subagents are not listed", async () => {
  world
    .codex(world.repo(), { source: { subagent: 'review' } })
    .ask('Review this')
    .hitUsageLimit();
  expect(await titles()).toEqual([]);
});

test('a Codex session that switched branches is judged on the one that it stopped on', async () => {
  const repo = world.repo();
  const session = world.codex(repo, { at: ago(30) }).ask('Add PDF export');
  repo.bytes(['switch', '-qc', 'pdf'], { GIT_COMMITTER_DATE: ago(20).toISOString() });
  session.at = undefined;
  session.hitUsageLimit();
  expect(await openRows()).toMatchObject([{ branch: 'pdf', badge: 'in-sync' }]);
  repo.bytes(['switch', '-q', 'main'], { GIT_COMMITTER_DATE: ago(-1).toISOString() });
  expect(await openRows()).toMatchObject([{ branch: 'pdf', badge: 'parked' }]);
});

test("the reset is taken from Claude Code's own field", async () => {
  world.claude(world.repo()).ask('Add CSV export').hitUsageLimit(new Date('2031-01-02T03:04:05Z'));
  expect(await openRows()).toMatchObject([{ resetsAt: '2031-01-02T03:04:05.000Z' }]);
});

test.each([
  ['Try again at 11:52 PM.', '2026-12-27T23:52'],
  ['Try again at 12:05 AM.', '2026-12-28T00:05'],
  ['Try again at Jan 2nd, 2027 1:07 PM.', '2027-01-02T13:07'],
  ['Upgrade, or try again in 1 day 2 hours 5 minutes.', '2026-12-29T00:05'],
  ['Limit hit · resets 9am (Asia/Tokyo)', '2026-12-28T00:00'],
  ['Limit hit · resets Jan 3, 3:30pm (America/New_York)', '2027-01-03T20:30'],
  ['Try again later.', null],
  ['Request rejected (429)', null],
])('said at 22:00, %j gives %s', (sentence, expected) => {
  expect(resetIn(sentence, Date.parse('2026-12-27T22:00Z'))).toBe(expected && Date.parse(`${expected}Z`));
});

test('an id that could pass for an option is refused', () => {
  const session = world.claude(world.repo());
  Object.assign(session, { id: '--dangerous' }).ask('Add CSV export').hitUsageLimit();
  expect(world.list()).toMatchObject([{ session: null, prompt: null, problems: [{ code: 'unreadable' }] }]);
});

test('a secret in a request is masked, is no error, and is not cached', () => {
  world.claude(world.repo()).ask(`Use ${FAKE_TOKEN}`).hitUsageLimit();
  const [listed] = world.list();
  expect(listed).toMatchObject({ title: 'Use ••••••', problems: [{ code: 'secret', severity: 'warning' }] });
  const cache = join(world.data, 'cache');
  for (const name of readdirSync(cache))
    expect(readFileSync(join(cache, name), 'utf8')).not.toContain('Use ');
});

test("the agents' own variables move their folders", () => {
  const { path } = world.repo();
  new ClaudeSession(world.path('a'), path).ask('One').hitUsageLimit();
  new CodexSession(world.path('a'), path).ask('Two').hitUsageLimit();
  const env = { CLAUDE_CONFIG_DIR: world.path('a/.claude'), CODEX_HOME: world.path('a/.codex') };
  expect(world.run(['list'], { env }).out).toMatch(/Two[^]*One/);
});

test('a transcript cannot be moved to the Trash', async () => {
  const { path } = world.claude(world.repo()).ask('Add CSV export').hitUsageLimit();
  const { desk, idOf } = await loadedDesk();
  expect(detailOf(desk, idOf(path)).canTrash).toBe(false);
});

test('the snapshot of a session that went on starts to expire', async () => {
  const session = world
    .claude(world.repo().write({ 'a.txt': 'two\n' }))
    .ask('Add CSV export')
    .hitUsageLimit();
  await report(session.path);
  session.ask('Go on');
  await openRows();
  const manifests = join(world.data, 'snapshots', 'manifests');
  const [name] = readdirSync(manifests);
  expect(JSON.parse(readFileSync(join(manifests, name), 'utf8')).unneededSince).toEqual(expect.any(String));
});
