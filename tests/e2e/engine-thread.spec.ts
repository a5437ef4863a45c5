import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, existsSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../helpers/window';
import { FAKE_TOKEN, isPosix } from '../helpers/world';

const logOf = (world) => join(world.data, 'logs', 'handoff-desk.log');
const alertOf = (desk) => desk.page.getByRole('alert');

/** Holds the engine's thread in a system call, as a drive that has stopped answering does, until it is released. */
async function block(desk, world, name = 'pipe') {
  const pipe = world.path(name);
  execFileSync('mkfifo', [pipe]);
  await desk.inEngine(`process.getBuiltinModule('fs').readFileSync(${JSON.stringify(pipe)})`);
  const tryToOpen = () => {
    try {
      return openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
    } catch {
      return null;
    }
  };
  // Opening succeeds only once the engine waits at the other end.
  let writer = null;
  await expect.poll(() => (writer = tryToOpen())).not.toBeNull();
  return () => closeSync(writer);
}

test.describe('while the engine is blocked', () => {
  test.skip(!isPosix, 'The block is made with a named pipe.');

  test('the window says so and still answers, then shows what changed meanwhile', async ({ world, open }) => {
    const { repo } = world.dirty();
    world.snapshotted('lost', { title: 'Wiped' }).repo.git('reset', '--hard');
    world.dirty('site', { title: 'Move the blog' }).repo.write({ 'more.txt': '' });
    const desk = await open();
    const desktop = await desk.recordDesktop();
    const main = desk.page.getByRole('main');
    await expect(desk.row('Wiped')).toContainText('Work lost');
    await expect(desk.row('Move the blog')).toContainText('Drifted');
    await desk.row().locator('.row-title').click();
    await expect(desk.verdict()).toContainText('In sync');
    await desk.app.evaluate(({ clipboard }) => clipboard.writeText('mine'));
    const release = await block(desk, world);
    repo.write({ 'a.txt': 'one\ntwo\nedited meanwhile\n' });

    await test.step('a copy fails with the reason', async () => {
      await desk.press('Enter');
      await expect(desk.status()).toContainText('are not answering. Try again');
    });

    await test.step('the verdicts are hidden', async () => {
      await expect(alertOf(desk)).toContainText('are not answering');
      await expect(desk.selected()).toContainText('Checking');
      await expect(main).not.toContainText('In sync');
    });

    await test.step('the list answers', async () => {
      await desk.row('Move the blog').locator('.row-title').click();
      await expect(desk.selected()).toContainText('Move the blog');
      await desk.view('Done').click();
      await expect(desk.rows()).toHaveCount(0);
    });

    await test.step('the menu and the keys answer', async () => {
      await desk.menu('help');
      await expect(desk.dialog()).toContainText('Keyboard shortcuts');
      await desk.press('Escape');
      await expect(desk.dialog()).toBeHidden();
    });

    await test.step('the tray answers', async () => {
      await expect.poll(desktop.tray).toEqual(['Checks are not answering', 'Show Handoff Desk', 'Quit']);
    });

    await desk.view('Open').click();
    await desk.button('Filters').click();
    for (const label of ['Drifted', 'Work lost'])
      await test.step(`the filter ${label} does not claim that nothing matches`, async () => {
        await desk.page.getByRole('combobox', { name: 'Verdict' }).selectOption({ label });
        await expect(main).toContainText('Not known yet');
        await expect(main).not.toContainText('No matches');
      });

    release();

    await test.step('what changed meanwhile shows', async () => {
      await expect.poll(desk.titles).toEqual(['Wiped']);
      await desk.view('Open').click();
      await expect(desk.row()).toContainText('Drifted');
      await desk.row().locator('.row-title').click();
      await expect(desk.verdict()).toContainText('Drifted');
      await expect(alertOf(desk)).toBeHidden();
      expect(readFileSync(logOf(world), 'utf8')).toContain('The engine did not answer');
    });

    await test.step('the copy that failed has not taken the clipboard', async () => {
      expect(await desk.clipboard()).toBe('mine');
    });

    await test.step('Quit ends the app while it is blocked again', async () => {
      const release = await block(desk, world, 'second');
      const child = desk.app.process();
      // Chromium's helpers outlive a killed app and still write to its folder. They hold its pipes until they end.
      await Promise.all([once(child, 'close'), desk.app.evaluate(({ app }) => app.quit())]);
      expect(child.exitCode ?? child.signalCode).not.toBeNull();
      release();
    });
  });
});

test('when the engine dies, no verdict stays, and a new engine takes over', async ({ world, open }) => {
  const { repo, file } = world.dirty();
  const desk = await open();
  const desktop = await desk.recordDesktop();

  await test.step('Help > Show log opens the log, even if nothing has gone wrong yet', async () => {
    await desk.menu('showLog');
    await expect.poll(desktop.opened).toEqual([['openPath', logOf(world)]]);
    expect(existsSync(logOf(world))).toBe(true);
  });

  // An outage is over within a second, so the page itself notes what it showed.
  await desk.page.evaluate(() => {
    globalThis.shownInOutage = [];
    new MutationObserver(() => {
      const { textContent } = document.body;
      if (textContent.includes('have stopped')) globalThis.shownInOutage.push(textContent);
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await expect(desk.verdict()).toContainText('In sync');

  for (const [how, code] of [
    ['exits', 'process.exit(1)'],
    ['throws', `throw new Error('The file holds ${FAKE_TOKEN} and a recipe')`],
  ])
    await test.step(`it ${how}`, async () => {
      await desk.inEngine(code);
      await expect(alertOf(desk)).toContainText('were started again');
      const shown = await desk.page.evaluate(() => globalThis.shownInOutage.splice(0));
      expect(shown.at(-1)).toContain('Fix the export');
      expect(shown.at(-1)).not.toContain('In sync');
      await expect(desk.verdict()).toContainText('In sync');
      await desk.button('Dismiss notices').click();
      await expect(alertOf(desk)).toHaveCount(0);
    });

  await test.step('the new engine watches, and copies', async () => {
    repo.write({ 'a.txt': 'one\ntwo\nedited\n' });
    await expect(desk.row()).toContainText('Drifted');
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(file);
  });

  await test.step("the log names the stop, and none of the error's text", () => {
    const log = readFileSync(logOf(world), 'utf8');
    expect(log).toContain('The engine stopped');
    expect(log).not.toContain('recipe');
  });
});
