import { existsSync } from 'node:fs';
import { session, standIn } from '../helpers/agentmemory';
import { installAgents } from '../helpers/stand-ins';
import { expect, isLinux, test } from '../helpers/window';

test('a typed value is kept however the dialog closes', async ({ open }) => {
  let desk = await open();
  const box = () => desk.page.getByRole('textbox', { name: 'Agent id' });
  const ways = {
    'Esc key': () => desk.press('Escape'),
    button: () => desk.button('Close').click(),
    backdrop: () => desk.page.mouse.click(4, 4),
    menu: async () => {
      await desk.app.evaluate(({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById('palette')!.click());
      await desk.dialog().getByRole('combobox').press('Escape');
    },
    window: async () => {
      await desk.close();
      desk = await open();
    },
  };
  await desk.settings('Sources');
  for (const [way, close] of Object.entries(ways))
    await test.step(`closed by the ${way}`, async () => {
      await box().fill(way);
      await close();
      const stored = () =>
        desk.page.evaluate(async () => JSON.stringify(await window.desk.call('desk.status')));
      await expect.poll(stored).toContain(`"value":"${way}"`);
      await desk.settings('Sources');
      await expect(box()).toHaveValue(way);
    });
});

test('~ works for a terminal, a folder and a glob', async ({ world, open }) => {
  test.skip(!isLinux, 'The terminal is a shell script.');
  world.script('home/bin/term', `: > '${world.path('started')}'`);
  world.repo(world.path('home', 'side'), { 'HANDOFF.md': '# In a folder' });
  world.write('home/notes/monday.md', '# By a glob\n\nNext step: go on');
  const desk = await open({ env: installAgents(world, 'codex').env });

  await test.step('for a folder and a glob', async () => {
    await desk.settings('Places');
    for (const path of ['~/side', '~/notes/*.md']) {
      await desk.page.getByLabel('Path to add').fill(path);
      await desk.press('Enter');
      await expect(desk.status()).toContainText(`Added ${path}, with 1 new handoff`);
    }
  });

  await test.step('for a terminal', async () => {
    await desk.dialog().getByRole('button', { name: 'General' }).click();
    await desk.page.getByLabel('Terminal').fill('~/bin/term');
    await desk.press('Escape');
    await desk.row('In a folder').click();
    await desk.press('o');
    await desk.button('Open in Codex').click();
    await expect.poll(() => existsSync(world.path('started'))).toBe(true);
  });
});

test("a server's status and rows belong to the address now set", async ({ world, open }) => {
  const first = await standIn({
    sessions: [session('1', world.repo().path, { summary: { title: 'From the first' } })],
  });
  const second = await standIn({ behaviour: 'silent' });
  const desk = await open();
  await desk.settings('Sources');
  const source = desk.page.getByRole('group', { name: 'agentmemory' });
  await source.getByRole('textbox', { name: 'Server' }).fill(first.url);
  await source.getByRole('switch').check();
  await expect(source).toContainText(`1 handoff · Connected to ${first.url}`);
  await source.getByRole('textbox', { name: 'Server' }).fill(second.url);
  await desk.press('Enter');
  await expect.poll(() => second.requests.length).toBeGreaterThan(0);
  await expect(source).toContainText('0 handoffs');
  await expect(source).not.toContainText('Connected');
  for (const server of [first, second]) server.close();
});

test('a status says when the environment overrides the address', async ({ open }) => {
  const server = await standIn();
  const desk = await open({ env: { AGENTMEMORY_URL: server.url } });
  await desk.settings('Sources');
  await expect(desk.page.getByRole('group', { name: 'agentmemory' })).toContainText(
    `AGENTMEMORY_URL is set in the environment, so ${server.url} is used`,
  );
  server.close();
});

test('Settings says what adding or removing a place has changed', async ({ world, open }) => {
  const [empty, own] = [world.repo('empty'), world.repo('own', { 'HANDOFF.md': '# Own' })];
  const found = world.codeRepo('found', { 'HANDOFF.md': '# Found' });
  const desk = await open();
  await expect(desk.row('Found')).toBeVisible();
  await desk.settings('Places');

  await test.step('"Added" is said only when something shows', async () => {
    for (const [{ path }, said] of [
      [empty, 'No handoff was found in'],
      [own, `Added ${own.path}, with 1 new handoff`],
      [found, 'Nothing new in ~/code/found'],
    ] as const) {
      await desk.page.getByLabel('Path to add').fill(path);
      await desk.press('Enter');
      await expect(desk.status()).toContainText(said);
      await expect(desk.page.getByLabel('Path to add')).toHaveValue('');
    }
  });

  await test.step('a removed place says what still lists it', async () => {
    await desk.button(`Remove ${own.path}`).click();
    await desk.button(`Remove ${found.path}`).click();
    await expect(desk.status()).toContainText('1 handoff is still listed through your code folder ~/code');
    await desk.press('Escape');
    await expect.poll(desk.titles).toEqual(['Found']);
  });
});
