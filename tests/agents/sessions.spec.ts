import { readFileSync } from 'node:fs';
import { expect } from '../helpers/window';
import { test } from './agents';
import { REPLY } from './model';

const TURNS = {
  claude: { first: ['-p'], next: ['-p', '--continue'], label: 'Claude Code' },
  codex: { first: ['exec'], next: ['exec', 'resume', '--last'], label: 'Codex' },
};

/** One turn that ends well, an edit, and a turn that ends at the limit. */
async function interrupt(world, agents, agent, limit = 'usage') {
  const repo = world.repo();
  await agents.run(repo.path, agent, ...TURNS[agent].first, 'Add CSV export');
  expect(world.list()).toEqual([]);
  repo.write({ 'a.txt': 'one\nhalf of the export\n' });
  agents.model.state = limit;
  await agents.run(repo.path, agent, ...TURNS[agent].next, 'Now the header row');
  agents.model.state = 'working';
  agents.model.forget();
  return repo;
}

test('a 429 in Claude Code gives a row, and Codex, started from that row, receives the prompt', async ({
  world,
  agents,
  open,
}) => {
  const desk = await open({ env: agents.desktop });
  await interrupt(world, agents, 'claude');
  await expect(desk.row('Add CSV export')).toContainText(/Interrupted\s*Resets in [12] h/);
  await expect(desk.detail()).toContainText(/Usage limit.*Now the header row/);
  const [session] = world.list();

  await desk.row('Add CSV export').click();
  await desk.button('Continue').click();
  await desk.button('Continue in Codex').click();
  await expect(desk.detail()).toContainText('Resumed in Codex');
  const [handoff, ...others] = world.list();
  expect(others).toEqual([]);
  await expect.poll(() => agents.model.heard('/responses')).toContain(handoff.prompt);
  const text = readFileSync(handoff.path, 'utf8');
  for (const part of ['> Add CSV export', '> Now the header row', `> ${REPLY}`, 'M a.txt', session.path])
    expect(text).toContain(part);

  await expect(desk.detail()).toContainText('Codex is running here');
  await desk.command('Open in Codex');
  await expect(desk.dialog()).toContainText('An agent is running here');
});

for (const [agent, { next, label }] of Object.entries(TURNS)) {
  test(`after a usage limit ${label} is listed with its reset, until it goes on`, async ({
    world,
    agents,
  }) => {
    const repo = await interrupt(world, agents, agent);
    const resetsAt = agents.model.resetsAt.toISOString();
    expect(world.list()).toMatchObject([
      {
        title: 'Add CSV export',
        nextStep: 'Now the header row',
        worktree: repo.path,
        session: { agent, limit: 'usage', resetsAt },
      },
    ]);
    await agents.run(repo.path, agent, ...next, 'Go on');
    expect(world.list('--all')).toEqual([]);
  });

  test(`after a context limit ${label} is listed, and Resume opens that very session`, async ({
    world,
    agents,
    open,
  }) => {
    await interrupt(world, agents, agent, 'context');
    const [{ session }] = world.list();
    const desk = await open({ env: agents.desktop });
    await expect(desk.row('Add CSV export')).toContainText('Context limit');
    await desk.button('Continue').click();
    await desk.button('Resume').click();
    await expect(desk.detail()).toContainText(`Resumed in ${label}`);
    await expect.poll(() => agents.openSessions(agent)).toContain(session.id);
  });
}

test('with no window open, the hooks protect the work of a session that hits its limit', async ({
  world,
  agents,
}) => {
  world.cli('connect', 'claude');
  const repo = await interrupt(world, agents, 'claude');
  repo.git('reset', '--hard');
  expect(world.list()).toMatchObject([{ format: 'session', hasLostWork: true }]);
});

for (const [agent, state, ending] of [
  ['claude', 'credit', 'credit'],
  ['claude', 'large', 'too-large'],
  ['codex', 'credit', 'spend-limit'],
  ['codex', 'large', 'too-large'],
])
  test(`${TURNS[agent].label} is listed with the ending ${ending}`, async ({ world, agents }) => {
    await interrupt(world, agents, agent, state);
    expect(world.list()).toMatchObject([
      { nextStep: 'Now the header row', session: { ending, limit: null } },
    ]);
  });
