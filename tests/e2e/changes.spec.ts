import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '../helpers/window';

const checkpointTaken = (desk) => expect(desk.verdict()).toContainText('still in the working tree');

test('from an edit to its highlighted diff, which follows the next edit', async ({ world, open }) => {
  const repo = world.repo('shop', { 'app.ts': 'const a = 1;\n' }).write({ 'app.ts': 'const a = 2;\n' });
  world.handoff(repo);
  const desk = await open();
  await checkpointTaken(desk);

  await test.step('an untouched tree has no changes', async () => {
    await desk.tab('Changes');
    await expect(desk.detail()).toContainText('No changes to show');
  });

  await test.step('an edit shows as a highlighted diff', async () => {
    repo.write({ 'app.ts': 'const a = 3;\n' });
    await expect(desk.verdict()).toContainText('(app.ts) has been edited since');
    await expect(desk.detail().locator('.code-line.removed')).toContainText('const a = 2;');
    await expect(desk.detail().locator('.code-line.added .hljs-keyword')).toHaveText('const');
  });

  await test.step('the diff follows the next edit', async () => {
    repo.write({ 'app.ts': 'const a = 4;\n' });
    await expect(desk.detail().locator('.code-line.added')).toContainText('const a = 4;');
  });

  await test.step('a commit shows with its binary file', async () => {
    repo.commit('Add a logo', { 'logo.png': '\0' });
    await expect(desk.detail()).toContainText(/Add a logo.*agent · just now.*A binary file/);
  });
});

test('thousands of changed files can be paged and filtered', async ({ world, open }) => {
  const repo = world.repo();
  world.handoff(repo);
  repo.write(
    Object.fromEntries(Array.from({ length: 3000 }, (_, index) => [`gen/${index}.txt`, `file ${index}\n`])),
  );
  const desk = await open();
  await desk.tab('Changes');
  await expect(desk.detail()).toContainText('3,000 files changed');

  await test.step('Show more gives the next page', async () => {
    await desk.button(/^Show more/).click();
    await expect(desk.detail().locator('.file-card')).toHaveCount(200);
  });

  await test.step('the filter finds the last file', async () => {
    await desk.page.getByLabel('Filter files').fill('2999');
    await desk.button('gen/2999.txt Added').click();
    await expect(desk.detail().locator('.code-line.added')).toContainText('file 2999');
  });
});

test('lost work is flagged and rescued, and Settings clears the checkpoints', async ({ world, open }) => {
  const { repo, file } = world.dirty();
  const desk = await open();
  await checkpointTaken(desk);

  await test.step('the loss is flagged', async () => {
    repo.git('reset', '--hard');
    repo.git('clean', '-fd');
    await expect(desk.row()).toContainText('Work lost');
    await expect(desk.headings()).toHaveText(['Needs you']);
  });

  await test.step("a rescue to a folder spares the user's file", async () => {
    world.write('out/a.txt', 'mine');
    await desk.pick(world.path('out'));
    await desk.command('Rescue files…');
    await expect(desk.status()).toContainText('Rescued 2 files');
    const [mine, rescued] = readdirSync(world.path('out')).sort();
    expect(readFileSync(world.path('out', mine), 'utf8')).toBe('mine');
    expect(readFileSync(world.path('out', rescued, 'a.txt'), 'utf8')).toBe('one\ntwo\n');
  });

  await test.step('a patch brings the work back', async () => {
    await desk.pick(world.path('work.patch'));
    await desk.command('Rescue as a patch…');
    await expect(desk.status()).toContainText('Saved the patch');
    repo.git('apply', world.path('work.patch'));
    await expect(desk.row()).toContainText('In sync');
    await expect(desk.row()).not.toContainText('Work lost');
  });

  await desk.settings('Checkpoints');

  await test.step('the size is shown', async () => {
    await expect(desk.dialog()).toContainText(/[1-9][\d.]* (bytes|KiB) in use/);
  });

  await test.step('they are turned off and cleared', async () => {
    await desk.page.getByRole('switch', { name: /^Keep checkpoints of .*shop$/ }).uncheck();
    await expect.poll(() => world.cli('history', repo.path).out).toContain('turned off for this repo');
    await desk.page.getByRole('switch', { name: 'Keep checkpoints', exact: true }).uncheck();
    await desk.button('Clear…').click();
    await desk.button('Delete them').click();
    await expect(desk.dialog().getByText('0 bytes in use', { exact: true })).toBeVisible();
  });

  await test.step('a check takes no new one', () => {
    expect(world.check(file).code).toBe(0);
    expect(world.cli('rescue', file, '--to', 'none').code).toBe(1);
  });
});

test('a plain handoff is protected, and its lost work heads the card until it is dismissed', async ({
  world,
  open,
}) => {
  const repo = world.codeRepo().write({ 'a.txt': 'one\ntwo\nthree\n', 'HANDOFF.md': '# Fix the export\n' });
  const desk = await open();
  await expect(desk.row()).toContainText('Unchanged');

  await test.step('the loss heads the card', async () => {
    repo.git('reset', '--hard');
    repo.commit('Theirs', { 'a.txt': 'One\n' });
    await expect(desk.row()).toContainText(/Work lost\s*2 lines in a\.txt/);
    await expect(desk.verdict()).toContainText(/^Work lost.*two.*Drifted/);
    await expect(desk.verdict()).not.toContainText('Safe to resume');
  });

  await test.step('Mark done warns of it', async () => {
    await desk.button('Mark done').click();
    await expect(desk.page.getByRole('dialog')).toContainText('Lost work has not been rescued');
    await desk.page.keyboard.press('Escape');
  });

  await test.step('it is dismissed, and that is undone', async () => {
    await desk.command('Dismiss loss');
    await expect(desk.row()).not.toContainText('Work lost');
    await expect(desk.verdict()).toContainText('You dismissed this loss');
    await desk.page.keyboard.press('u');
    await expect(desk.row()).toContainText('Work lost');
  });

  await test.step("the loss of the handoff's own file is told", async () => {
    repo.git('clean', '-fd');
    await expect(desk.verdict()).toContainText('Its handoff file was deleted');
  });
});
