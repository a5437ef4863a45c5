import { existsSync, readFileSync } from 'node:fs';
import { expect, isLinux, test } from '../helpers/window';

test('Settings shows what connecting will change or what is in its way, and changes it only when told to', async ({
  world,
  open,
}) => {
  const original = '{\n  "model": "big"\n}\n';
  const config = world.write('home/.claude/settings.json', original);
  world.write('home/.gemini/settings.json', '{\n"theme": ');
  world.cli('connect', 'codex');
  const desk = await open();
  await desk.settings('Agents');
  const group = (name) => desk.dialog().getByRole('group', { name });
  const claude = group('Claude Code');
  const press = (name) => claude.getByRole('button', { name, exact: true }).click();

  await test.step('the change is shown, and Cancel makes none', async () => {
    await press('Connect…');
    await expect(claude).toContainText(/In ~.\.claude.settings\.json, adds.*SessionStart.*hook claude/);
    await press('Cancel');
    await expect(claude).toContainText('Not connected');
    expect(readFileSync(config, 'utf8')).toBe(original);
  });

  await test.step('Connect makes it', async () => {
    await press('Connect…');
    await press('Connect');
    await expect(claude).toContainText('Claude Code Connected');
    expect(world.cli('connect', 'claude').out).toContain('connected already');
  });

  await test.step('Disconnect takes it back', async () => {
    await press('Disconnect…');
    await press('Disconnect');
    await expect(claude).toContainText('Not connected');
    expect(readFileSync(config, 'utf8')).toBe(original);
  });

  await test.step('a config that cannot be changed says why', async () => {
    await expect(group('Gemini CLI')).toContainText(/not valid JSON.*line 2/);
    await expect(group('Gemini CLI').getByRole('button')).toBeDisabled();
  });

  await test.step("Codex's hooks need approval", async () => {
    await expect(group('Codex')).toContainText(/Connected.*approve them/);
  });

  await test.step('looking makes no config', async () => {
    expect(existsSync(world.path('home/.copilot'))).toBe(false);
  });
});

test('an interrupted session says why it stopped, and its switch takes it off the list', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, 'The terminal is a script.');
  const resetsAt = new Date(Date.now() + 49.5 * 3_600_000);
  world.claude(world.repo()).ask('Add <b>CSV</b> export').reply('Half is done.').hitUsageLimit(resetsAt);
  world.script('bin/codex', '');
  const env = {
    TERMINAL: world.script('bin/terminal', 'sleep 1; exit 1'),
    PATH: `${world.path('bin')}:${world.env.PATH}`,
  };
  const desk = await open({ env });

  await test.step('it says why it stopped', async () => {
    await expect(desk.row('Add <b>CSV</b> export')).toContainText(/Interrupted ?Resets in 2 d 1 h/);
    await expect(desk.detail()).toContainText('Usage limit, resets in 2 d 1 h');
    await expect(desk.detail()).toContainText(/Claude Code session.*last reply, not checked\s*Half is done/s);
  });

  await test.step('its switch takes it off the list', async () => {
    await desk.settings('Sources');
    await desk.dialog().getByRole('switch', { name: 'Interrupted sessions' }).click();
    await desk.press('Escape');
    await expect(desk.rows()).toHaveCount(0);
    expect(world.list()).toEqual([]);
  });

  await test.step('when the terminal fails, Continue says so and keeps the handoff that it wrote', async () => {
    await desk.press('u');

    await desk.button('Continue').click();
    await desk.button('Continue in Codex').click();
    await expect(desk.page.getByText(/terminal would not start.*The handoff was written/)).toBeVisible();
    expect(world.list()).toMatchObject([{ format: 'mstack', state: 'pending' }]);
  });
});
