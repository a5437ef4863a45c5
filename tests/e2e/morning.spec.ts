import { dirname } from 'node:path';
import { resize } from '../../build/scenario/launch';
import { doneTitles, hoursAgo, inOrder, interrupted, lost, merged } from '../helpers/stories';
import { expect, test } from '../helpers/window';

const QUESTION = 'Should the nightly export quote its empty cells as well?';

function morning(world) {
  world.handoff(world.repo('calm'), { title: 'Calm', written: hoursAgo(1) });
  merged(world, 'Shipped', 2);
  world.dirty('asks', { title: 'Asks', question: QUESTION, written: hoursAgo(3) });
  interrupted(world, hoursAgo(-2.9), 4);
  lost(world, 'Lost', 5);
  world.dirty('moved', { title: 'Moved', written: hoursAgo(6) }).repo.write({ 'more.txt': '' });
  const torn = world.repo('torn');
  torn.commit('Second', { 'b.txt': 'bee\n' });
  world.handoff(torn, { title: 'Torn', written: hoursAgo(7) });
  torn.git('reset', '-q', '--hard', 'HEAD~');
  torn.commit('Another second', { 'c.txt': 'sea\n' });
}

const NEEDS_YOU = ['[Needs you]', 'Lost', 'Stopped', 'Asks', 'Torn'];
const MORNING = [...NEEDS_YOU, '[calm]', 'Calm', '[moved]', 'Moved', '1 finished'];

test('what needs the user is on top, and each task has one thing to do', async ({ world, open }) => {
  morning(world);
  let desk = await open();
  await expect.poll(desk.outline).toEqual(MORNING);
  await expect(desk.selected()).toContainText('Lost');

  await test.step('in the smallest window every row shows its label and its whole fact', async () => {
    await resize(desk.app, 720, 900);
    await desk.page.waitForFunction(() => innerWidth === 720);
    await expect(desk.page.locator('.row .row-line:nth-of-type(2)')).toHaveText([
      /^Work lost ?1 line in a.txt$/,
      /^Interrupted ?Resets in 2 h 5\d min ?Drifted$/,
      new RegExp(`^Question ?${QUESTION.slice(0, -1)}`),
      /^Needs decision ?History diverged$/,
      /^In sync ?Quote fields/,
      /^Drifted ?Working tree changed$/,
    ]);
    const cutOff = await desk.page
      .locator('.row-text, .row-title')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
      );
    expect(cutOff.filter((text) => text !== QUESTION)).toEqual([]);
    await resize(desk.app, 1280, 800);
  });

  await test.step('the main button is the thing to do next', async () => {
    await desk.fold('finished').getByRole('button', { name: '1 finished' }).click();
    for (const [title, action] of [
      ['Lost', 'Get it back'],
      ['Stopped', 'Continue'],
      ['Asks', 'Copy prompt'],
      ['Moved', 'Copy prompt'],
      ['Shipped', 'Mark done'],
    ]) {
      await desk.row(title).click();
      await expect(desk.detail().getByRole('heading', { level: 2 })).toHaveText(title);
      await expect(desk.mainButton()).toHaveText(action);
    }
  });

  await test.step('a finished task has no gate due, and Enter does not close it', async () => {
    await expect(desk.verdict()).toContainText('Finished');
    await expect(desk.detail().getByText('Due', { exact: true })).toHaveCount(0);
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain('shipped.md');
    await expect(desk.mainButton()).toHaveText('Mark done');
  });

  await test.step('the other ways are in a menu', async () => {
    const desktop = await desk.recordDesktop();
    await desk.row('Lost').click();
    await expect(desk.mainButton()).toHaveText('Get it back');
    await desk.button('Other ways').click();
    await expect
      .poll(async () => (await desktop.popup()).slice(0, 4))
      .toEqual(['Rescue files…', 'Rescue as a patch…', 'Dismiss loss', 'Copy prompt']);
  });

  await test.step('Enter leads to the same', async () => {
    await desk.press('Enter');
    await expect(desk.dialog()).toContainText('Restore in a new worktree');
    await desk.press('Escape', 'End', 'ArrowLeft');
  });

  await test.step('the next launch opens on the same order before any check, and the sort is kept', async () => {
    await desk.command('Sort by urgency');
    const byUrgency = [...NEEDS_YOU, '[Waiting]', 'Moved', 'Calm', '1 finished'];
    await expect.poll(desk.outline).toEqual(byUrgency);
    await desk.close();

    const hanging = world.script('slow/git', 'exec sleep 30');
    desk = await open({ env: { PATH: `${dirname(hanging)}:${world.env.PATH}` }, isEarly: true });
    await expect(desk.row('Lost')).toContainText('Checking');
    await expect.poll(desk.outline).toEqual(byUrgency);
    await expect(desk.fold('finished').getByRole('button', { name: 'Mark done' })).toBeDisabled();
  });
});

