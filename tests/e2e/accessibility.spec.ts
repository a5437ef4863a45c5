import { stageDemo } from '../../build/demo';
import { resize } from '../../build/scenario/launch';
import { expectNoViolations } from '../helpers/axe';
import { expect, test } from '../helpers/window';

test('no view has an axe violation in either theme', async ({ world, open }) => {
  const desk = await open();

  await test.step('the first run', async () => {
    await expect(desk.page.getByRole('main')).toContainText('No handoffs yet');
    await expectNoViolations(desk, 'first run');
  });
  stageDemo(world.env);
  world.write(`${world.mstack}/half.md`, '# Handoff: Half written');
  await desk.page.keyboard.press('r');
  await expect(desk.view('Open')).toContainText('17');

  const goTo = async (title, text) => {
    await desk.page.getByRole('searchbox').fill(title);
    await desk.row(title).first().click();
    await expect(desk.detail()).toContainText(text);
  };

  await test.step('the detail of each kind of handoff', async () => {
    for (const [title, text] of [
      ['two coupons', 'Get it back'],
      ['Add a dark theme', 'Mark done'],
      ['Keep the navigation', 'Parked'],
      ['Sync edits', 'no longer contains'],
      ['Sign the release', 'Locate'],
      ['Split invoices', 'tasks done'],
      ['retry queue', 'It was changed'],
      ['iCal feed', 'Usage limit'],
      ['Half written', "Can't check"],
    ]) {
      await goTo(title, text);
      await expectNoViolations(desk, title);
    }
  });

  await test.step('the Problems tab', async () => {
    await desk.tab('Problems');
    await expectNoViolations(desk, 'problems');
  });

  await test.step('the diff of a stale file', async () => {
    await goTo('retry queue', 'was changed');
    await desk.verdict().getByRole('button', { name: 'src/queue.ts' }).click();
    await desk.page.getByRole('dialog').locator('.code-line.added').first().waitFor();
    await expectNoViolations(desk, 'stale file');
    await desk.press('Escape');
  });

  await test.step('each tab, with the filters open', async () => {
    await goTo('Fix CSV', 'edited since');
    await desk.press('Escape');
    await desk.button('Filters').click();
    for (const [tab, sign] of [
      ['Overview', '.markdown table'],
      ['Changes', '.hljs-keyword'],
      ['Document', '.markdown ol'],
    ]) {
      await desk.tab(tab);
      await desk.detail().locator(sign).first().waitFor();
      await expectNoViolations(desk, tab);
    }
  });

  await test.step('each dialog that a key opens', async () => {
    for (const key of ['ControlOrMeta+k', '?', 'n', 'o', 's', 'Delete']) {
      await desk.press(key);
      await desk.dialog().waitFor();
      await expectNoViolations(desk, `dialog ${key}`);
      await desk.press('Escape');
    }
  });

  await test.step('the objections to a new handoff', async () => {
    await desk.press('n');
    await desk.page.getByLabel('Title').fill('Fix the <title> tag');
    await desk.page.getByLabel('Next step').fill('Go on');
    await desk.button('Write handoff').click();
    await desk.button('Write anyway').waitFor();
    await expectNoViolations(desk, 'objections');
    await desk.press('Escape');
  });

  await test.step('the dialogs that move a task', async () => {
    for (const command of ['Restore in a new worktree…', 'Export task…']) {
      await desk.command(command);
      await expect(desk.dialog()).toContainText('Ignored files');
      await expectNoViolations(desk, command);
      await desk.press('Escape');
    }
  });

  await test.step('each page of Settings', async () => {
    await desk.press('ControlOrMeta+,');
    for (const page of ['Sources', 'Places', 'Checkpoints', 'General']) {
      await desk.dialog().getByRole('button', { name: page }).click();
      await expectNoViolations(desk, page);
    }
    await desk.dialog().getByRole('button', { name: 'Agents' }).click();
    await desk.button('Connect…').last().click();
    await desk.button('Connect').waitFor();
    await expectNoViolations(desk, 'Agents');
  });
  await desk.press('Escape');
  await desk.view('Open').click();
  await desk.tab('Overview');

  await test.step('a question is answered and pinned', async () => {
    await desk.row('Fix CSV').click();
    await desk.button('Accept recommendation').click();
    await desk.press('p');
    await expect(desk.status()).toContainText('Pinned');
    await expectNoViolations(desk, 'answered and pinned');
  });

  await test.step('a handoff is snoozed, and an error shows', async () => {
    await desk.press('j', 's', 'Enter');
    await desk.view('Snoozed').click();
    await desk.drop(world.path('missing.md'));
    await expect(desk.status()).toContainText('does not exist');
    await expectNoViolations(desk, 'snoozed, with an error');
  });

  await test.step('a dormant handoff is opened', async () => {
    await desk.view('Open').click();
    await expect(desk.headings()).toContainText(['Needs you']);
    await desk.press('End', 'k', 'Enter');
    await expect(desk.detail()).toContainText('untouched for 30 days');
    await expectNoViolations(desk, 'dormant');
  });

  await test.step('several are selected for a bulk action', async () => {
    await desk.press('ControlOrMeta+a');
    await expectNoViolations(desk, 'several');
    await desk.press('e');
    await expect(desk.dialog()).toContainText('not been rescued');
    await expectNoViolations(desk, 'bulk');
  });
});

