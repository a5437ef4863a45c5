import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '../helpers/window';
import { isPosix } from '../helpers/world';

test('a handoff goes from its first sight to Done', async ({ world, open }) => {
  let desk = await open();

  await test.step('the empty list offers the install command', async () => {
    await expect(desk.page.getByRole('main')).toContainText('~/.mstack/handoffs');
    await desk.button('Copy the install command').click();
    await expect
      .poll(desk.clipboard)
      .toBe('npx skills add https://github.com/mubeda/mstack --skill mstack-handoff');
  });

  const { repo, file } = world.dirty('shop', { question: 'quote empty cells? Recommended: no.' });

  await test.step('a new handoff appears', async () => {
    await expect(desk.row()).toContainText('In sync');
    await expect(desk.detail().getByRole('heading', { level: 3 })).toContainText([
      'Waiting on you',
      'Next step',
      'Gates',
      'Goal',
      'Decisions',
    ]);
    await expect(desk.detail().locator('.gate')).toHaveText(['Green', 'Due']);
    await expect(desk.detail().locator('mark')).toHaveText('assumed');
  });

  await test.step('an edit makes it drift', async () => {
    repo.write({ 'a.txt': 'one\nTWO\n' });
    await expect(desk.row()).toContainText('Drifted');
    await expect(desk.status()).toContainText('Fix the export: Drifted');
    await expect(desk.view('shop')).toContainText('A task’s files changed');
    await expect(desk.detail().locator('.gate')).toHaveText(['Due', 'Due']);
  });

  await test.step('one click copies its prompt', async () => {
    const copy = desk.button('Copy prompt: Fix the export');
    await copy.click();
    await expect(copy).toHaveText('Copied');
    const prompt = await desk.clipboard();
    expect(prompt).toContain(file);
    expect(prompt).toContain('has drifted since');
    await expect(desk.detail().locator('.prompt')).toHaveText(prompt);
    await expect(desk.row()).toContainText('Resumed');
  });

  await test.step('it stays done over a restart', async () => {
    await desk.button('Mark done').click();
    await expect(desk.rows()).toHaveCount(0);
    await desk.app.close();
    desk = await open();
    await expect(desk.page.getByRole('main')).toContainText('Nothing is waiting');
    await expect(desk.rows()).toHaveCount(0);
    await desk.view('Done').click();
    await expect(desk.verdict()).toContainText('Drifted');
  });

  await test.step('it can be reopened', async () => {
    await desk.button('Reopen').click();
    await expect(desk.view('Open')).toContainText('1');
  });
});

test('a change that no watch can see is caught by a copy, Refresh, focus and a wake from sleep', async ({
  world,
  open,
}) => {
  // The global config and what it names lie outside every watched folder.
  const ignore = world.write('ignore', 'unseen.txt\n');
  const repo = world.repo().write({ 'unseen.txt': '' });
  repo.git('config', '--global', 'core.excludesFile', ignore);
  world.handoff(repo);
  const desk = await open({ env: { HANDOFF_DESK_SWEEP_MS: '3600000' } });
  const triggers = {
    'a copy': async () => {
      await desk.button('Copy prompt').click();
      await expect.poll(desk.clipboard).toContain('has drifted since');
    },
    Refresh: () => desk.refresh(),
    focus: () =>
      desk.app.evaluate(({ BrowserWindow }) =>
        ['blur', 'focus'].forEach((event) => BrowserWindow.getAllWindows()[0].emit(event)),
      ),
    'a wake from sleep': () => desk.app.evaluate(({ powerMonitor }) => powerMonitor.emit('resume')),
  };
  await expect(desk.row()).toContainText('In sync');
  for (const [index, [name, trigger]] of Object.entries(triggers).entries())
    await test.step(`${name} catches it`, async () => {
      writeFileSync(ignore, index % 2 ? 'unseen.txt\n' : '');
      await trigger();
      await expect(desk.row()).toContainText(index % 2 ? 'In sync' : 'Drifted');
    });
});

test('a damaged file has a row, its problem leads to its line, and it can be opened', async ({
  world,
  open,
}) => {
  const { repo, file } = world.dirty();
  writeFileSync(file, readFileSync(file, 'utf8').replace('no new dependency', '<decision>'));
  const desk = await open();
  await expect(desk.row()).toContainText('1 problem');
  await desk.tab('Problems');
  await desk.button(/^Line \d+$/).click();
  await expect(desk.detail().locator('.code-line.focused')).toContainText('<decision>');

  await test.step('the file is opened and revealed, and the repo opened', async () => {
    const desktop = await desk.recordDesktop();
    for (const name of ['Open the handoff file', 'Show the file in its folder', 'Open the worktree’s folder'])
      await desk.command(name);
    await expect.poll(desktop.opened).toEqual([
      ['openPath', file],
      ['showItemInFolder', file],
      ['openPath', repo.path],
    ]);
  });
});

test('a missing git says what to do', async ({ world, open }) => {
  test.skip(!isPosix, 'Windows finds git in Program Files.');
  world.dirty();
  const desk = await open({ env: { PATH: world.pathWith(), SHELL: '/bin/false' } });
  await expect(desk.verdict()).toContainText(/Can't check.*Git was not found.*Install git/);
});

test('a repo that names a program waits for trust, which Undo and Settings take back', async ({
  world,
  open,
}) => {
  world.dirty().repo.git('config', 'filter.x.clean', 'cat');
  const desk = await open();
  await expect(desk.verdict()).toContainText('filter.x.clean=cat');
  const trust = async () => {
    await desk.button('Trust this repo').click();
    await expect(desk.row()).toContainText('In sync');
  };
  await trust();
  await desk.press('u');
  await expect(desk.row()).toContainText("Can't check");
  await trust();
  await desk.settings('Places');
  await desk.button(/^Stop trusting/).click();
  await expect(desk.page.locator('.row')).toContainText("Can't check");
});

test('selection, scroll and focus survive new handoffs', async ({ world, open }) => {
  for (let day = 1; day <= 14; day++)
    world.handoff(world.repo(`r${day}`), { title: `Day ${day}.`, written: new Date(2026, 0, day) });
  const desk = await open();
  await desk.row('Day 14.').click();
  await desk.press('End', 'k');
  await expect(desk.row('Day 1.')).toBeInViewport();
  const { y } = (await desk.row('Day 2.').boundingBox())!;
  world.dirty('newest');
  await expect(desk.view('Open')).toContainText('15');
  await expect(desk.selected()).toContainText('Day 2.');
  expect((await desk.row('Day 2.').boundingBox())!.y).toBe(y);
  await expect(desk.page.getByRole('grid')).toBeFocused();
});

test('a detail hears of every check after it was read, even before its row is reported as selected', async ({
  world,
  open,
}) => {
  const { repo, file } = world.dirty('other', { title: 'Unselected', written: new Date(2026, 0, 1) });
  world.dirty();
  const desk = await open();
  await expect(desk.row('Unselected')).toContainText('In sync');
  const { id } = world.check(file);
  await desk.page.evaluate((wanted) => {
    window.heard = [];
    window.desk.onPush((json) => window.heard.push(JSON.parse(json)));
    return window.desk.call('handoff.detail', { id: wanted });
  }, id);
  repo.write({ 'a.txt': 'one\ntwo\nedited\n' });
  await expect.poll(() => desk.page.evaluate(() => window.heard)).toContainEqual({ kind: 'checked', id });
});