test('the sidebar says which repos drifted, and Ctrl and a digit follow its order', async ({
  world,
  open,
}) => {
  inOrder(world, 'Calm');
  world.snapshotted('beside', { title: 'Beside' }).repo.commit('Other work', { 'other.txt': 'other\n' });
  world.snapshotted('inside', { title: 'Inside' }).repo.write({ 'a.txt': 'one\ntwo\nthree\n' });
  const desk = await open();

  await test.step("only drift in a task's files is marked", async () => {
    await expect(desk.row('Beside')).toContainText('1 new commit, none in its files');
    await expect(desk.row('Inside')).toContainText('1 of its files changed');
    await expect(desk.row('Beside').locator('.amber, .red')).toHaveCount(0);
    await expect(desk.row('Inside').locator('.verdict.amber')).toHaveText('Drifted');
    await expect(desk.page.locator('.side-repos button')).toHaveText([
      'beside Drifted 1',
      'inside A task’s files changed 1',
      'repo-0 No drift 1',
    ]);
  });

  await test.step('each digit picks the item in that place', async () => {
    const items = desk.page.getByRole('navigation').locator('.side-item');
    for (const digit of [2, 3, 4, 5, 6, 7, 1]) {
      await desk.press(`ControlOrMeta+${digit}`);
      await expect(items.nth(digit - 1)).toHaveAttribute('aria-current', 'true');
    }
  });
});

test('a wipe shows as Work lost and never as drift first, while the window is open and at launch', async ({
  world,
  open,
}) => {
  const { repo } = world.snapshotted('live', { title: 'Live' });
  lost(world, 'Earlier');
  const desk = await open();
  const labels = await desk.watchLabels();
  await expect(desk.row('Live')).toContainText('In sync');
  repo.git('reset', '-q', '--hard');
  await expect(desk.row('Live')).toContainText('Work lost');
  const { Live, Earlier } = await labels();
  expect(Live.filter((label) => label !== 'Checking')).toEqual(['In sync', 'Work lost']);
  expect(Earlier.filter((label) => label !== 'Checking')).toEqual(['Work lost']);
});

test('twelve tasks in four repos fit the window as it first opens', async ({ world, open }) => {
  for (const name of ['api', 'cli', 'docs', 'web']) {
    const repo = world.repo(name);
    for (const topic of ['alpha', 'beta', 'gamma']) {
      repo.git('switch', '-qc', topic);
      world.handoff(repo, {
        title: `${name} ${topic}`,
        question: name + topic === 'apibeta' ? QUESTION : undefined,
      });
    }
  }
  const desk = await open();
  await desk.button('Got it').click();
  await expect(desk.rows()).toHaveCount(12);
  await expect(desk.rows().last()).toBeInViewport({ ratio: 1 });
});

