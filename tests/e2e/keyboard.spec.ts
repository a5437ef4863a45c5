import { merged } from '../helpers/stories';
import { expect, test } from '../helpers/window';

function three(world) {
  const day = (number) => new Date(2026, 0, number);
  const alpha = world.dirty('shop', {
    title: 'Alpha',
    written: day(9),
    gotcha: 'Mind the zeppelin in the hangar.',
  });
  const beta = world.repo('api');
  beta.git('switch', '-qc', 'feat/tokens');
  world.handoff(beta, { title: 'Beta', written: day(8) });
  world.handoff(beta, { title: 'Beta before', written: day(2) });
  beta.write({ 'a.txt': 'drift' });
  world.codeRepo('site', { 'HANDOFF.md': '# Gamma\n\nDate: 2026-01-03' });
  return alpha;
}

test('the list is worked by keyboard alone, filtered and searched', async ({ world, open }) => {
  const { file } = three(world);
  const desk = await open();
  await expect.poll(desk.titles).toEqual(['Alpha', 'Beta', 'Gamma']);

  await test.step('keys move', async () => {
    for (const [key, title] of [
      ['j', 'Beta'],
      ['ArrowDown', 'Gamma'],
      ['k', 'Beta'],
      ['Home', 'Alpha'],
    ]) {
      await desk.press(key);
      await expect(desk.detail().getByRole('heading', { level: 2 })).toHaveText(title);
    }
  });

  await test.step('Enter copies', async () => {
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(file);
  });

  await test.step('e marks done, and Ctrl+Z undoes it', async () => {
    await desk.press('e');
    await expect.poll(desk.titles).toEqual(['Beta', 'Gamma']);
    await expect(desk.selected()).toContainText('Beta');
    await expect(desk.button('Undo')).toBeVisible();
    await desk.press('ControlOrMeta+z');
    await expect(desk.selected()).toContainText('Alpha');
  });

  await test.step('a digit picks a tab', async () => {
    await desk.press('3');
    await expect(desk.page.getByRole('tab', { selected: true })).toHaveText('Document');
  });

  await test.step('? shows the help', async () => {
    await desk.press('?');
    await expect(desk.dialog()).toContainText('Command palette');
  });

  await test.step('Ctrl and a digit pick a repo', async () => {
    await desk.press('Escape', 'ControlOrMeta+5');
    await expect.poll(desk.titles).toEqual(['Beta']);
  });
  await desk.press('ControlOrMeta+1');
  await expect(desk.rows()).toHaveCount(3);

  await test.step('each filter narrows the list', async () => {
    await desk.button('Filters').click();
    for (const [name, label, titles] of [
      ['Verdict', 'Drifted', ['Beta']],
      ['Format', 'Markdown', ['Gamma']],
    ] as const) {
      const filter = desk.page.getByRole('combobox', { name });
      await filter.selectOption({ label });
      await expect.poll(desk.titles).toEqual(titles);
      await filter.selectOption('');
    }
  });

  await test.step('search covers titles, text, repos and branches, and shows its matches', async () => {
    await desk.page.getByRole('grid').focus();
    await desk.press('/');
    await desk.page.keyboard.type('ZEPPELIN');
    await expect.poll(desk.titles).toEqual(['Alpha']);
    await expect(desk.row('Alpha')).toContainText('Mind the zeppelin in the hangar.');
    await expect(desk.row('Alpha').locator('mark')).toHaveText('zeppelin');
    for (const [query, titles] of [
      ['gamm', ['Gamma']],
      ['feat/tok before', ['Beta before']],
      ['site', ['Gamma']],
      ['(.*', []],
    ] as const) {
      await desk.page.getByRole('searchbox').fill(query);
      await expect.poll(desk.titles).toEqual(titles);
    }
  });
});

test('the palette, the context menu and the app menu act on the selection', async ({ world, open }) => {
  three(world);
  merged(world, 'Shipped', 0);
  const desk = await open();
  await expect(desk.fold('1 finished')).toBeVisible();
  const run = async (text) => {
    await desk.press('ControlOrMeta+k');
    await desk.page.keyboard.type(text);
    await expect(desk.page.getByRole('option', { selected: true })).toContainText(text);
    await desk.press('Enter');
  };

  await test.step('the palette finds a handoff', async () => {
    await run('Gamma');
    await expect(desk.selected()).toContainText('Gamma');
  });

  await test.step('the palette runs commands', async () => {
    await run('finished done');
    await expect(desk.status()).toContainText('Marked “Shipped” done');
  });

  await test.step('a selection is marked done at once, and that is undone', async () => {
    await desk.press('Home', 'Shift+ArrowDown');
    await expect(desk.detail()).toContainText('2 tasks selected');
    await desk.press('e', 'Enter');
    await expect.poll(desk.titles).toEqual(['Gamma']);
    await desk.button('Undo').click();
    await expect(desk.rows()).toHaveCount(3);
  });

  const desktop = await desk.recordDesktop();

  await test.step('the context menu keeps an older handoff open', async () => {
    await desk.row('Beta').click();
    await desk.detail().getByRole('button', { name: 'Beta before' }).click();
    await desk.row('Beta before').click({ button: 'right' });
    await expect
      .poll(desktop.popup)
      .toEqual(expect.arrayContaining(['Copy prompt', 'Keep open', 'Move to Trash…']));
    await desktop.choose('popup', 'Keep open');
    await expect(desk.view('Open')).toContainText('4');
  });

  await test.step('the context menu holds what applies to its row', async () => {
    await desk.row('Gamma').click({ button: 'right' });
    await expect
      .poll(desktop.popup)
      .toEqual([
        'Copy prompt',
        'Open in an agent…',
        'Copy as command',
        'Restore in a new worktree…',
        'Mark done',
        'Snooze…',
        'Pin',
        'Open the handoff file',
        'Show the file in its folder',
        'Open the worktree’s folder',
        'Export task…',
        'Hide this file',
      ]);
  });

  await test.step('the app menu marks the selection done', async () => {
    await desk.menu('toggleDone');
    await expect(desk.row('Gamma')).toHaveCount(0);
  });
});
