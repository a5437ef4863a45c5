import { existsSync, readFileSync } from 'node:fs';
import { expectNoViolations } from '../helpers/axe';
import { installAgents } from '../helpers/stand-ins';
import { inOrder } from '../helpers/stories';
import { expect, isLinux, test } from '../helpers/window';

const offerIn = (desk) => desk.page.getByRole('region', { name: 'First run' });

test('the first run says what it found, and connects the installed agents on one click', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, 'The agents are scripts.');
  inOrder(world, 'Alpha', 'Beta');
  const { env } = installAgents(world, 'claude', 'codex');
  const [claude, gemini] = ['.claude', '.gemini'].map((name) => world.path('home', name, 'settings.json'));
  let desk = await open({ env });
  await expect(offerIn(desk)).toContainText('We found 2 open tasks in 2 repos.');
  await expect(offerIn(desk)).toContainText(
    `Connect Claude Code and Codex, and we copy your uncommitted files to ${world.data}`,
  );
  await expectNoViolations(desk, 'the offer');
  expect(existsSync(claude)).toBe(false);

  await desk.button('Connect').dblclick();
  await expect(desk.status()).toContainText(/Connected Claude Code and Codex\..*\/hooks/);
  expect(readFileSync(claude, 'utf8')).toContain('hook claude');
  expect(existsSync(gemini)).toBe(false);
  await desk.close();

  desk = await open({ env });
  await desk.settings('Agents');
  await expect(desk.dialog().getByRole('group', { name: 'Claude Code' })).toContainText('Connected');
  await expect(offerIn(desk)).toHaveCount(0);
});

test('with no handoff yet it still offers that, and Not now changes no config', async ({ world, open }) => {
  test.skip(!isLinux, 'The agents are scripts.');
  const desk = await open(installAgents(world, 'claude'));
  await expect(offerIn(desk)).toContainText('Connect Claude Code, and we copy');
  await desk.button('Not now').click();
  await expect(offerIn(desk)).toHaveCount(0);
  expect(existsSync(world.path('home', '.claude'))).toBe(false);
});

test('an empty list says which sources are switched off', async ({ world, open }) => {
  inOrder(world, 'Alpha');
  const desk = await open();
  const main = desk.page.getByRole('main');
  await desk.settings('Sources');
  await desk.page.getByRole('switch', { name: 'GSD' }).uncheck();
  await desk.press('Escape', 'e');
  await expect(main).toContainText(/Nothing is waiting.*This source is switched off.*GSD/);
  await desk.button('Show sources').click();
  await desk.page.getByRole('switch', { name: 'mstack' }).uncheck();
  await desk.press('Escape');
  await expect(main).toContainText(/No handoffs yet.*These sources are switched off.*GSD, mstack/);
});