test('finished tasks gather in one line, which one action clears and Undo brings back', async ({
  world,
  open,
}) => {
  merged(world, 'Shipped', 1);
  merged(world, 'Landed', 2);
  inOrder(world, ...Array.from({ length: 9 }, (_, index) => `Live ${index}`));
  const desk = await open();
  await resize(desk.app, 900, 600);
  await expect(desk.fold('2 finished')).toBeInViewport({ ratio: 1 });

  await test.step('a message leaves the selected row in sight', async () => {
    await desk.press('End', 'k');
    await desk.refresh();
    const bottomOf = async (line) => line.boundingBox().then(({ y, height }) => y + height);
    await expect
      .poll(async () => (await desk.fold('finished').boundingBox())!.y - (await bottomOf(desk.selected())))
      .toBeGreaterThanOrEqual(0);
  });

  for (const clear of [() => desk.button('Mark all done').dblclick(), () => desk.press('End', 'e')]) {
    await clear();
    await expect(desk.status()).toContainText('Marked 2 tasks done');
    await expect(desk.fold('finished')).toHaveCount(0);
    expect(doneTitles(world)).toEqual(['Landed', 'Shipped']);
    await desk.button('Undo').click();
    await expect(desk.fold('2 finished').getByRole('button', { name: 'Mark all done' })).toBeEnabled();
    expect(doneTitles(world)).toEqual([]);
  }
});

test('clearing the finished tasks waits for their checks, and spares one that is not finished now', async ({
  world,
  open,
}) => {
  const [, , reopened] = ['Shipped', 'Landed', 'Reopened'].map((title) => merged(world, title, 1));
  let desk = await open();
  await expect(desk.fold('3 finished')).toBeVisible();
  await desk.close();
  reopened.git('reset', '-q', '--hard', 'HEAD~');

  const gate = world.path('gate');
  const git = world.script(
    'slow/git',
    `until [ -e '${gate}' ]; do sleep 0.1; done; PATH='${world.env.PATH}' exec git "$@"`,
  );
  desk = await open({ env: { PATH: `${dirname(git)}:${world.env.PATH}` }, isEarly: true });
  await expect(desk.fold('3 finished').getByRole('button', { name: 'Mark all done' })).toBeDisabled();
  await desk.press('End', 'e');
  world.write('gate', '');
  await expect(desk.status()).toContainText('Marked 2 tasks done');
  expect(doneTitles(world)).toEqual(['Landed', 'Shipped']);
  await desk.press('u');
  await expect.poll(() => doneTitles(world)).toEqual([]);
});

test('repos keep their order when a handoff arrives or is done', async ({ world, open }) => {
  const [first, second] = [world.repo('zebra'), world.repo('apple')];
  world.handoff(first, { title: 'One', written: hoursAgo(1) });
  first.git('switch', '-qc', 'other');
  world.handoff(first, { title: 'Three', written: hoursAgo(3) });
  world.handoff(second, { title: 'Two', written: hoursAgo(2) });
  const desk = await open();
  await expect(desk.row('Two')).toContainText('In sync');
  second.git('switch', '-qc', 'other');
  world.handoff(second, { title: 'Newest' });
  await expect.poll(desk.titles).toEqual(['One', 'Three', 'Newest', 'Two']);
  await desk.press('e');
  await expect.poll(desk.titles).toEqual(['Three', 'Newest', 'Two']);
  await expect(desk.page.locator('.side-repos .side-label')).toHaveText(['apple', 'zebra']);
});

test("search ranks titles first, and ignores accents and a template's words", async ({ world, open }) => {
  const [, , file] = inOrder(
    world,
    'Add a health check endpoint',
    'Réparer le café',
    'Health check',
    'Unrelated',
  );
  world.dirty('text', { title: 'Deploy', gotcha: 'The health check is flaky.' });
  world.cli('new', world.repo('plain').path, '--title', 'From the template', '--next', 'Go on');
  const desk = await open();
  await expect(desk.rows()).toHaveCount(6);
  const box = desk.page.getByRole('searchbox');

  await test.step('titles rank first', async () => {
    await box.fill('Health check');
    await expect.poll(desk.titles).toEqual(['Health check', 'Add a health check endpoint', 'Deploy']);
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(file);
  });

  await test.step('accents are ignored', async () => {
    await box.fill('reparer CAFE');
    await expect(desk.rows().locator('mark')).toHaveText(['Réparer', 'café']);
  });

  await test.step("a template's words are ignored", async () => {
    await box.fill('suggested skills');
    await expect(desk.page.getByRole('heading', { name: 'No matches' })).toBeVisible();
  });
});
