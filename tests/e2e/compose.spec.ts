import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { hoursAgo } from '../helpers/stories';
import { expect, test, type Window } from '../helpers/window';
import { FAKE_TOKEN } from '../helpers/world';

const field = (desk: Window, label: string) => desk.dialog().getByLabel(label, { exact: true });
const shownRepo = (desk: Window) => field(desk, 'Repo').locator('option:checked');

async function fill(desk: Window, fields: Record<string, string> = {}) {
  for (const [label, text] of Object.entries({ Title: 'By hand', 'Next step': 'Carry on', ...fields }))
    await field(desk, label).fill(text);
}

test('New handoff leads from an empty list to a listed handoff', async ({ world, open }) => {
  world.codeRepo().write({ 'a.txt': 'two\n' });
  const desk = await open();
  const desktop = await desk.recordDesktop();

  await test.step('the repo is filled in', async () => {
    await desk.button('Write one yourself').click();
    await expect(desk.dialog()).toContainText(/main at \w{7} · no upstream · 1 uncommitted file/);
  });

  await test.step('a secret is objected to', async () => {
    await desk.page.getByLabel('Title').fill('By hand');
    await desk.page.getByLabel('Next step').fill('Carry on');
    await desk.page.getByLabel('Gates').fill(`deploy --key ${FAKE_TOKEN}`);
    await desk.button('Write handoff').click();
    await expect(desk.dialog().getByRole('alert')).toContainText('a secret in the gates');
  });

  await test.step('the form is kept, and the result is listed', async () => {
    await desk.page.getByLabel('Gates').fill('npm test\nnpm run lint');
    await desk.button('Write handoff').click();
    await expect(desk.selected()).toContainText(/By hand.*In sync/);
    expect(world.list()).toMatchObject([{ problems: [], gates: [{ status: 'due' }, { status: 'due' }] }]);
  });

  await test.step('the next form is blank, and Enter in a field writes nothing', async () => {
    await desk.press('n');
    await expect(field(desk, 'Title')).toHaveValue('');
    await fill(desk, { Title: 'Paint', 'Next step': 'Buy yellow' });
    for (const label of ['Title', 'Next step']) await field(desk, label).press('Enter');
    await field(desk, 'Title').fill('Paint buoys');
  });

  await test.step('Ctrl+Enter writes it, also while a button has the focus', async () => {
    await desk.button('Discard').focus();
    await desk.press('ControlOrMeta+Enter');
    await expect(desk.status()).toContainText('Handoff written');
    expect(world.titles('--all')).toEqual(['By hand', 'Paint buoys']);
  });

  await test.step('a secret that is written anyway is masked, and the user is told', async () => {
    await desk.press('n');
    await fill(desk, { Title: 'Deploy', 'Next step': `Use ${FAKE_TOKEN} in const token = getToken(user)` });
    await desk.button('Write handoff').click();
    await expect(desk.dialog().getByRole('alert')).toContainText('or it will be masked');
    await desk.button('Write anyway').click();
    await expect(desk.page.getByText('Masked 1 secret: a GitHub token.').first()).toBeVisible();
    await expect(desk.selected()).toContainText(/Deploy.*In sync/);
    expect(world.list().filter(({ title }) => title === 'Deploy')).toMatchObject([
      { nextStep: 'Use <masked> in const token = getToken(user)', problems: [] },
    ]);
  });

  await test.step("the user's own handoffs are no news", async () => {
    world.dirty('other', { title: 'By an agent' });
    await expect.poll(desktop.notifications).toEqual(['New handoff: By an agent']);
  });

  await test.step('one that is written but not listed says why', async () => {
    await desk.settings('Sources');
    await desk.page.getByRole('switch', { name: 'mstack' }).uncheck();
    await desk.press('Escape');
    await expect(desk.rows()).toHaveCount(0);
    await desk.press('n');
    await field(desk, 'Repo').selectOption({ label: '~/code/shop' });
    await fill(desk, { Title: 'Unlisted' });
    await desk.button('Write handoff').click();
    await expect(desk.status()).toContainText('is not listed: the source mstack is off');
  });
});

test('a draft survives Esc, the palette and a restart, and only Discard drops it', async ({
  world,
  open,
}) => {
  world.codeRepo('api');
  world.codeRepo('shop');
  let desk = await open();
  await desk.press('n');
  await field(desk, 'Repo').selectOption({ label: '~/code/shop' });
  await fill(desk, { Gotchas: 'One\nTwo' });

  await test.step('it survives Esc', async () => {
    await desk.press('Escape');
    await desk.command('New handoff');
    await expect(field(desk, 'Title')).toHaveValue('By hand');
  });

  await test.step('it survives the palette and a restart', async () => {
    await desk.menu('palette');
    await desk.dialog().getByRole('option', { name: 'New handoff' }).click();
    await field(desk, 'Goal').pressSequentially('To the last key');
    await desk.close();

    desk = await open();
    await desk.press('n');
    await expect(field(desk, 'Goal')).toHaveValue('To the last key');
    await expect(field(desk, 'Gotchas')).toHaveValue('One\nTwo');
    await expect(shownRepo(desk)).toHaveText('~/code/shop');
  });

  await test.step('Discard drops it, and Undo brings it back', async () => {
    await desk.button('Discard').click();
    await desk.press('n');
    await expect(field(desk, 'Title')).toHaveValue('');
    await desk.press('Escape', 'u');
    await expect(field(desk, 'Title')).toHaveValue('By hand');
  });
});

