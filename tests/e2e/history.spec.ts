import { readFileSync } from 'node:fs';
import { expectNoViolations } from '../helpers/axe';
import { expect, test } from '../helpers/window';

const rules = (name) =>
  Array.from({ length: 30 }, (_, index) => `export const ${name}${index} = true;\n`).join('');

test('a wipe shows its lines, and History gives any turn back', async ({ world, open }) => {
  const repo = world.repo();
  const other = world.repo('other');
  world.handoff(repo);
  for (const name of ['first', 'second']) world.turn(repo, () => repo.write({ 'lamp.js': rules(name) }));
  const desk = await open();
  const desktop = await desk.recordDesktop();
  const checkpoints = desk.page
    .getByRole('list', { name: 'History' })
    .locator('.history-item > button')
    .filter({ hasNotText: 'revision' });

  await test.step('History lists the turns with what each changed', async () => {
    await expect(desk.row()).toContainText('Drifted');
    await desk.press('5');
    await expect(checkpoints).toContainText([
      /After Claude Code's turn\s*lamp\.js edited/,
      'lamp.js added',
      "Before Claude Code's turn",
    ]);
    await checkpoints.first().click();
    await expect(desk.detail().locator('.code-line.added').first()).toContainText('export const second0');
    await checkpoints.first().click();
  });

  await test.step('an earlier turn is restored, and Esc makes nothing', async () => {
    await checkpoints.nth(1).click();
    await desk.page.getByRole('tabpanel').getByRole('button', { name: 'Restore in a new worktree…' }).click();
    await desk.press('Escape');
    await desk.page.getByRole('tabpanel').getByRole('button', { name: 'Restore in a new worktree…' }).click();
    await desk.button('Create').dblclick();
    await expect(desk.status()).toContainText('Restored checkpoint');
    expect(repo.git('worktree', 'list').split('\n')).toHaveLength(2);
    expect(readFileSync(`${repo.path}-main-restored/lamp.js`, 'utf8')).toBe(rules('first'));
    await checkpoints.nth(1).click();
  });

  await test.step('a wipe in a turn shows the missing lines, and notifies once', async () => {
    world.turn(repo, () => repo.git('clean', '-f'));
    await expect(desk.verdict()).toContainText(/during Claude Code's turn.*export const second0/);
    await expect(checkpoints.nth(1)).toContainText('Before the loss');
    await expect.poll(desktop.notifications).toEqual(['Work lost: Fix the export']);
    await checkpoints.nth(1).click();
    await expectNoViolations(desk, 'a loss, and History');
  });

  await test.step('a wipe with no handoff gets a row, which leaves with its rescue', async () => {
    world.turn(other, () => other.write({ 'bell.js': rules('bell') }));
    other.git('clean', '-f');
    await desk.row('Work with no handoff').click();
    await expect(desk.verdict()).toContainText('export const bell0');
    await desk.pick(world.path('out'));
    await desk.command('Rescue files…');
    await expect(desk.rows()).toHaveCount(1);
    expect(readFileSync(world.path('out/bell.js'), 'utf8')).toBe(rules('bell'));
  });
});
