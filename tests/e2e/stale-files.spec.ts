import { expect, test } from '../helpers/window';

const code = Array.from({ length: 20 }, (_, index) => `const price${index + 1} = 1;\n`).join('');

test('a cited path that goes stale is marked, and opens its diff', async ({ world, open }) => {
  const repo = world.repo('shop', { 'src/price.js': code, 'src/tax.js': 'tax\n', 'lib/unit-price.js': '' });
  world.handoff(repo, {
    next: 'add a discount at `price.js:3`.',
    goal: 'Leave src/tax.js and unit-price.js.',
  });
  const desk = await open();
  const marks = desk.detail().getByRole('tabpanel').locator('.stale-path');
  const dialog = desk.page.getByRole('dialog', { name: 'src/price.js' });

  await test.step('a commit elsewhere marks nothing', async () => {
    repo.commit('Other', { 'other.js': '' });
    await expect(desk.page.getByRole('grid')).toContainText('1 new commit, none in its files');
    await expect(marks).toHaveCount(0);
  });

  await test.step('a move is told in the row and the card, and marked in the next step', async () => {
    repo.write({ 'src/total.js': `// totals\n${code}` }).remove('src/price.js');
    await expect(desk.page.getByRole('grid')).toContainText('1 of its files changed');
    await expect(desk.verdict()).toContainText(
      'src/price.js was moved to src/total.js (line 3 is now line 4)',
    );
    await expect(marks).toHaveText(['price.js']);
  });

  await test.step('a double click opens its diff, and Esc closes it', async () => {
    await marks.dblclick();
    await expect(dialog.locator('.code-line.added')).toHaveText([/\/\/ totals/]);
    await desk.page.keyboard.press('Escape');
    await expect(dialog).toBeHidden();
  });

  await test.step('the Document marks it too, formatted and as source, and Enter opens it', async () => {
    await desk.tab('Document');
    await expect(marks).toHaveText(['price.js']);
    await desk.button('Source').click();
    await expect(desk.detail().locator('.code-line .stale-path')).toHaveText(['price.js']);
    await marks.press('Enter');
    await expect(dialog).toContainText('Moved to src/total.js');
  });

  await test.step('the open diff follows the file back', async () => {
    repo.write({ 'src/price.js': code }).remove('src/total.js');
    await expect(dialog).toContainText('This file no longer differs.');
    await expect(marks).toHaveCount(0);
  });
});

test('a step of several lines is whole, and without a sure one the likeliest section leads', async ({
  world,
  open,
}) => {
  world.codeRepo('shop', {
    'HANDOFF.md': '# Discounts\n\n## Next steps\n1. Add codes:\n   - percent\n   - fixed\n2. Ship\n',
  });
  world.codeRepo('pier', {
    'HANDOFF.md': '# Lamps\n\n## Context\nIt is dark.\n\n## Possible next steps\n- A timer\n',
  });
  const desk = await open();
  const panel = desk.detail().getByRole('tabpanel');
  await desk.row('Add codes: percent; fixed').click();
  await expect(panel.locator('.lead li')).toHaveText(['percent', 'fixed']);
  await desk.row('Lamps').click();
  await expect(panel.getByRole('heading').first()).toHaveText('Possible next steps');
});
