import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../helpers/cli';
import { continued } from '../helpers/continued';
import { loadedDesk } from '../helpers/desk';
import { world } from '../helpers/setup';

function stopped() {
  return world
    .claude(world.repo())
    .ask('Add CSV export')
    .reply('Half is done.')
    .ask('Now the header')
    .edit('src/csv.ts')
    .hitUsageLimit();
}

test("a session's handoff holds its requests, last reply, files and transcript", async () => {
  const session = stopped();
  const { text } = await continued(session.path);
  for (const part of [
    '> Add CSV export',
    '> Now the header',
    '> Half is done.',
    '`src/csv.ts`',
    session.path,
  ])
    expect(text).toContain(part);
});

test.skipIf(process.platform === 'win32')("a session's handoff is for its owner alone", async () => {
  await continued(stopped().path);
  expect(statSync((await cli.list())[0].path).mode & 0o077).toBe(0);
});

test("a session's handoff takes its place in the list", async () => {
  const { file } = await continued(stopped().path);
  expect(await cli.list()).toMatchObject([
    { path: file, title: 'Add CSV export', nextStep: 'Now the header' },
  ]);
});

test('a request that quotes an identity line can be a title', async () => {
  const repo = world.repo();
  const { path } = world.claude(repo).ask('Explain | Repository: /x | Branch: y').hitUsageLimit();
  expect((await cli.check((await continued(path)).file)).worktree).toBe(repo.path);
});

test("a session that stops again after it was continued is its task's row again", async () => {
  const session = world.claude(world.repo()).ask('Add CSV export').hitUsageLimit();
  await continued(session.path);
  session.ask('Go on').hitUsageLimit();
  expect(await cli.list('--all')).toMatchObject([
    { format: 'session', state: 'pending', prompt: expect.not.stringContaining('began from') },
    { format: 'mstack', state: 'superseded' },
  ]);
});

test('it takes the place of no other handoff, though it quotes its name and that one was resumed', async () => {
  const repo = world.repo();
  const other = world.handoff(repo, { title: 'Rework the login', written: new Date(Date.now() - 3_600_000) });
  const { desk, idOf } = await loadedDesk();
  await desk.mark([idOf(other)], { resumedAt: new Date(Date.now() - 600_000).toISOString() });
  await continued(
    world.claude(repo).ask('Add CSV export').reply(`By the way, ${other} is pending.`).hitUsageLimit().path,
  );
  expect(await cli.titles()).toEqual(['Add CSV export', 'Rework the login']);
});

test.each([
  ['two sessions that began alike stay two tasks', [0, 1]],
  ['continuing a session twice leaves one handoff, beside that of its like', [0, 1, 1]],
])('%s', async (_, order) => {
  const repo = world.repo();
  const sessions = ['In the API', 'In the app'].map((last) =>
    world.claude(repo).ask('Fix the tests').ask(last).hitUsageLimit(),
  );
  for (const index of order) await continued(sessions[index].path);
  expect((await cli.list()).map(({ nextStep }) => nextStep).sort()).toEqual(['In the API', 'In the app']);
});
