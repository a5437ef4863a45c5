import { dormant, hoursAgo, inOrder, interrupted, lost } from '../helpers/stories';
import { expect, test } from '../helpers/window';

test('the keys go on from where a pinned task was, and it stays on top over a restart', async ({
  world,
  open,
}) => {
  inOrder(world, 'Alpha', 'Beta', 'Gamma');
  let desk = await open();
  await desk.row('Beta').click();
  await desk.press('p');
  await expect.poll(desk.titles).toEqual(['Beta', 'Alpha', 'Gamma']);
  await expect(desk.selected()).toContainText('Beta');
  await desk.press('j');
  await expect(desk.selected()).toContainText('Gamma');
  await desk.close();
  desk = await open();
  await expect(desk.headings()).toHaveText(['Pinned', 'repo-0', 'repo-2']);
  await desk.command('Unpin');
  await expect.poll(desk.titles).toEqual(['Alpha', 'Beta', 'Gamma']);
});

test('a snoozed task waits until it is woken, its work is lost or its time has come', async ({
  world,
  open,
}) => {
  inOrder(world, 'Beta');
  const { repo, file } = world.dirty('shop', { title: 'Alpha' });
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

  await test.step('lost work ends a snooze', async () => {
    await desk.view('Open').click();
    await expect(desk.verdict()).toContainText('still in the working tree');
    await desk.button('Snooze…').click();
    await desk.button(/^In a week/).click();
    await expect.poll(desk.titles).toEqual(['Beta']);
    repo.git('reset', '--hard');
    await expect(desk.row('Alpha')).toContainText('Work lost');
  });

  await test.step("a session snoozed until its limit's reset comes back then", async () => {
    const resetsAt = hoursAgo(-2);
    interrupted(world, resetsAt);
    await desk.refresh();
    await desk.row('Stopped').click();
    await desk.button('Snooze…').click();
    await desk.button(/^When the limit resets/).click();
    await expect(desk.view('Snoozed')).toContainText('1');
    await desk.view('Done').click();
    // The engine sets its timer anew with each change of a row.
    const ahead = resetsAt.getTime() - Date.now() - 2000;
    await desk.inEngine(`const now = Date.now; Date.now = () => now() + ${ahead}`);
    world.handoff(world.repo('another'));
    await expect(desk.view('Open')).toContainText('4');
  });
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
