import { existsSync } from 'node:fs';
import { standIn } from '../helpers/agentmemory';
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
      await desk.menu('palette');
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

test('the environment can override an address, and ~ works for a terminal, a folder and a glob', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, 'The terminal is a shell script.');
  world.script('home/bin/term', `: > '${world.path('started')}'`);
  world.repo(world.path('home', 'side'), { 'HANDOFF.md': '# In a folder' });
  world.write('home/notes/monday.md', '# By a glob\n\nNext step: go on');
  const server = await standIn();
  const desk = await open({ env: { ...installAgents(world, 'codex').env, AGENTMEMORY_URL: server.url } });

  await test.step('a status says when the environment overrides the address', async () => {
    await desk.settings('Sources');
    await expect(desk.page.getByRole('group', { name: 'agentmemory' })).toContainText(
      `AGENTMEMORY_URL is set in the environment, so ${server.url} is used`,
    );
    server.close();
    await desk.press('Escape');
  });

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
