import { readFileSync } from 'node:fs';
import { hoursAgo } from '../helpers/stories';
import { expect, test } from '../helpers/window';

const question = 'quote empty cells? Recommended: no, never.';

test('a typed answer is in the prompt that the next Enter copies, and the row stays selected', async ({
  world,
  open,
}) => {
  const { file } = world.dirty('shop', { question });
  world.dirty('other', { title: 'Other', question, written: hoursAgo(2) });
  const before = readFileSync(file);
  const desk = await open();
  await desk.page.getByLabel('Your answer').fill('Only in `totals`');
  await desk.withSlowEngine(() => desk.press('Enter', 'Enter'));
  await expect.poll(desk.clipboard).toContain('Only in `totals`');
  expect(await desk.clipboard()).toContain(file);
  await expect(desk.selected()).toContainText('Fix the export');
  await expect(desk.selected()).not.toContainText('Question');
  expect(await desk.outline()).toEqual(['[Needs you]', 'Fix the export', 'Other']);
  expect(readFileSync(file)).toEqual(before);

  await desk.press('j');
  await expect.poll(desk.outline).toEqual(['[Needs you]', 'Other', '[shop]', 'Fix the export']);
  await expect(desk.selected()).toContainText('Other');
});

test('an answer is accepted, emptied, given from outside or refused', async ({ world, open }) => {
  const { file } = world.dirty('shop', { question });
  const desk = await open();

  await test.step('Accept recommendation answers with it, and an emptied box asks again', async () => {
    await desk.button('Accept recommendation').click();
    await expect(desk.row()).toContainText('In sync');
    await expect(desk.detail().locator('.prompt')).toContainText('no, never.');
    await desk.page.getByLabel('Your answer').fill('');
    await desk.press('Escape');
    await expect(desk.row()).toContainText('Question');
  });

  await test.step('one from the command line shows at once, and is copied with the prompt', async () => {
    await expect(desk.detail()).toContainText('Waiting on you');
    world.cli('answer', file, '1', 'tabs');
    await expect(desk.page.getByLabel('Your answer')).toHaveValue('tabs');
    await expect(desk.row()).not.toContainText('Question');
    await desk.button('Copy prompt').click();
    await expect.poll(desk.clipboard).toContain('my answer is: tabs.');
  });

  await test.step('one that cannot be saved says why, and stays in its box', async () => {
    const long = 'x'.repeat(4001);
    await desk.page.getByLabel('Your answer').fill(long);
    await desk.press('Enter');
    await expect(desk.status()).toContainText('4,000 characters at most');
    await desk.tab('Changes');
    await desk.tab('Overview');
    await expect(desk.page.getByLabel('Your answer')).toHaveValue(long);
    await expect(desk.detail().locator('.prompt')).toContainText('my answer is: tabs.');
  });
});

test('a note belongs to the handoff that it was typed at, and outlasts the window', async ({
  world,
  open,
}) => {
  world.dirty();
  world.dirty('other', { title: 'Other', written: hoursAgo(2) });
  let desk = await open();
  const note = () => desk.page.getByLabel('Note for the next agent');
  await note().fill('Staging is down.');
  await desk.row('Other').click();
  await expect(desk.detail().getByRole('heading', { level: 2 })).toHaveText('Other');
  await expect(note()).toHaveValue('');
  await note().fill('Typed as the window closed.');
  await desk.close();

  desk = await open();
  await expect(note()).toHaveValue('Staging is down.');
  await desk.button('Copy prompt: Other').click();
  await expect.poll(desk.clipboard).toContain('Typed as the window closed.');
});
