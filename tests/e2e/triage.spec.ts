import { resize } from '../../build/scenario/launch';
import { hoursAgo, inOrder, interrupted, lost, merged } from '../helpers/stories';
import { expect, test } from '../helpers/window';

const QUESTION = 'Should the nightly export quote its empty cells as well?';

function morning(world) {
  world.handoff(world.repo('calm'), { title: 'Calm', written: hoursAgo(1) });
  merged(world, 'Shipped', 2);
  world.dirty('asks', { title: 'Asks', question: QUESTION, written: hoursAgo(3) });
  interrupted(world, hoursAgo(-2.9), 4);
  lost(world, 'Lost', 5);
  world.dirty('moved', { title: 'Moved', written: hoursAgo(6) }).repo.write({ 'more.txt': '' });
  const { repo } = world.dirty('torn', { title: 'Torn', written: hoursAgo(7) });
  repo.git('commit', '-q', '--amend', '-m', 'Rewritten');
}

test("a morning's list is counted and viewed, in any size of window", async ({ world, open }) => {
  morning(world);
  const desk = await open();

  await test.step("a view's rows carry its name, and Questions shows the question", async () => {
    await expect(desk.rows().filter({ hasText: 'Checking' })).toHaveCount(0);

    await test.step("a view's rows carry its name", async () => {
      for (const name of ['Work lost', 'Interrupted', 'Needs decision', 'Drifted', 'Looks finished']) {
        await desk.view(name).click();
        await expect(desk.rows().locator('.verdict')).toHaveText([name]);
      }
    });

    await test.step('Questions shows the question', async () => {
      await desk.view('Questions').click();
      await expect(desk.row('Asks')).toContainText(QUESTION);
    });
  });

  await test.step('in the smallest window every row shows its branch and its whole fact', async () => {
    await desk.view('Open').click();
    await resize(desk.app, 720, 900);
    await desk.page.waitForFunction(() => innerWidth === 720);
    await expect(desk.page.locator('.row-fact')).toHaveText([
      '',
      'Merged into main',
      '',
      /^Resets in 2 h 5\d min$/,
      '1 line in a.txt',
      'Uncommitted work changed',
      'Amended',
    ]);
    await expect(desk.rows().locator('.row-place')).toHaveText(['main', 'feature', ...Array(5).fill('main')]);
    const cutOff = await desk.page
      .locator('.row-fact, .row .verdict *, .counts, .counts button')
      .evaluateAll((all) =>
        all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent),
      );
    expect(cutOff).toEqual([]);
  });

  await test.step('each count filters the list, and a second click shows all again', async () => {
    await resize(desk.app, 1280, 800);

    await test.step('each count filters the list', async () => {
      for (const [name, title] of [
        ['Work lost', 'Lost'],
        ['Interrupted', 'Stopped'],
        ['Questions', 'Asks'],
        ['Looks finished', 'Shipped'],
      ]) {
        await expect(desk.count(name)).toHaveText(`1 ${name}`);
        await desk.count(name).click();
        await expect.poll(desk.titles).toEqual([title]);
      }
    });

    await test.step('a second click shows all', async () => {
      await desk.count('Looks finished').click();
      await expect(desk.rows()).toHaveCount(7);
    });

    await test.step('the counts follow the chosen repo', async () => {
      await desk.view('asks').click();
      await expect(desk.count('Work lost')).toHaveText('0 Work lost');
      await expect(desk.count('Questions')).toHaveText('1 Questions');
    });
  });
});

test('the sort by urgency puts lost work first and finished work last, also after a restart', async ({
  world,
  open,
}) => {
  const byUrgency = ['Lost', 'Stopped', 'Asks', 'Torn', 'Calm', 'Moved', 'Shipped'];
  morning(world);
  let desk = await open();
  await expect.poll(desk.titles).toEqual(['Calm', 'Shipped', 'Asks', 'Stopped', 'Lost', 'Moved', 'Torn']);
  await desk.button('Sort by urgency').click();
  await expect.poll(desk.titles).toEqual(byUrgency);
  await desk.close();

  desk = await open();
  await expect.poll(desk.titles).toEqual(byUrgency);
  await expect(desk.selected()).toContainText('Lost');
  await desk.command('Sort by age');
  await expect(desk.rows().first()).toContainText('Calm');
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

test('at launch the top row is selected, though the last run did not know it', async ({ world, open }) => {
  inOrder(world, 'Known', 'Older');
  let desk = await open();
  await expect(desk.row('Older')).toContainText('In sync');
  await desk.close();
  world.handoff(world.repo('overnight'), { title: 'Overnight' });
  desk = await open();
  await expect.poll(desk.titles).toEqual(['Overnight', 'Known', 'Older']);
  await expect(desk.selected()).toContainText('Overnight');

  world.handoff(world.repo('later'), { title: 'Later', written: hoursAgo(-0.1) });
  await expect(desk.rows().first()).toContainText('Later');
  await expect(desk.selected()).toContainText('Overnight');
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
