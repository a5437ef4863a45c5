import { mkdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { overviewOf } from '../../../electron/engine/views/overview';
import { statusOf } from '../../../electron/engine/views/status';
import { session } from '../../helpers/agentmemory';
import { liveDesk, loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { list, serve } from './agentmemory-server';

const said = (narrative, title = 'reply', timestamp = '2026-12-20T11:00:00Z') => ({
  type: 'conversation',
  title,
  narrative,
  timestamp,
});

test.each(['older', 'newer'])(
  '%s servers: one handoff a repo, by path boundary, completed before abandoned',
  async (generation) => {
    const [app, staging] = [world.repo('app'), world.repo('app-staging')];
    mkdirSync(app.file('src'));
    const at = (day, summary, rest = {}) => ({ startedAt: `2026-12-${day}T10:00:00Z`, summary, ...rest });
    const sessions = [
      session('1', app.path, at(10, 'Old')),
      session('2', staging.path, at(22, 'Staging')),
      session('3', app.path, at(21, 'Given up', { status: 'abandoned' })),
      session(undefined, app.path, at(23, 'No id')),
      session('5', app.file('src'), at(20, { title: 'Latest', narrative: 'Worked.' })),
    ];
    const observations = {
      5: [
        { type: 'file_edit', timestamp: '2026-12-20T10:01:00Z' },
        said('Fine.'),
        said('Done so far. Revoke all devices?', 'reply', '2026-12-20T12:00:00Z'),
      ],
    };
    const { handoffs } = await list(await serve({ generation, sessions, observations }));
    expect(handoffs).toMatchObject([
      { title: 'Staging', repo: { path: staging.path } },
      {
        format: 'agentmemory',
        title: 'Latest',
        path: null,
        repo: { path: app.path },
        prompt: `/handoff ${app.path}`,
        openQuestions: ['Revoke all devices?'],
        drift: { basis: 'time' },
      },
    ]);
  },
);

test.each([
  ['a question in its summary is open', { summary: 'Which port?' }, [], { openQuestions: ['Which port?'] }],
  [
    "the user's last question is open",
    {},
    [said('Can it be faster?', 'prompt_submit')],
    { openQuestions: ['You asked: Can it be faster?'] },
  ],
  [
    'a question that was settled is not open',
    {},
    [said('Which port?'), said('Port 80.', 'Settled the port', '2026-12-20T12:00:00Z')],
    { openQuestions: [], nextStep: 'Carry on from: Settled the port' },
  ],
  [
    'having no observations is a problem',
    { observationCount: 0 },
    [],
    { title: 'Empty session', problems: [{ code: 'empty-session' }] },
  ],
])('at the end of a session, %s', async (_, rest, rows, expected) => {
  const { handoffs } = await list(
    await serve({ sessions: [session('1', world.repo().path, rest)], observations: { 1: rows } }),
  );
  expect(handoffs).toMatchObject([expected]);
});

describe('a server that makes no summaries', () => {
  const used = (title, subtitle, rest = {}) => ({
    type: 'command_run',
    title,
    subtitle,
    timestamp: '2026-12-20T12:00:00Z',
    ...rest,
  });

  test.each([
    [
      'a command that was cut short',
      used('Bash', '{"command":"npm test -- \\"cart\\"","descr'),
      'Carry on from: `npm test -- "cart"`',
    ],
    ['an error', used('Bash', '{"command":"make"}', { type: 'error' }), 'Look into the last error: `make`'],
    ['an edit', used('Edit', undefined, { files: ['src/cart.ts'] }), 'Carry on from: src/cart.ts'],
    [
      'a search',
      used('Grep', '{"pattern":"a|b"}', { type: 'search', files: ['a|b'] }),
      'Carry on with your last request: Is it fast?',
    ],
  ])("gives no tool's name as the step, and no question, after %s", async (_, row, nextStep) => {
    const observations = { 1: [said('Is it fast?', 'prompt_submit'), row] };
    const { handoffs } = await list(
      await serve({ sessions: [session('1', world.repo().path)], observations }),
    );
    expect(handoffs).toMatchObject([{ nextStep, openQuestions: [] }]);
  });

  test('has its newer, empty session passed over', async () => {
    const { path } = world.repo();
    const opened = { status: 'active', observationCount: 0, startedAt: '2026-12-22T10:00:00Z' };
    const sessions = [
      session('1', path, { firstPrompt: 'Fix the cart', status: 'abandoned' }),
      session('2', path, opened),
    ];
    expect((await list(await serve({ sessions }))).handoffs).toMatchObject([{ title: 'Fix the cart' }]);
  });
});

test('a cursor that restarts at page one does not loop', async () => {
  const { path } = world.repo();
  const server = await serve({
    behaviour: 'looping',
    sessions: ['1', '2', '3'].map((id) => session(id, path)),
  });
  expect((await list(server)).handoffs).toHaveLength(1);
  expect(server.requests.filter(({ route }) => route === 'sessions').map(({ query }) => query)).toEqual([
    { limit: '500' },
    { limit: '500', cursor: '2' },
  ]);
});

test.each([
  ['down', /cannot be reached/],
  ['silent', /did not answer within/],
  ['redirect', /redirect/],
  ['garbage', /did not answer as agentmemory/],
])('a server that is %s is named, and the rest is listed', async (behaviour, cause) => {
  world.dirty();
  const server = await serve({ behaviour });
  if (behaviour === 'down') server.close();
  expect(await list(server)).toMatchObject({
    code: 0,
    handoffs: [{ format: 'mstack' }],
    err: expect.stringMatching(cause),
  });
  expect(server.requests.length).toBeLessThanOrEqual(1);
});

test('verdicts arrive while the server is still silent', async () => {
  world.dirty();
  process.env.AGENTMEMORY_URL = (await serve({ behaviour: 'silent' })).url;
  const { desk, badge } = await liveDesk();
  await expect.poll(badge).toBe('in-sync');
  expect(statusOf(desk).sources.at(-1)).toMatchObject({
    format: 'agentmemory',
    status: expect.stringMatching(/^Connecting to http/),
  });
});

describe('a server in the settings', () => {
  async function configured(isOn?: boolean) {
    const [repo, other] = [world.repo(), world.repo('other')];
    const summary = {
      title: 'Auth',
      narrative: 'Worked.',
      keyDecisions: ['Rotate'],
      filesModified: ['auth.ts'],
      concepts: ['jwt', 'logout'],
    };
    const result = (sessionId, title) => ({ sessionId, score: 1, observation: { type: 'decision', title } });
    const server = await serve({
      sessions: [session('1', repo.path, { summary }), session('2', other.path)],
      results: [result('1', 'Ours'), result('2', 'Theirs')],
    });
    const { desk } = await loadedDesk();
    await desk.settings.update((settings) => ({
      ...settings,
      sources: { agentmemory: { isOn, options: { url: server.url, agentId: 'reviewer' } } },
    }));
    await desk.catalog.askServers();
    return { desk, server };
  }

  function overviewOfAuth(desk) {
    const { id } = [...desk.catalog.entries.values()].find(({ handoff }) => handoff.title === 'Auth')!;
    return overviewOf(desk, id);
  }

  test('is not asked until it is turned on', async () => {
    const { server } = await configured();
    expect(server.requests).toEqual([]);
  });

  test("has its recall kept to this repo's sessions", async () => {
    const { desk } = await configured(true);
    expect((await overviewOfAuth(desk)).blocks.map(({ text }) => text)).toEqual([
      'Worked.',
      '- `auth.ts`',
      '- Rotate',
      '- Ours',
    ]);
  });

  test('gets the agent id with both calls', async () => {
    const { desk, server } = await configured(true);
    await overviewOfAuth(desk);
    expect(server.requests[0].query.agentId).toBe('reviewer');
    expect(server.requests.at(-1).body).toEqual({
      query: 'jwt logout',
      project: 'shop',
      limit: 10,
      agentId: 'reviewer',
    });
  });
});
