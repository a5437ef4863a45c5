import { readFileSync } from 'node:fs';
import { expectNoViolations } from '../helpers/axe';
import { expect, test } from '../helpers/window';

const FIRST = `# Buoy lights

## Next steps
- [ ] Wire the lamp
- [ ] Test it at night

## Decisions
- Use LEDs, since \`halogen\` drains the battery

## Dead ends
- Solar was too dim in winter

## Open questions
- Red or green?
`;
const SECOND = FIRST.replace('[ ]', '[x]').replace(/## Dead ends\n.*\n\n/, '');

test('a task keeps its row, its answer and the selection, whatever becomes of its file', async ({
  world,
  open,
}) => {
  const repo = world.codeRepo();
  repo.git('switch', '-qc', 'buoy');
  repo.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  const file = repo.write({ 'HANDOFF.md': FIRST }).file('HANDOFF.md');
  world.cli('answer', file, '1', 'Green');
  let desk = await open();
  const row = () => desk.row('Buoy lights');

  await test.step('a ticked box makes a revision, and History shows what that dropped', async () => {
    await expect(row()).toContainText('Wire the lamp');
    repo.write({ 'HANDOFF.md': SECOND });
    await expect(row()).toContainText('Test it at night');
    await desk.tab('History');
    await desk.button(/^Latest revision.*1 line dropped/).click();
    await expect(desk.detail()).toContainText(/Dropped from “Dead ends”Solar was too dim/);
    await desk.button(/^Earlier revision/).click();
    await expect(desk.detail().locator('.revision-text')).toContainText('Solar was too dim');
    await expectNoViolations(desk, 'revisions');
  });

  await test.step('another task takes the file, and Enter still copies this one', async () => {
    await row().locator('.row-title').click();
    repo.write({ 'HANDOFF.md': '# Harbour bell\n\n## Next steps\n- Hang it\n' });
    await expect(desk.rows()).toHaveCount(2);
    await expect(desk.selected()).toContainText(/Buoy lights.*Parked.*Handoff file overwritten/);
    await expect(desk.verdict()).toContainText('overwritten by another task');
    await desk.tab('Overview');
    await row().locator('.row-title').click();
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain('my answer is: Green');
    expect(readFileSync(/^Read (\S+)/.exec(await desk.clipboard())[1], 'utf8')).toBe(SECOND);
  });

  await test.step('it is there after a restart, and comes back in a worktree', async () => {
    await desk.close();
    desk = await open();
    await row().locator('.row-title').click();
    await desk.button('Restore in a new worktree…').click();
    await desk.button('Create').click();
    await expect(desk.selected()).toContainText(/Buoy lights.*Unchanged/);
    await expect(desk.rows()).toHaveCount(2);
  });
});

test('a rebase is accepted, later work is exported, and an older state asks first', async ({
  world,
  open,
}) => {
  const repo = world.codeRepo();
  repo.git('switch', '-qc', 'lamp');
  repo.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  const older = world.path('older.handoff-task');
  world.cli('export', world.handoff(repo), '--to', older);
  repo.git('commit', '-q', '--amend', '-m', 'Add a lamp');
  const desk = await open();

  await expect(desk.verdict()).toContainText(/Drifted.*amended, with the same patch/);
  await expect(desk.verdict()).toContainText('Nothing was lost');
  await desk.button('Accept as it is').dblclick();
  await expect(desk.verdict()).toContainText('In sync');
  await desk.press('u');
  await desk.button('Accept as it is').click();
  await expect(desk.detail()).toContainText('decided that it is fine');

  repo.commit('Add the bell', { 'bell.txt': 'bell\n' });
  repo.write({ 'horn.txt': 'horn\n' });
  await desk.command('Export task…');
  await expect(desk.dialog()).toContainText('uncommitted file) is not included');
  await desk.dialog().getByRole('checkbox', { name: 'Include the work since the handoff' }).check();
  await expect(desk.dialog()).toContainText(/Add the bell.*horn\.txt/);
  await expect(desk.dialog()).not.toContainText('uncommitted file) is not included');
  await desk.pick(world.path('later.handoff-task'));
  await desk.button('Export…').click();
  await expect(desk.status()).toContainText('Exported');
  expect(world.cli('import', 'later.handoff-task', '--to', 'x', '--dry-run').out).toMatch(
    /Uncommitted: +1 file/,
  );

  await desk.drop(older);
  await expect(desk.dialog()).toContainText('has newer work here');
  await expect(desk.button('Import the older state')).toBeEnabled();
  await desk.press('Escape');
  expect(repo.git('worktree', 'list').split('\n')).toHaveLength(1);
});