test('focus shows, and motion can be turned off', async ({ world, open }) => {
  world.dirty();
  const desk = await open({ hasMotion: true });
  await expect(desk.verdict()).toContainText('In sync');

  await test.step('the list has it at launch, and takes it when its holder goes', async () => {
    await expect(desk.page.getByRole('grid')).toBeFocused();
    await desk.view('Left behind').click();
    await desk.button('Look again').focus();
    await desk.press('Escape');
    await expect(desk.page.getByRole('grid')).toBeFocused();
    await desk.press('p');
    await desk.button('Undo').press('Enter');
    await expect(desk.status()).toContainText('Undid');
    await expect(desk.page.getByRole('grid')).toBeFocused();
  });

  await test.step('every stop of the Tab key shows its focus', async () => {
    await desk.button('New handoff').focus();
    for (let stop = 0; stop < 20; stop++) {
      await desk.press('Tab');
      const outline = await desk.page.evaluate(() => {
        const focused = document.activeElement!;
        return getComputedStyle(
          document.getElementById(focused.getAttribute('aria-activedescendant') ?? '') ?? focused,
        ).outline;
      });
      expect(outline).toMatch(/solid 2px/);
    }
  });

  await test.step('reduced motion stops all animation', async () => {
    await desk.page.getByRole('grid').focus();
    await desk.press('e');
    const toast = desk.page.locator('.toast');
    await desk.page.emulateMedia({ reducedMotion: 'no-preference' });
    await expect(toast).toHaveCSS('animation-name', 'rise');
    await desk.page.emulateMedia({ reducedMotion: 'reduce' });
    await expect(toast).toHaveCSS('animation-name', 'none');
  });
});

test('at 900x600 and up to 200%, long and CJK titles overflow nothing and the main job works', async ({
  world,
  open,
}) => {
  const title = `修复导出时的引号问题 ${'とても長いタイトル'.repeat(8)} ${'W'.repeat(90)}`;
  const { file } = world.dirty('仓库-with-a-very-long-name-that-goes-on-and-on', {
    title,
    next: title,
    question: `${title}?`,
  });
  const desk = await open();
  await resize(desk.app, 900, 600);
  const overflowing = () =>
    desk.page
      .locator('.app, .sidebar, .row, .search-bar, .toolbar, .detail-scroll')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.className),
      );

  for (const zoom of [1, 2]) {
    await desk.app.evaluate(({ BrowserWindow, clipboard }, factor) => {
      BrowserWindow.getAllWindows()[0].webContents.setZoomFactor(factor);
      return clipboard.writeText('nothing yet');
    }, zoom);
    await desk.page.waitForFunction((width) => innerWidth === width, 900 / zoom);
    await desk.press('Escape');

    await test.step(`the list fits at ${zoom * 100}%`, async () => {
      await expect(desk.button(/^Copy prompt: 修复/)).toBeInViewport({ ratio: 1 });
      expect(await overflowing()).toEqual([]);
    });

    await test.step('the detail fits', async () => {
      await desk.row('修复').locator('.row-title').dispatchEvent('click');
      await expect(desk.verdict()).toContainText('In sync');
      for (const button of [desk.mainButton(), desk.button('Mark done'), desk.button('More actions')])
        await expect(button).toBeInViewport({ ratio: 1 });
      expect(await overflowing()).toEqual([]);
    });

    await test.step('Enter copies the prompt', async () => {
      await desk.press('Enter');
      await expect.poll(desk.clipboard).toContain(file);
    });
  }
});
