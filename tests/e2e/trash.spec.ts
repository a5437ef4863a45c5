import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lost } from '../helpers/stories';
import { expect, isLinux, openInOrder, test } from '../helpers/window';

test('Move to Trash asks and uses the system’s trash, and Undo brings the file back', async ({
  world,
  open,
}) => {
  test.skip(!isLinux, "Elsewhere the trash is not under the test's home.");
  const { desk, files } = await openInOrder(world, open, 'Alpha', 'Beta', 'Gamma');
  const text = readFileSync(files[1]);

  await test.step('one handoff is marked done, and one moved to the Trash', async () => {
    await desk.press('e');
    await expect(desk.selected()).toContainText('Beta');
    await desk.press('Delete');
    await desk.button('Cancel').click();
    expect(existsSync(files[1])).toBe(true);
    await desk.press('Delete');
    await desk.button('Move to Trash').click();
    await expect.poll(desk.titles).toEqual(['Gamma']);
    expect(existsSync(files[1])).toBe(false);
    expect(readdirSync(join(world.home, '.local/share/Trash/files'))).toEqual([basename(files[1])]);
  });

  await test.step('Undo brings the file back', async () => {
    await desk.press('u');
    await expect(desk.status()).toContainText('Undid moving “Beta” to the Trash');
    await expect.poll(desk.titles).toEqual(['Beta', 'Gamma']);
    expect(readFileSync(files[1])).toEqual(text);
  });

  await test.step('the next Undo reopens the other', async () => {
    await desk.command('Undo marking “Alpha” done');
    await expect(desk.status()).toContainText('Undid marking “Alpha” done');
    await expect(desk.selected()).toContainText('Alpha');
  });
});

test('Move to Trash warns of lost work until that is rescued', async ({ world, open }) => {
  lost(world);
  const desk = await open();
  await expect(desk.verdict()).toContainText('Work lost');
  await desk.press('Delete');
  await expect(desk.dialog()).toContainText('Its lost work has not been rescued: 1 line in a.txt');
  await desk.pick(world.path('rescued'));
  await desk.button('Rescue first…').click();
  await expect(desk.verdict()).toContainText('You have rescued it');
  await desk.press('Delete');
  await expect(desk.button('Move to Trash')).toBeVisible();
  await expect(desk.dialog()).not.toContainText('rescue');
});
