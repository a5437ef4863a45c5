import { dormant, hoursAgo, inOrder, interrupted, lost } from '../helpers/stories';
import { expect, test } from '../helpers/window';

test('a pinned handoff stays on top over a restart, until it is unpinned', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Beta');
  let desk = await open();
  await desk.row('Beta').click();
  await desk.press('p');
  await expect.poll(desk.titles).toEqual(['Beta', 'Alpha']);
  await expect(desk.selected()).toContainText('Beta');
  await desk.close();
  desk = await open();
  await expect(desk.headings()).toHaveText(['Pinned', 'repo-0']);
  await desk.command('Unpin');
  await expect.poll(desk.titles).toEqual(['Alpha', 'Beta']);
});

test('a handoff snoozed until a day waits in Snoozed, and can be woken', async ({ world, open }) => {
  const [file] = inOrder(world, 'Alpha', 'Beta');
  const desk = await open();
  await desk.button('Snooze…').click();

  await test.step('a day in the past is refused', async () => {
    await desk.page.getByLabel('Or until').fill('2001-01-01');
    await desk.press('Enter');
    await expect(desk.dialog()).toBeVisible();
  });

  await test.step('a day to come takes it off the list', async () => {
    await desk.page.getByLabel('Or until').fill('2099-03-04');
    await desk.button('Snooze').click();
    await expect.poll(desk.titles).toEqual(['Beta']);
    expect(world.check(file).snoozedUntil).toBe('2099-03-04T00:00:00.000Z');
  });

  await test.step('it waits in Snoozed, until it is woken', async () => {
    await desk.view('Snoozed').click();
    await expect(desk.row('Alpha')).toContainText('Mar 4');
    await desk.press('s');
    await expect(desk.view('Open')).toContainText('2');
  });
});

test("a session snoozed until its limit's reset comes back then", async ({ world, open }) => {
  const desk = await open();
  interrupted(world, new Date(Date.now() + 12_000));
  await desk.press('r');
  await desk.button('Snooze…').click();
  await desk.button(/^When the limit resets/).click();
  await expect(desk.button('Show 1 snoozed')).toBeVisible();
  await expect(desk.row('Stopped')).toContainText('Reset just now');
});

test('lost work ends a snooze', async ({ world, open }) => {
  const { repo } = world.snapshotted();
  const desk = await open();
  await desk.button('Snooze…').click();
  await desk.button(/^In a week/).click();
  await expect(desk.rows()).toHaveCount(0);
  repo.git('reset', '--hard');
  await expect(desk.row()).toContainText('Work lost');
});

test('untouched handoffs fold into one line, which keys open and a search sees through', async ({
  world,
  open,
}) => {
  const repo = world.repo();
  const [file] = dormant(world, repo, 'Old one', 'Old two');
  dormant(world, world.repo('api'), 'Old three');
  world.handoff(repo, { title: 'Fresh', written: hoursAgo(1) });
  const desk = await open();

  await test.step('they fold', async () => {
    await expect.poll(desk.outline).toEqual(['[shop]', 'Fresh', '3 untouched for 30 days']);
  });

  await test.step('keys open and close a fold', async () => {
    await desk.press('j', 'Enter');
    await expect
      .poll(async () => (await desk.titles()).sort())
      .toEqual(['Fresh', 'Old one', 'Old three', 'Old two']);
    await desk.press('j', 'ArrowLeft');
    await expect.poll(desk.titles).toEqual(['Fresh']);
  });

  await test.step('a search sees through a fold', async () => {
    await desk.page.getByRole('searchbox').fill('old one');
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(file);
    await desk.press('Escape');
    await expect.poll(async () => (await desk.titles()).slice(0, 2)).toEqual(['Fresh', 'Old one']);
    await expect(desk.selected()).toContainText('Old one');
  });
});

test('untouched tasks are listed before they are marked done, and what is unticked is spared', async ({
  world,
  open,
}) => {
  dormant(world, world.repo(), 'Old', 'Older');
  const desk = await open();
  await expect(desk.detail()).toContainText('2 untouched for 30 days');

  await test.step('Esc changes nothing', async () => {
    await desk.press('e');
    await expect(desk.dialog().getByRole('listitem')).toContainText(['Old', 'Older']);
    await desk.press('Escape');
    expect(world.list('--all').filter(({ state }) => state === 'done')).toEqual([]);
  });

  await test.step('what is unticked is spared', async () => {
    await desk.button('Mark all done…').click();
    await desk.page.getByRole('checkbox', { name: 'Older' }).uncheck();
    await desk.dialog().getByRole('button', { name: 'Mark done' }).click();
    await expect.poll(desk.outline).toEqual(['1 untouched for 30 days']);
    expect(world.titles()).toEqual(['Older']);
  });
});

test('several selected handoffs are listed before they are snoozed or done, with lost work named', async ({
  world,
  open,
}) => {
  inOrder(world, 'Alpha', 'Beta');
  lost(world, 'Lost', 5);
  const desk = await open();
  await expect(desk.row('Lost')).toContainText('Work lost');

  await test.step('a snooze lists them', async () => {
    await desk.press('ControlOrMeta+a', 's');
    await expect(desk.dialog().getByRole('listitem')).toContainText(['Alpha', 'Beta']);
  });

  await test.step('Mark done names the lost work', async () => {
    await desk.press('Escape', 'e');
    await expect(desk.dialog()).toContainText('Lost work has not been rescued: “Lost”');
    await expect(desk.dialog().getByRole('button', { name: 'Cancel' })).toBeFocused();
  });

  await test.step('what is unticked is spared', async () => {
    await desk.page.getByRole('checkbox', { name: 'Lost' }).uncheck();
    await desk.dialog().getByRole('button', { name: 'Mark done' }).click();
    await expect.poll(desk.titles).toEqual(['Lost']);
  });
});
