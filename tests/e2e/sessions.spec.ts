import { existsSync, readFileSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { agentProcess, beforeBoot } from '../helpers/agent-process';
import { expectNoViolations } from '../helpers/axe';
import { hoursAgo } from '../helpers/stories';
import { expect, isLinux, test } from '../helpers/window';

test.skip(!isLinux, 'The terminal and the agents are scripts.');

/** Agents that note where and how they were started, and stay open until the test's folder goes. */
function standIns(world) {
  const log = world.path('started');
  for (const agent of ['claude', 'codex'])
    world.script(
      `bin/${agent}`,
      `echo "$(pwd -P) ${agent} $*" >> '${log}'; while [ -e '${log}' ]; do sleep 0.2; done`,
    );
  return {
    env: {
      TERMINAL: world.script('bin/terminal', 'shift; exec "$@"'),
      PATH: `${world.path('bin')}:${world.env.PATH}`,
    },
    started: () => (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n').sort() : []),
  };
}

test('after a restart, one action resumes the chosen sessions, each in its folder and only once', async ({
  world,
  open,
}) => {
  const cutOff = (agent, name, options = {}) => {
    const repo = world.repo(name);
    repo.git('branch', 'buoy');
    const session = world[agent](repo, options).ask(`Work on ${name}`);
    utimesSync(session.path, beforeBoot(), beforeBoot());
    return session;
  };
  const [shop, rope] = [cutOff('claude', 'shop'), cutOff('codex', 'rope')];
  cutOff('claude', 'kelp');
  cutOff('claude', 'parked', { branch: 'buoy' });
  const { env, started } = standIns(world);
  const desk = await open({ env });
  await expect(desk.row('Work on parked')).toHaveAttribute('data-badge', 'parked');
  await desk.button('Resume them…').click();
  await expect(desk.dialog().getByRole('checkbox', { name: 'Work on parked' })).not.toBeChecked();
  await expectNoViolations(desk, 'Resume');
  await desk.dialog().getByRole('checkbox', { name: 'Work on kelp' }).uncheck();
  await desk.button('Resume 2 sessions').dblclick();
  await expect(desk.page.getByText('Resumed 2 sessions')).toBeVisible();
  expect(started()).toEqual([
    `${rope.folder} codex resume ${rope.id}`,
    `${shop.folder} claude --resume ${shop.id}`,
  ]);
  await expect.poll(async () => (await desk.titles()).sort()).toEqual(['Work on kelp', 'Work on parked']);
});

test('Resuming all leaves alone a session that may still be open', async ({ world, open }) => {
  test.skip(beforeBoot(0) > hoursAgo(2), 'The machine has started since then, which shows them closed.');
  for (const name of ['shop', 'rope'])
    utimesSync(world.claude(world.repo(name)).ask(`Work on ${name}`).path, hoursAgo(2), hoursAgo(2));
  const { env, started } = standIns(world);
  const desk = await open({ env });
  await desk.button('Resume them…').click();
  await desk.button('Resume 2 sessions').click();
  await expect(desk.page.getByText(/was not opened\. We cannot see.*1 more did not open/)).toBeVisible();
  expect(started()).toEqual([]);
});

test('a session that is still open is not resumed, and Continue says so first', async ({ world, open }) => {
  const session = world.claude(world.repo()).ask('Add CSV export').reply('Half is done.').hitUsageLimit();
  await agentProcess(world, 'claude', session).send('StopFailure');
  const { env, started } = standIns(world);
  const desk = await open({ env });
  await desk.button('Continue').click();
  await expect(desk.dialog()).toContainText('cannot be resumed while it is still open');
  await expect(desk.button('Resume')).toBeDisabled();
  await expectNoViolations(desk, 'Continue');
  await desk.dialog().getByRole('checkbox', { name: 'Goal and state only' }).check();
  await desk.button('Continue in Codex').click();
  await expect(desk.dialog()).toContainText('continues by itself when the limit resets');
  expect(started()).toEqual([]);
  await desk.button('Open anyway').click();
  await expect(desk.detail()).toContainText('Resumed in Codex');
  expect(readFileSync(world.list()[0].path, 'utf8')).not.toContain('Half is done');
});

test('Continue works where no handoff can be written, and is not offered without a folder', async ({
  world,
  open,
}) => {
  const folders = {
    'Outside git': dirname(world.write('notes/plan.txt', '')),
    'Before a commit': world.repo('fresh', null).path,
    'Folder gone': world.path('gone'),
  };
  const transcripts = Object.entries(folders).map(
    ([title, path]) =>
      world
        .claude({ path }, { at: hoursAgo(1) })
        .ask(title)
        .hitUsageLimit().path,
  );
  const { env, started } = standIns(world);
  const desk = await open({ env });
  for (const [index, title] of ['Outside git', 'Before a commit'].entries()) {
    await desk.row(title).click();
    await desk.press('Enter');
    await desk.button('Continue in Codex').click();
    await expect(desk.detail()).toContainText('Resumed in Codex');
    expect(started().find((line) => line.startsWith(`${folders[title]} codex`))).toContain(
      transcripts[index],
    );
  }
  await desk.row('Folder gone').click();
  await expect(desk.mainButton()).toHaveText('Copy prompt');
});

test('work that is left behind has its own quiet view, and three things to do', async ({ world, open }) => {
  world.dirty();
  const [rope] = ['rope', 'kelp'].map((name) => {
    // Only its session names the first.
    const repo = (name === 'rope' ? world.repo(name) : world.codeRepo(name)).write({ 'a.txt': 'two\n' });
    utimesSync(repo.file('a.txt'), hoursAgo(48), hoursAgo(48));
    return repo;
  });
  world
    .claude(rope, { at: hoursAgo(48) })
    .ask('Splice it')
    .reply('Done.');
  const { env, started } = standIns(world);
  const desk = await open({ env });
  const item = (name) => desk.page.getByRole('listitem', { name });
  await expect(desk.view('Open')).toHaveText('Open 1');
  await desk.view('Left behind').click();
  await expect(item('rope')).toContainText('1 uncommitted file');
  await expectNoViolations(desk, 'Left behind');

  await test.step('keys do not reach the list behind it', async () => {
    await desk.press('e');
    await desk.page.getByRole('button', { name: 'Look again' }).click();
    await expect(desk.view('Open')).toHaveText('Open 1');
  });

  await test.step('Hide can be undone', async () => {
    await item('kelp').getByRole('button', { name: 'Hide' }).click();
    await expect(desk.button('Show 1 hidden')).toBeVisible();
    await expect(item('kelp')).toHaveCount(0);
    await desk.press('u');
    await expect(item('kelp')).toBeVisible();
  });

  await test.step('an agent opens there, and is asked nothing', async () => {
    await item('rope').getByRole('button', { name: 'Open an agent here…' }).click();
    await desk.button('Open in Codex').click();
    await expect(desk.page.getByText('Opened in your terminal')).toBeVisible();
    expect(started()).toEqual([`${rope.path} codex`]);
  });

  await test.step('a handoff takes it to the open list', async () => {
    await item('rope').getByRole('button', { name: 'Write a handoff…' }).click();
    await desk.dialog().getByLabel('Title').fill('Splice the rope');
    await desk.dialog().getByLabel('Next step').fill('Tie it');
    await desk.button('Write handoff').click();
    await expect(desk.selected()).toContainText(/Splice the rope.*rope/);
    await desk.view('Left behind').click();
    await expect(item('kelp')).toBeVisible();
    await expect(item('rope')).toHaveCount(0);
    await desk.press('Escape');
    await expect(desk.rows()).toHaveCount(2);
  });
  expect(world.titles()).toEqual(['Fix the export', 'Splice the rope']);
});
