import { createInterface } from 'node:readline';
import { expect } from '../helpers/window';
import { test } from './agents';
import { REPLY } from './model';

const TURNS = {
  claude: ['-p', 'Hello'],
  gemini: ['-p', 'Hello'],
  opencode: ['run', 'Hello'],
  opencode2: ['run', '--standalone', 'Hello'],
  copilot: ['-p', 'Hello'],
  pi: ['-p', 'Hello'],
};
const NOTICE = /Handoff Desk: this worktree has 1 pending handoff[^]*"Fix the export".*Verdict: In sync/;

function expectProtected(world, { repo, file }) {
  repo.git('reset', '--hard');
  expect(world.check(file)).toMatchObject({ hasLostWork: true, snapshot: { files: 2 } });
}

for (const [agent, args] of Object.entries(TURNS)) {
  test(`the notice arrives in the request of ${agent}, and the work gets its snapshot`, async ({
    world,
    agents,
  }) => {
    const made = world.dirty();
    world.dirty('other', { title: 'Another repo' });
    world.cli('connect', agent.replace('2', ''));
    expect(await agents.run(made.repo.path, agent, ...args)).toContain(REPLY);
    expect(agents.model.heard()).toMatch(NOTICE);
    expect(agents.model.heard()).not.toContain('Another repo');
    expect(world.titles()).toEqual(['Another repo', 'Fix the export']);
    expectProtected(world, made);
  });
}

test('Claude Code is told nothing where nothing is pending', async ({ world, agents }) => {
  const { repo, file } = world.dirty();
  world.cli('connect', 'claude');
  world.cli('done', file);
  expect(await agents.run(repo.path, 'claude', ...TURNS.claude)).toBe(`${REPLY}\n`);
  expect(agents.model.heard()).not.toContain('Handoff Desk');
});

/** Approves the hooks as the user would under /hooks, by the same two calls. */
async function approveHooks(agents, cwd) {
  const server = agents.start(cwd, 'codex', 'app-server');
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const call = async (method, params) => {
    server.stdin.write(`${JSON.stringify({ id: method, method, params })}\n`);
    for (;;) {
      const { id, result, error } = JSON.parse((await lines.next()).value);
      if (id === method) return result ?? Promise.reject(new Error(error.message));
    }
  };
  await call('initialize', { clientInfo: { name: 'test', version: '1' } });
  const [{ hooks, warnings, errors }] = (await call('hooks/list', { cwds: [cwd] })).data;
  expect({ warnings, errors, count: hooks.length }).toEqual({ warnings: [], errors: [], count: 4 });
  const value = Object.fromEntries(hooks.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]));
  await call('config/batchWrite', { edits: [{ keyPath: 'hooks.state', value, mergeStrategy: 'upsert' }] });
  server.stdin.end();
}

test('Codex gets the notice once its hooks are approved, and not before', async ({ world, agents }) => {
  const made = world.dirty();
  world.cli('connect', 'codex');
  await agents.run(made.repo.path, 'codex', 'exec', 'Hello');
  expect(agents.model.heard()).toContain('Hello');
  expect(agents.model.heard()).not.toContain('Handoff Desk');

  await approveHooks(agents, made.repo.path);
  await agents.run(made.repo.path, 'codex', 'exec', 'Hello');
  expect(agents.model.heard()).toMatch(NOTICE);
  expectProtected(world, made);
});
