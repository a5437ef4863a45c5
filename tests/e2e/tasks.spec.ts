import { repoKey, writeSubagentRecord } from '../../build/scenario/formats';
import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { expect, test } from '../helpers/window';

test('a task goes from a worktree through a squash merge and its removal to Done', async ({
  world,
  open,
}) => {
  const repo = world.codeRepo();
  const own = repo.worktree(world.path('shop-lamp'), 'lamp');
  own.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  world.handoff(own.write({ 'bell.txt': 'bell\n' }));
  let desk = await open();

  await test.step('the detail and the prompt name the worktree', async () => {
    await expect(desk.row()).toContainText('In sync');
    await expect(desk.detail().locator('.title')).toContainText('shop-lamp');
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(`Work in ${own.path}.`);
  });

  await test.step('the row follows a commit, the merge and the removal', async () => {
    own.commit('Add the bell');
    await expect(desk.row()).toContainText('Drifted');
    repo.git('merge', '-q', '--squash', 'lamp');
    repo.commit('The lamp');
    await expect(desk.row()).toContainText('Merged');
    repo.git('worktree', 'remove', own.path);
    repo.git('branch', '-qD', 'lamp');
    await expect(desk.verdict()).toContainText(/lamp was merged into main.*was removed/);
  });

  await test.step('after a restart it is finished, and is marked done', async () => {
    await desk.app.close();
    desk = await open();
    await desk.button('1 finished').click();
    await desk.row().click();
    await expect(desk.row()).toContainText('Merged');
    await expect(desk.view('shop-lamp')).toHaveCount(0);
    await desk.mainButton().click();
    await expect(desk.rows()).toHaveCount(0);
    expect(world.list('--all')).toMatchObject([
      { state: 'done', repo: { name: 'shop' }, merged: { into: 'main' } },
    ]);
  });
});

test("a parked task's way back leaves another task's edits where they are", async ({ world, open }) => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'feature');
  world.handoff(repo);
  repo.git('switch', '-q', 'main');
  const desk = await open();
  await expect(desk.row()).toContainText('Parked');
  await desk.button('Copy command').click();
  await expect.poll(desk.clipboard).toMatch(/^git -C .* switch feature$/);
  repo.write({ 'a.txt': 'another task\n' });
  await expect(desk.verdict()).toContainText('worktree add');
  await desk.verdict().locator('.command-box button').click();
  await expect.poll(desk.clipboard).toMatch(/^git -C .* worktree add .* feature$/);
});

test('a repo from another machine is found, or located, redone and forgotten', async ({ world, open }) => {
  const [found, hidden] = [world.codeRepo('renamed'), world.repo('api', { 'api.txt': '' })];
  world.codeRepo('api', { 'namesake.txt': '' });
  writeMstack(world.home, { ...stateOf(found), path: '/workspaces/shop' }, { title: 'First' });
  writeMstack(world.home, { ...stateOf(hidden), path: '/workspaces/api' }, { title: 'Second' });
  const desk = await open();

  await test.step('the one clone that holds the commit is found', async () => {
    await desk.row('First').click();
    await expect(desk.verdict()).toContainText(/In sync.*only ~.code.renamed contains the recorded commit/);
  });

  await test.step('a namesake is chosen, with a warning', async () => {
    await desk.row('Second').click();
    await expect(desk.detail().locator('.prompt')).toContainText('does not exist here');
    await desk.button(/^Use ~.code.api/).click();
    await expect(desk.page.getByText('does not have the recorded commit')).toBeVisible();
  });

  await test.step('the choice is redone', async () => {
    await desk.pick(hidden.path);
    await desk.button('Locate…').click();
    await expect(desk.row('Second')).toContainText('In sync');
    await expect(desk.detail().locator('.prompt')).toContainText(`now at ${hidden.path}`);
  });

  await test.step('Undo goes back to the choice before', async () => {
    await desk.press('u');
    await expect(desk.status()).toContainText('Undid locating the repo');
    await expect(desk.detail().locator('.title')).toContainText(/~.code.api/);
  });

  await test.step('the choice is forgotten', async () => {
    await desk.button('Forget this location').click();
    await expect(desk.button('Forget this location')).toHaveCount(0);
    expect(world.list().find(({ title }) => title === 'Second').worktree).toBeNull();
  });
});

test('a subagent-mcp record asks for its worktree, and again after Undo', async ({ world, open }) => {
  const repo = world.codeRepo();
  repo.worktree(`${world.home}/code/shop-lamp`, 'lamp');
  writeSubagentRecord(world.temp, repoKey(repo), { content: 'Goal: light the lamp' });
  const desk = await open();
  await expect(desk.row('Light the lamp')).toContainText("Can't check");
  await desk.button(/shop-lamp$/).click();
  await expect(desk.row('Light the lamp')).toContainText('shop-lamp');
  await expect(desk.row('Light the lamp')).not.toContainText("Can't check");
  await desk.press('u');
  await expect(desk.row('Light the lamp')).toContainText("Can't check");
});
