// What the keys and menus act on once their task has gone or changed.
import { rmSync } from 'node:fs';
import { doneTitles, hoursAgo, inOrder } from '../helpers/stories';
import { expect, openInOrder, test } from '../helpers/window';

test('when the selected task leaves by itself, the next key acts on no other', async ({ world, open }) => {
  const { desk, files } = await openInOrder(world, open, 'Alpha', 'Beta', 'Gamma');
  await desk.press('j');
  world.cli('done', files[1]);
  await expect(desk.detail()).toContainText('No task selected');
  await desk.press('e', 'Escape', 'e', 'j');
  await expect(desk.selected()).toContainText('Gamma');
  expect(doneTitles(world)).toEqual(['Beta']);

  await test.step('nor does a menu that was opened for it', async () => {
    const desktop = await desk.recordDesktop();
    await desk.row('Alpha').click({ button: 'right' });
    await expect.poll(desktop.popup).toContain('Mark done');
    rmSync(files[0]);
    await expect(desk.row('Alpha')).toHaveCount(0);
    await desktop.choose('popup', 'Mark done');
    await expect(desk.status()).toContainText('Nothing was done');
    expect(world.titles()).toEqual(['Gamma']);
  });
});

test('what is typed into a note is never taken for shortcuts', async ({ world, open }) => {
  const repo = world.repo();
  world.handoff(repo, { title: 'Alpha task', written: hoursAgo(0.5) });
  inOrder(world, 'Beta', 'Gamma');
  const desk = await open();
  const note = desk.page.getByLabel('Note for the next agent');
  await expect(desk.verdict()).toContainText('In sync');
  await desk.press('a');
  await desk.page.keyboard.type('please ');

  const newer = world.handoff(repo, { title: 'Alpha task', next: 'do the rest.' });
  await test.step('the box stays when the task gets a newer handoff', async () => {
    await expect(desk.detail()).toContainText('Do the rest.');
    await desk.page.keyboard.type('keep the');
    await expect(note).toHaveValue('please keep the');
  });

  await test.step('the keys rest when the task is closed', async () => {
    world.cli('done', newer);
    await expect(desk.detail()).toContainText('No task selected');
    await desk.page.keyboard.type(' keys here');
    await expect(desk.status()).toContainText('The box that you were typing in has gone');
    await desk.press('Escape', 'j');
    await expect(desk.selected()).toContainText('Beta');
    expect(doneTitles(world)).toEqual(['Alpha task']);
    expect(world.check(newer).note).toBe('please keep the');
  });
});

test('a command that waits for its task’s detail outlasts a check of that task', async ({ world, open }) => {
  const { desk } = await openInOrder(world, open, 'Alpha', 'Beta', 'Gamma');
  for (const [index, title, key, dialog] of [
    [1, 'Beta', 'n', 'New handoff'],
    [2, 'Gamma', 'Delete', 'Move to Trash'],
  ] as const) {
    await desk.withSlowEngine(async () => {
      await desk.press('j', key);
      world.write(`repos/repo-${index}/a.txt`, 'edited\n');
      await expect(desk.row(title)).toContainText('Drifted');
    });
    await expect(desk.dialog()).toContainText(dialog);
    await desk.press('Escape');
  }
});