test("the repo is the selected handoff's worktree, whatever arrives meanwhile, or one that is added", async ({
  world,
  open,
}) => {
  const worktree = world.codeRepo('shop').worktree(world.path('home', 'feature'), 'feature');
  world.handoff(worktree, { written: hoursAgo(1) });
  const desk = await open();
  await expect(desk.row()).toContainText('In sync');
  await desk.press('n');
  await expect(shownRepo(desk)).toHaveText('~/feature');
  await fill(desk);
  world.cli('done', world.list()[0].id);
  world.handoff(world.codeRepo('another'), { title: 'Meanwhile' });
  await expect(desk.page.locator('.row')).toHaveText([/Meanwhile/]);
  await desk.button('Write handoff').click();
  await expect(desk.selected()).toContainText('By hand');
  expect(world.list().find(({ title }) => title === 'By hand').worktree).toBe(worktree.path);

  const added = world.repo('added');
  added.git('config', 'filter.x.clean', 'cat');
  await desk.button('New handoff').click();
  await fill(desk);

  await test.step('the repo follows Add…', async () => {
    await desk.pick(added.path);
    await desk.button('Add…').click();
    await expect(shownRepo(desk)).toHaveText(added.path);
  });

  await test.step('it is trusted, and gets its handoff', async () => {
    await expect(desk.dialog()).toContainText('filter.x.clean=cat');
    await desk.button('Trust this repo').click();
    await expect(desk.dialog()).toContainText('no upstream');
    await desk.button('Write handoff').click();
    await expect(desk.selected()).toContainText(/By hand, in added.*In sync/);
  });
});

test("the file holds what was typed, once the user has heard the checker's objections", async ({
  world,
  open,
}) => {
  const typed = {
    Title: 'Fix the <title> tag',
    'Next step': `Go on${' and on'.repeat(300)}`,
    Goal: 'Keep this:\n```js\nconst user = getUser()\n\n# not a heading\n```',
    Gates: 'grep "a  b" file',
    Gotchas: 'It prints:\n```\n  two  spaces\n```',
  };
  world.codeRepo().git('switch', '-qc', 'fix/sk-rework-the-skeleton-loader-states');
  const desk = await open();
  await desk.button('Write one yourself').click();
  await fill(desk, typed);

  await test.step('the objections come first, even on a double click', async () => {
    await desk.button('Write handoff').dblclick({ delay: 150 });
    await expect(desk.dialog().getByRole('alert').locator('p')).toContainText([
      '<title> in the title',
      "in the branch's name",
    ]);
    expect(existsSync(world.mstack)).toBe(false);
  });

  await test.step('Write anyway writes what was typed', async () => {
    await desk.button('Write anyway').click();
    await expect(desk.selected()).toContainText(
      /Fix the <title> tag.*fix\/sk-rework-the-skeleton-loader-states.*In sync/,
    );
    const text = readFileSync(world.list()[0].path, 'utf8');
    for (const each of Object.values(typed)) expect(text).toContain(each);
  });

  await test.step('the handoff can be resumed', async () => {
    await desk.press('Enter');
    await expect.poll(desk.clipboard).toContain(world.list()[0].path);
  });
});

test('the form says which task it would supersede, and can keep both', async ({ world, open }) => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'export');
  const older = world.handoff(repo, { title: 'Fix the export', written: hoursAgo(2) });
  let desk = await open();
  await desk.press('p', 'n');

  await test.step('another topic supersedes nothing', async () => {
    await fill(desk, { Title: 'Fix the export header' });
    await expect(desk.dialog()).toContainText('This supersedes “Fix the export”');
    await fill(desk, { Title: 'Paint buoys yellow' });
    await expect(desk.dialog()).not.toContainText('supersedes');
  });

  await test.step('a write straight after typing waits until that was said', async () => {
    await desk.withSlowEngine(async () => {
      await fill(desk, { Title: 'Fix the export footer' });
      await desk.press('ControlOrMeta+Enter');
    });
    await expect(desk.dialog()).toContainText('This supersedes “Fix the export”');
    await expect(desk.button('Write handoff')).toBeEnabled();
    expect(world.list('--all')).toHaveLength(1);
  });

  await test.step('the tick outlasts a restart, and both stay, the older with its pin, also once it is edited', async () => {
    await desk.page.getByRole('checkbox', { name: 'Keep both' }).check();
    await desk.close();
    desk = await open();
    await desk.press('n');
    await expect(desk.page.getByRole('checkbox', { name: 'Keep both' })).toBeChecked();
    await desk.button('Write handoff').click();
    const both = ['[Pinned]', 'Fix the export', '[shop]', 'Fix the export footer'];
    await expect.poll(desk.outline).toEqual(both);
    appendFileSync(older, '- One more thing.\n');
    await desk.refresh();
    expect(await desk.outline()).toEqual(both);
    expect(world.titles()).toEqual(['Fix the export', 'Fix the export footer']);
  });
});
