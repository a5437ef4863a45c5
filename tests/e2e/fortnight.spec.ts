import { readFileSync } from 'node:fs';
import { fortnight } from '../helpers/fortnight';
import { expect, test } from '../helpers/window';

const WIPED = 'Colour the diff output';
const LIVE = {
  'Add a print stylesheet': /Drifted ?1 new commit, none in its files/,
  'Paginate the search': /Drifted ?Rebased/,
  'Read the config from TOML': /Parked ?Its changes are stashed/,
  'Translate the guide': /In sync ?Do the third chapter/,
  'Virtualise the list': /Drifted ?1 of its files changed/,
};
// A check that runs just as its worktree is removed cannot tell for a moment.
const CALM = [
  "Can't check",
  'Checking',
  'In sync',
  'Unchanged',
  'No new commits',
  'Drifted',
  'Parked',
  'Finished',
  'Branch deleted',
];

test('after a fortnight of work, the morning shows the live tasks and the one loss', async ({
  world,
  open,
}) => {
  const days = fortnight(world);
  const [, wipe] = days.pop()!;
  let desk = await open();
  const labels = await desk.watchLabels();

  for (const [day, live] of days)
    await test.step(`${day}, and nothing asks for attention`, async () => {
      live();
      await desk.refresh();
      await expect(desk.rows().filter({ hasText: 'Checking' })).toHaveCount(0);
      expect(await desk.outline()).not.toContain('[Needs you]');
    });
  const seen = await labels();
  expect(Object.keys(seen)).toHaveLength(12);
  expect(Object.entries(seen).filter(([, own]) => own.some((label) => !CALM.includes(label)))).toEqual([]);
  await desk.close();

  wipe();
  desk = await open();

  await test.step('the loss is on top, the live tasks are calm, and the rest is two lines', async () => {
    await expect(desk.selected()).toContainText(new RegExp(`${WIPED}.*Work lost`));
    for (const [title, text] of Object.entries(LIVE)) await expect(desk.row(title)).toContainText(text);
    await expect(desk.page.locator('.fold-toggle')).toHaveText(['1 with a deleted branch', '4 finished']);
    expect((await desk.outline()).slice(0, 3)).toEqual(['[Needs you]', WIPED, expect.stringMatching(/^\[/)]);
    expect((await desk.titles()).sort()).toEqual([WIPED, ...Object.keys(LIVE)].sort());
    await expect(desk.page.locator('.side-repos button:has(.red)')).toHaveText([/^cli Work lost/]);
    await expect(desk.page.getByRole('alert')).toHaveCount(0);
  });

  await test.step('the keyboard alone gets the work back, and clears the finished tasks', async () => {
    await desk.press('Enter');
    await expect(desk.button('Create')).toBeEnabled();
    await desk.press('Tab');
    await expect(desk.button('Create')).toBeFocused();
    await desk.press('Enter');
    await expect(desk.dialog()).toBeHidden();
    await expect(desk.row(WIPED)).toContainText('In sync');
    await desk.press('End', 'e');
    await expect(desk.status()).toContainText('Marked 4 tasks done');
    expect(await desk.outline()).not.toContain('[Needs you]');

    const { worktree, changes } = world.check(world.list().find(({ title }) => title === WIPED).id);
    const file = `${worktree}/${changes.work.files[0].path}`;
    expect(readFileSync(file, 'utf8')).toContain('export function colourDiff');
  });
});
