import { mkdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { secretFor } from '../../../electron/engine/formats/agentmemory/secret';
import { overviewOf } from '../../../electron/engine/views/overview';
import { statusOf } from '../../../electron/engine/views/status';
import { session, standIn } from '../../helpers/agentmemory';
import { liveDesk, loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';

async function serve(state) {
  const server = await standIn(state);
  onTestFinished(server.close);
  return server;
}

async function list({ url }, env = {}) {
  const { out, err, code } = await world.runAsync(['list', '--json'], { AGENTMEMORY_URL: url, ...env });
  return { handoffs: JSON.parse(out).handoffs, err, code };
}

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
  [{ summary: 'Which port?' }, [], { openQuestions: ['Which port?'] }],
  [{}, [said('Can it be faster?', 'prompt_submit')], { openQuestions: ['You asked: Can it be faster?'] }],
  [
    {},
    [said('Which port?'), said('Port 80.', 'Settled the port', '2026-12-20T12:00:00Z')],
    { openQuestions: [], nextStep: 'Carry on from: Settled the port' },
  ],
  [{ observationCount: 0 }, [], { title: 'Empty session', problems: [{ code: 'empty-session' }] }],
])('how a session ended: %#', async (rest, rows, expected) => {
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
    [used('Bash', '{"command":"npm test -- \\"cart\\"","descr'), 'Carry on from: `npm test -- "cart"`'],
    [used('Bash', '{"command":"make"}', { type: 'error' }), 'Look into the last error: `make`'],
    [used('Edit', undefined, { files: ['src/cart.ts'] }), 'Carry on from: src/cart.ts'],
    [
      used('Grep', '{"pattern":"a|b"}', { type: 'search', files: ['a|b'] }),
      'Carry on with your last request: Is it fast?',
    ],
  ])("gives no tool's name as the step, and no question that work followed: %#", async (row, nextStep) => {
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

describe('the secret', () => {
  test('comes from the environment, else from the file, unless credentials are explicit', async () => {
    const server = await serve({ secret: 'right', sessions: [session('1', world.repo().path)] });
    world.write('home/.agentmemory/secret', 'right\n');
    expect((await list(server)).handoffs).toHaveLength(1);
    for (const env of [{ AGENTMEMORY_SECRET: 'wrong' }, { AGENTMEMORY_CREDENTIAL_MODE: 'explicit' }]) {
      expect(await list(server, env)).toMatchObject({ handoffs: [], err: expect.stringContaining('401') });
    }
  });

  test.each([
    ['the .env file comes before the secret file', {}, 'dotenv'],
    ['the environment comes first', { AGENTMEMORY_SECRET: 'env' }, 'env'],
    [
      'a variable that was not filled in is ignored',
      { AGENTMEMORY_SECRET: '${AGENTMEMORY_SECRET}' },
      'dotenv',
    ],
    ['AGENTMEMORY_ENV_FILE names another .env', { AGENTMEMORY_ENV_FILE: '~/other.env' }, 'other'],
    ['the secret file comes last', { AGENTMEMORY_ENV_FILE: '~/unfilled.env' }, 'file'],
    [
      'AGENTMEMORY_DATA_DIR moves it',
      { AGENTMEMORY_ENV_FILE: '~/none', AGENTMEMORY_DATA_DIR: '~/moved' },
      'moved',
    ],
  ])('%s', (_, env, secret) => {
    world.write('home/.agentmemory/.env', '# Local\r\nexport AGENTMEMORY_SECRET="dotenv" # for now\r\n');
    world.write('home/.agentmemory/secret', 'file');
    world.write('home/other.env', '\ufeffAGENTMEMORY_SECRET=other');
    world.write('home/unfilled.env', 'AGENTMEMORY_SECRET=${SECRET}');
    world.write('home/moved/secret', 'moved');
    expect(secretFor(new URL('http://localhost:1'), env)).toBe(secret);
  });

  test('is never chosen for plain http beyond loopback, nor from the file for any other host', () => {
    world.write('home/.agentmemory/secret', 'file');
    const choose = (url, env = {}) => secretFor(new URL(url), env);
    const env = { AGENTMEMORY_SECRET: 'env' };
    expect([
      choose('http://localhost:1'),
      choose('http://[::1]:1'),
      choose('https://example.com', env),
    ]).toEqual(['file', 'file', 'env']);
    expect([
      choose('http://example.com', env),
      choose('http://localhost.example.com', env),
      choose('https://example.com'),
    ]).toEqual([null, null, null]);
  });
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

test("is off until turned on; then the agent id goes to both calls, and recall keeps to this repo's sessions", async () => {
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
  const configure = (isOn) =>
    desk.settings.update((settings) => ({
      ...settings,
      sources: { agentmemory: { isOn, options: { url: server.url, agentId: 'reviewer' } } },
    }));
  await configure(undefined);
  await desk.catalog.askServers();
  expect(server.requests).toEqual([]);

  await configure(true);
  await desk.catalog.askServers();
  const { id } = [...desk.catalog.entries.values()].find(({ handoff }) => handoff.title === 'Auth')!;
  expect((await overviewOf(desk, id)).blocks.map(({ text }) => text)).toEqual([
    'Worked.',
    '- `auth.ts`',
    '- Rotate',
    '- Ours',
  ]);
  expect(server.requests[0].query.agentId).toBe('reviewer');
  expect(server.requests.at(-1).body).toEqual({
    query: 'jwt logout',
    project: 'shop',
    limit: 10,
    agentId: 'reviewer',
  });
});
