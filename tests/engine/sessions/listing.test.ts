import { appendFileSync, readdirSync, readFileSync, truncateSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ClaudeSession, CodexSession } from '../../../build/scenario/sessions';
import { detailOf } from '../../../electron/engine/views/detail';
import { cli } from '../../helpers/cli';
import { liveDesk, loadedDesk, openRows, openTitles, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { openStore } from '../../helpers/snapshots';
import { minutesAgo } from '../../helpers/stories';
import { expectInOrder } from '../../helpers/text';
import { FAKE_TOKEN } from '../../helpers/world';

describe.each(['claude', 'codex'])('a session of %s', (agent) => {
  const begin = (repo = world.repo(), options?) =>
    world[agent](repo, options).ask('Add CSV export').reply('Half is done.');

  test.each(['home/.mstack/handoffs/shop/export.md', 'notes/export.md'])(
    'that began with our prompt for %s is titled by that file',
    async (name) => {
      const prompt = (await cli.run('prompt', world.write(name, '# Export\n\nNext: go on.\n'))).out.trim();
      world[agent](world.repo()).ask(prompt).hitUsageLimit();
      expect(await cli.titles()).toContain('Resume export.md');
    },
  );

  test.each([
    ['usage', 'hitUsageLimit'],
    ['context', 'hitContextLimit'],
  ])('is listed under its repo after a %s limit', async (limit, hit) => {
    const repo = world.repo();
    const session = begin(repo).ask('Now the header')[hit]();
    expect(await cli.list()).toMatchObject([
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
    expect(await openTitles()).toEqual([]);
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
    expect(await openTitles()).toEqual(['Add CSV export']);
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
    utimesSync(path, minutesAgo(15 * 1440), minutesAgo(15 * 1440));
    expect(await openTitles()).toEqual([]);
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
    repo.bytes(['commit', '--amend', '--no-edit'], { GIT_COMMITTER_DATE: minutesAgo(600).toISOString() });
    const { path } = begin(repo, { at: minutesAgo(60) }).hitUsageLimit();
    expect((await report(path)).snapshot).toBeNull();
  });

  test('keeps its done mark through bookkeeping, but not through a new stop', async () => {
    const session = begin().hitUsageLimit();
    await cli.run('done', session.path);
    session.add({ type: 'bookkeeping' });
    expect(await openTitles()).toEqual([]);
    session.ask('Again').hitUsageLimit();
    expect(await openTitles()).toEqual(['Add CSV export']);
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
  expect((await openTitles()).sort()).toEqual(['One', 'Two']);
});

test('a later handoff takes the place of a session only if it names it', async () => {
  const repo = world.repo();
  const session = world
    .claude(repo, { at: minutesAgo(5) })
    .ask('Add CSV export')
    .hitUsageLimit();
  world.handoff(repo, { title: 'Another task' });
  expect(await openTitles()).toContain('Add CSV export');
  world.handoff(repo, { title: 'Its sequel', goal: `See ${session.path}.` });
  expect(await openTitles()).not.toContain('Add CSV export');
});

test('an id that could pass for an option is refused', async () => {
  const session = world.claude(world.repo());
  Object.assign(session, { id: '--dangerous' }).ask('Add CSV export').hitUsageLimit();
  expect(await cli.list()).toMatchObject([
    { session: null, prompt: null, problems: [{ code: 'unreadable' }] },
  ]);
});

describe('a secret in a request', () => {
  async function listed() {
    world.claude(world.repo()).ask(`Use ${FAKE_TOKEN}`).hitUsageLimit();
    return (await cli.list())[0];
  }

  test('is masked, and is no error', async () => {
    expect(await listed()).toMatchObject({
      title: 'Use ••••••',
      problems: [{ code: 'secret', severity: 'warning' }],
    });
  });

  test('is not cached', async () => {
    await listed();
    const cache = join(world.data, 'cache');
    for (const name of readdirSync(cache))
      expect(readFileSync(join(cache, name), 'utf8')).not.toContain('Use ');
  });
});

test("the agents' own variables move their folders", () => {
  const { path } = world.repo();
  new ClaudeSession(world.path('a'), path).ask('One').hitUsageLimit();
  new CodexSession(world.path('a'), path).ask('Two').hitUsageLimit();
  const env = { CLAUDE_CONFIG_DIR: world.path('a/.claude'), CODEX_HOME: world.path('a/.codex') };
  expectInOrder(world.run(['list'], { env }).out, ['Two', 'One']);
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
  expect(openStore().pointers.all()).toMatchObject([{ unneededSince: { at: expect.any(Number) } }]);
});
