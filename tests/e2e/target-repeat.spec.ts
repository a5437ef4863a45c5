// A click or a key that comes twice, or too soon, acts once and on the task that was meant.
import { readFileSync } from 'node:fs';
import { installAgents } from '../helpers/stand-ins';
import { doneTitles } from '../helpers/stories';
import { expect, isLinux, openInOrder, test } from '../helpers/window';

test('what follows Mark done marks no other task done', async ({ world, open }) => {
  const titles = ['Alpha', 'Beta', 'Gamma', 'Delta', 'Epsilon', 'Zeta'];
  const { desk, files } = await openInOrder(world, open, ...titles);
  const { mouse, keyboard } = desk.page;
  const click = () => desk.button('Mark done').click();
  const ways = {
    'Enter after a click': [click, () => undefined],
    'a slow double click': [
      click,
      () => mouse.down({ clickCount: 2 }).then(() => mouse.up({ clickCount: 2 })),
    ],
    'a key held down': [() => keyboard.down('e'), () => keyboard.down('e').then(() => keyboard.up('e'))],
    'j and Enter after a click': [click, () => desk.press('j'), 1],
  } as const;
  for (const [index, [way, [first, second, steps = 0]]] of Object.entries(ways).entries())
    await test.step(way, async () => {
      await first();
      await expect(desk.selected()).toContainText(titles[index + 1]);
      await second();
      await desk.press('Enter');
      await expect.poll(desk.clipboard).toContain(files[index + 1 + steps]);
    });
  expect(doneTitles(world)).toEqual(titles.slice(0, 4).sort());
});

test('quick keys and clicks keep to their target', async ({ world, open }) => {
  const { desk, files } = await openInOrder(world, open, 'Alpha', 'Beta', 'Gamma');

  await test.step('Copy shows that it is working until the clipboard has the text, and the last copy wins', async () => {
    await desk.withSlowEngine(async () => {
      await desk.press('Enter');
      await expect(desk.mainButton()).toHaveText('Copying…');
      await desk.button('Copy prompt: Beta').click();
    });
    await expect(desk.button('Copy prompt: Beta')).toHaveText('Copied');
    expect(await desk.clipboard()).toContain(files[1]);
    await expect(desk.button('Copy prompt: Alpha')).toHaveAttribute('data-copy', 'idle');
    await expect(desk.page.locator('.toast.error')).toHaveCount(0);
  });

  await test.step('two quick changes of one task both count, and a key straight after Undo acts on the task that came back', async () => {
    await desk.press('Home');
    await desk.withSlowEngine(() => desk.press('p', 'e'));
    await expect(desk.selected()).toContainText('Beta');
    await desk.withSlowEngine(() => desk.press('u', 'Enter'));
    await expect.poll(desk.clipboard).toContain(files[0]);
    await expect(desk.headings().first()).toHaveText('Pinned');
  });

  await test.step("Enter copies the selected handoff after Tab has put the focus on another row's button", async () => {
    await desk.press('Home');
    await desk.page.getByRole('grid').focus();
    await desk.press('Tab');
    await expect(desk.button('Copy prompt: Alpha')).toBeFocused();
    await desk.press('ArrowDown', 'ArrowDown', 'Enter');
    await expect.poll(desk.clipboard).toContain(files[2]);
  });

  await test.step('a double click leaves open the dialog that it opened', async () => {
    await desk.view('Settings').dblclick({ delay: 60 });
    await expect(desk.dialog()).toContainText('Sources');
  });
});

test('a double click, or a key pressed twice, starts one agent', async ({ world, open }) => {
  test.skip(!isLinux, 'The terminal is a shell script.');
  world.dirty();
  const { env, started } = installAgents(world, 'codex');
  const starts = world.write('starts', '');
  const terminal = world.script('terminal', `echo started >> '${starts}'; exec xterm "$@"`);
  const desk = await open({ env: { ...env, TERMINAL: terminal } });
  const ways = {
    'a double click in the dialog': async () => {
      await desk.press('o');
      await desk.button('Open in Codex').dblclick();
    },
    'a slow double click': async () => {
      await desk.command('Open in another agent…');
      await desk.button('Open in Codex').dblclick({ delay: 200 });
    },
    'a key pressed twice': () => desk.withSlowEngine(() => desk.press('o', 'o')),
  };
  for (const [index, [way, asking]] of Object.entries(ways).entries())
    await test.step(`${way} starts one`, async () => {
      await asking();
      await started();
      await expect(desk.status()).toContainText('Opened in your terminal');
      await desk.refresh();
      expect(readFileSync(starts, 'utf8')).toBe('started\n'.repeat(index + 1));
    });
});
