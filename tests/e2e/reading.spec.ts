import { expect, test } from '../helpers/window';
import { sample } from '../helpers/world';

const INSTEAD = 'This is slow to format';
const ROW = '| one | two | three |\n';

const SLOW_TO_FORMAT = {
  'Short lines': 'a]\n'.repeat(33_000),
  'Long table': `${ROW}|---|---|---|\n${ROW.repeat(4400)}`,
};

test('a document is formatted, unless that would take too long', async ({ world, open }) => {
  const globs =
    'Lint src/**/*.ts and lib/**/*.ts, skip **/dist/**, and keep __init__.py in ~/a and ~/b &amp; <b>.';
  const ordinary = `${globs}\n\n${'Run **all** tests.\n\n'.repeat(200)}`;
  for (const [title, body] of Object.entries({ Ordinary: ordinary, ...SLOW_TO_FORMAT }))
    world.codeRepo(title).write({ 'HANDOFF.md': `# ${title}\n\n${body}` });
  world.dirty('shop', { goal: `${'>'.repeat(50_000)} deep\n${'word '.repeat(200_000)}` });
  const desk = await open();
  const select = (title) => desk.row(title).locator('.row-title').click();
  const firstLine = desk.detail().locator('.code-line').first();

  await test.step('one of ordinary length is formatted, however late, and its globs survive', async () => {
    await select('Fix the export');
    await desk.page.evaluate(() => {
      const post = Worker.prototype.postMessage;
      const held = new Promise((resolve) => (window.letParse = resolve));
      Worker.prototype.postMessage = function (text) {
        void held.then(() => post.call(this, text));
      };
    });
    await select('Ordinary');
    await expect(desk.detail()).toContainText('Run **all** tests.\n\n'.repeat(100));
    await desk.page.evaluate(() => window.letParse());
    await expect(desk.row('Ordinary')).toContainText(/Unchanged$/);
    await expect(desk.detail().locator('strong')).toHaveText(Array(200).fill('all'));
    await expect(desk.detail()).toContainText(globs.replace('&amp;', '&'));
  });

  // How long these take depends on the machine, so the worker is left without an answer.
  await desk.page.evaluate(() => void (Worker.prototype.postMessage = () => {}));
  for (const title of Object.keys(SLOW_TO_FORMAT))
    await test.step(`${title}: 99 KB open as source, and the window goes on`, async () => {
      await select(title);
      await expect(desk.detail().getByRole('heading', { level: 2 }).first()).toHaveText(title);
      await desk.tab('Overview');
      await expect(desk.detail()).toContainText('It goes on in the Document tab');
      await desk.tab('Document');
      await expect(desk.detail()).toContainText(INSTEAD);
      await expect(firstLine).toContainText(`# ${title}`);
      await desk.button('Mark done').click();
      await expect(desk.row(title)).toHaveCount(0);
    });

  await test.step('a large and deeply nested one shows as source', async () => {
    await select('Fix the export');
    await desk.tab('Document');
    await expect(firstLine).toContainText('# Handoff: Fix the export');
  });
});

test('a file is hidden for good, and comes back by Undo or in Settings', async ({ world, open }) => {
  const repo = world.codeRepo().write({ 'HANDOFF.md': '# Tide tables' });
  const first = await open();
  const hide = async (desk) => {
    await expect(desk.detail()).toContainText('Prompt');
    await desk.press('ControlOrMeta+k');
    await desk.page.keyboard.type('Hide this');
    await desk.press('Enter');
    await expect(desk.rows()).toHaveCount(0);
  };

  await test.step('Undo brings it back', async () => {
    await hide(first);
    await first.button('Undo').click();
    await expect(first.selected()).toContainText('Tide tables');
  });
  await hide(first);
  await first.app.close();

  repo.write({ 'HANDOFF.md': '# Rewritten', 'docs/HANDOFF.md': '# Neap tides' });
  const second = await open();
  await expect.poll(second.titles).toEqual(['Neap tides']);
  await second.settings('Places');
  await second.button(`Show ${repo.file('HANDOFF.md')}`).click();
  await second.press('Escape');
  await expect(second.row('Rewritten')).toBeVisible();
});

test('the prompt is worded for the agent that is chosen beside it', async ({ world, open }) => {
  world.codeRepo().write({ 'services/mail/.planning/HANDOFF.json': sample('gsd.json') });
  const desk = await open();
  await expect(desk.detail()).toContainText(/\/gsd-resume-work.*Start the agent in .*services.mail/s);
  await desk.page.getByLabel('Word the prompt for').selectOption('codex');
  await expect(desk.detail().locator('.prompt')).toHaveText('$gsd-resume-work');
  await desk.press('ControlOrMeta+k');
  await expect(desk.dialog().getByRole('option', { name: 'Open in Codex' })).toBeVisible();
  await desk.press('Escape');
  await desk.button('Copy prompt').click();
  await expect.poll(desk.clipboard).toBe('$gsd-resume-work');
});
