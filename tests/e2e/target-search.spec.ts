// What the keys act on, around a search.
import { doneTitles, dormant, hoursAgo, inOrder, merged } from '../helpers/stories';
import { expect, openInOrder, test } from '../helpers/window';

test('keys straight after typing wait for that search', async ({ world, open }) => {
  const { desk, files } = await openInOrder(world, open, 'Alpha', 'Beta', 'Gamma');
  await desk.press('/');

  await test.step('Enter waits', async () => {
    await desk.withSlowEngine(() => desk.press(...'gamma', 'Enter'));
    await expect.poll(desk.clipboard).toContain(files[2]);
  });

  await test.step('an arrow key waits', async () => {
    await desk.withSlowEngine(async () => {
      await desk.page.getByRole('searchbox').fill('repo-');
      await desk.press('ArrowDown', 'Enter');
    });
    await expect.poll(desk.clipboard).toContain(files[1]);
    expect(world.check(files[0]).state).toBe('pending');
  });

  await test.step('keys that wait for a search which fails are dropped, and later ones work', async () => {
    await desk.press('Escape', 'Home', '/');
    await desk.withSlowEngine(async () => {
      // Longer than the engine takes, which the box's own limit keeps a user from.
      await desk.page.getByRole('searchbox').evaluate((box) => box.removeAttribute('maxlength'));
      await desk.page.getByRole('searchbox').fill('x'.repeat(9000));
      await desk.page.getByRole('grid').focus();
      await desk.press('e');
    });
    await expect(desk.status()).toContainText('not valid');
    await desk.press('Escape');
    await expect.poll(desk.titles).toEqual(['Alpha', 'Beta', 'Gamma']);
    await expect(desk.selected()).toContainText('Alpha');
  });

  await test.step('Esc from "No matches" returns to the list', async () => {
    await desk.page.getByRole('searchbox').fill('nothing like it');
    await expect(desk.page.getByRole('heading', { name: 'No matches' })).toBeVisible();
    await desk.press('Escape', 'j');
    await expect(desk.page.getByRole('grid')).toBeFocused();
    await expect(desk.page.getByRole('searchbox')).toHaveValue('');
    await expect(desk.selected()).toContainText('Beta');
  });

  await test.step('a task that is marked done in a search does not come back with Esc', async () => {
    await desk.page.getByRole('searchbox').fill('alpha');
    await expect.poll(desk.titles).toEqual(['Alpha']);
    await desk.button('Mark done').click();
    await expect(desk.rows()).toHaveCount(0);
    await desk.press('Escape');
    await expect.poll(desk.titles).toEqual(['Beta', 'Gamma']);
  });
});

test('what a search found stays selected after Esc, wherever it belongs', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Asleep', 'Gamma');
  merged(world, 'Shipped');
  const repo = world.repo();
  dormant(world, repo, 'Forgotten');
  world.handoff(repo, { title: 'Twice', gotcha: 'Zeppelin', written: hoursAgo(9) });
  world.handoff(repo, { title: 'Twice more', written: hoursAgo(8) });
  const desk = await open();
  await desk.row('Asleep').click();
  await desk.press('s', 'Enter');
  await expect(desk.row('Asleep')).toHaveCount(0);
  const search = async (query) => {
    await desk.press('/');
    await desk.page.keyboard.type(query);
  };

  const done = [];
  for (const [kind, query, title] of [
    ['snoozed', 'asleep', 'Asleep'],
    ['untouched', 'forgotten', 'Forgotten'],
    ['finished', 'shipped', 'Shipped'],
    ['superseded', 'zeppelin', 'Twice'],
  ])
    await test.step(`one that is ${kind}`, async () => {
      await search(query);
      await desk.press('Escape', 'e');
      done.push(title);
      await expect(desk.status()).toContainText(`Marked “${title}” done`);
      expect(doneTitles(world)).toEqual(done.sort());
    });

  await test.step('so does what a filter found', async () => {
    merged(world, 'Landed');
    await desk.button('Filters').click();
    const verdict = desk.page.getByRole('combobox', { name: 'Verdict' });
    await verdict.selectOption({ label: 'Finished' });
    await expect(desk.selected()).toContainText('Landed');
    await verdict.selectOption('');
    await expect(desk.row('Gamma')).toBeVisible();
    await expect(desk.selected()).toContainText('Landed');
  });

  await test.step('a search that finds nothing leaves the selection where it was', async () => {
    await desk.row('Gamma').click();
    await search('alphazzz');
    await expect(desk.page.getByRole('heading', { name: 'No matches' })).toBeVisible();
    await desk.press('Escape');
    await expect(desk.selected()).toContainText('Gamma');
  });

  await test.step('/ selects the old query', async () => {
    await search('gamma');
    await desk.page.getByRole('grid').focus();
    await search('alpha');
    await expect(desk.page.getByRole('searchbox')).toHaveValue('alpha');
  });

  await test.step('after Search everything, each view lists only its own', async () => {
    await desk.page.getByRole('searchbox').fill('repo-');
    await desk.button('Search everything').click();
    await expect.poll(desk.titles).toEqual(['Alpha', 'Asleep', 'Gamma']);
    await desk.view('Done').click();
    await expect.poll(async () => (await desk.titles()).sort()).toEqual(done);
  });
});

test('in the palette, the name of a task goes to it and changes nothing', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Go shopping', 'Pin the versions');
  const desk = await open();
  const enter = async (text) => {
    await desk.press('ControlOrMeta+k');
    await desk.page.keyboard.type(text);
    await expect(desk.dialog().getByRole('option', { selected: true })).toBeInViewport();
    await desk.press('Enter');
  };
  await desk.press('e');
  await expect(desk.status()).toContainText('Marked “Alpha” done');
  await enter('Alpha');
  await expect(desk.selected()).toContainText(/Alpha.*Done/);
  await enter('pin');
  await expect(desk.selected()).toContainText('Pin the versions');
  await enter('done');
  await expect(desk.view('Done')).toHaveAttribute('aria-current', 'true');
  expect(world.list('--all').map(({ state, isPinned }) => [state, isPinned])).toEqual([
    ['done', false],
    ['pending', false],
    ['pending', false],
  ]);
});
