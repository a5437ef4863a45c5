import { resize } from '../../build/scenario/launch';
import { inOrder } from '../helpers/stories';
import { expect, test } from '../helpers/window';

test('places are added by path, by dropping and from the command line, and removed again', async ({
  world,
  open,
}) => {
  const [typed, dropped, commanded] = ['Typed', 'Dropped', 'Commanded'].map((title) =>
    world.repo(title, { 'HANDOFF.md': `# ${title}` }),
  );
  const desk = await open();

  await test.step('a dropped file is added', async () => {
    await desk.drop(dropped.file('HANDOFF.md'));
    await expect(desk.selected()).toContainText('Dropped');
  });

  await desk.settings('Places');
  const add = async (path) => {
    await desk.page.getByLabel('Path to add').fill(path);
    await desk.press('Enter');
  };

  await test.step('a path that does not exist is refused', async () => {
    await add(world.path('nowhere'));
    await expect(desk.status()).toContainText('does not exist');
  });

  await test.step('a typed path and one from the command line are both added', async () => {
    // Two writers at once: the window and the command line.
    await Promise.all([add(typed.path), world.runAsync(['add', commanded.path])]);
    await expect(desk.button(/^Remove /)).toHaveCount(3);
  });

  await test.step('one is removed', async () => {
    await desk.button(`Remove ${dropped.file('HANDOFF.md')}`).click();
    await desk.press('Escape');
    await expect.poll(async () => (await desk.titles()).sort()).toEqual(['Commanded', 'Typed']);
  });

  await test.step('a glob is added, is watched, and is removed again', async () => {
    const repo = world.codeRepo().write({ 'notes/a.md': '# Tide tables' });
    await desk.refresh();
    await desk.settings('Places');
    await desk.page.getByLabel('Path to add').fill('notes/*.md');
    await desk.press('Enter');
    await expect(desk.status()).toContainText('Added notes/*.md, with 1 new handoff');
    repo.write({ 'notes/b.md': '# Neap tides' });
    await desk.press('Escape');
    await expect(desk.rows()).toHaveCount(4);
    await desk.settings('Places');
    await desk.button('Remove notes/*.md').click();
    await desk.press('Escape');
    await expect(desk.rows()).toHaveCount(2);
  });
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

test('adding a folder says how many repos it added, and what the user adds is no news', async ({
  world,
  open,
}) => {
  inOrder(world, 'Alpha');
  const desk = await open();
  const desktop = await desk.recordDesktop();
  await expect(desk.row('Alpha')).toContainText('In sync');
  const text = (title) => `# ${title}\n\nNext step: go on`;

  world.repo('../side/one', { 'HANDOFF.md': text('In a folder') });
  world.repo('../side/two');
  await desk.drop(world.path('side'));
  await expect(desk.status()).toContainText(/Added 2 repos from .*side, with 1 new handoff/);

  world.repo('../more/three');
  await desk.drop(world.path('more'));
  await expect(desk.status()).toContainText(/Added 1 repo from .*more, with no new handoff/);

  await desk.drop(world.write('notes/plan.md', text('Plan the move')));
  await expect(desk.selected()).toContainText('Plan the move');
  world.dirty('other', { title: 'By an agent' });
  await expect.poll(desktop.notifications).toEqual(['New handoff: By an agent']);

  await resize(desk.app, 720, 480);
  const error = desk.page.locator('.toast.error');
  const liesBelow = async (selector) => {
    const [above, bar] = [await desk.page.locator(selector).boundingBox(), await desk.status().boundingBox()];
    expect(bar!.y).toBeGreaterThanOrEqual(above!.y + above!.height - 0.5);
  };

  await test.step('an error covers no button, and leaves when its cause does', async () => {
    await desk.drop(world.path('late.md'));
    await expect(error).toContainText('does not exist');
    await liesBelow('.panes');
    await desk.drop(world.write('late.md', '# Late\n\nNext step: go on'));
    await expect(error).toHaveCount(0);
  });

  await test.step('so it does in a dialog', async () => {
    await desk.settings('Places');
    for (const leave of [() => desk.page.keyboard.type('x'), () => desk.press('Escape')]) {
      await desk.page.getByLabel('Path to add').fill('~/nowhere');
      await desk.press('Enter');
      await expect(error).toContainText('does not exist');
      await liesBelow('.dialog-body');
      await leave();
      await expect(error).toHaveCount(0);
    }
  });
});
