import { inOrder, lost } from '../helpers/stories';
import { expect, isLinux, test } from '../helpers/window';

const stateOf = (world, title) => world.list('--all').find((each) => each.title === title)?.state;

test('each kind of change is undone in order, and none reaches past another', async ({ world, open }) => {
  inOrder(world, 'Alpha');
  const { file } = world.dirty('asks', { title: 'Asks', question: 'quote empty cells?' });
  const added = world.repo('added', { 'HANDOFF.md': '# Wire the lamp\n\nNext step: go on' });
  const desk = await open();
  const answer = desk.page.getByLabel('Your answer');
  const note = desk.page.getByLabel('Note for the next agent');
  const inSettings = async (page, act) => {
    await desk.settings(page);
    await act();
    await desk.press('Escape');
  };
  const changes = {
    'marking “Alpha” done': [
      async () => {
        await desk.row('Alpha').click();
        await desk.press('e');
        await expect(desk.selected()).toContainText('Asks');
      },
      () => stateOf(world, 'Alpha'),
    ],
    'saving your answer': [
      () => answer.fill('No').then(() => desk.press('Enter')),
      () => world.check(file).answers,
    ],
    'saving your note': [
      () => note.fill('Mind it').then(() => desk.press('Enter')),
      () => world.check(file).note,
    ],
    'adding ': [() => desk.drop(added.path), () => stateOf(world, 'Wire the lamp')],
    'switching Markdown off': [
      () => inSettings('Sources', () => desk.page.getByRole('switch', { name: 'Markdown' }).uncheck()),
      () => stateOf(world, 'Wire the lamp'),
    ],
    'changing “Appearance”': [
      () => inSettings('General', () => desk.page.getByLabel('Appearance').selectOption('Dark')),
      () => desk.app.evaluate(({ nativeTheme }) => nativeTheme.themeSource),
    ],
  };

  const before = {};
  for (const [what, [change, read]] of Object.entries(changes))
    await test.step(`${what} changes something`, async () => {
      before[what] = await read();
      await change();
      await expect.poll(read).not.toEqual(before[what]);
    });

  for (const [what, [, read]] of Object.entries(changes).reverse())
    await test.step(`${what} is undone`, async () => {
      await desk.press('u');
      await expect(desk.status()).toContainText(`Undid ${what}`);
      await expect.poll(read).toEqual(before[what]);
    });
});

test('Undo reaches past no change that is still under way', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Beta');
  lost(world);
  const desk = await open();
  await expect(desk.selected()).toContainText('Work lost');
  await desk.press('j', 'e');
  await expect(desk.selected()).toContainText('Beta');
  await desk.press('Home');
  await desk.pick(world.path('rescued'));
  /** The engine hears of the change only after the Undo key. */
  const undoDuring = (begin, said?) =>
    desk.withSlowEngine(async () => {
      await begin();
      if (await desk.dialog().isVisible()) await desk.press('Escape');
      await desk.press('u');
      if (said) await expect(desk.status()).toContainText(`There is no undo for ${said}. Undo again`);
    });

  await test.step('a rescue', async () => {
    await expect(desk.verdict()).toContainText('Work lost');
    await undoDuring(() => desk.command('Rescue files…'), 'a rescue');
    await expect(desk.status()).toContainText('Rescued 2 files');
  });

  await test.step('a new worktree', async () => {
    await desk.command('Restore in a new worktree…');
    await expect(desk.button('Create')).toBeEnabled();
    await undoDuring(() => desk.button('Create').click(), 'making a worktree');
    await expect(desk.status()).toContainText('lost-main-restored');
  });

  await test.step('deleting the checkpoints', async () => {
    await desk.settings('Checkpoints');
    await desk.button('Clear…').click();
    await undoDuring(() => desk.button('Delete them').click(), 'deleting the checkpoints');
  });

  await test.step('a change that comes to nothing', async () => {
    await undoDuring(() => desk.drop(world.path('missing.md')));
    await expect(desk.status()).toContainText('does not exist');
  });

  await test.step('a key that waits for a search', async () => {
    await undoDuring(() => desk.press('/', ...'beta', 'Escape', 'p'));
    await expect(desk.status()).toContainText('Undid pinning “Beta”');
  });

  await test.step('a dialog that is cancelled leaves nothing to undo', async () => {
    await desk.app.evaluate(({ dialog }) => (dialog.showOpenDialog = async () => ({ canceled: true })));
    await desk.command('Add a repo or folder…');
    expect(stateOf(world, 'Alpha')).toBe('done');
    await desk.command('Undo marking “Alpha” done');
    await expect(desk.selected()).toContainText('Alpha');
  });
});

test('a refused Undo keeps the discarded draft', async ({ world, open }) => {
  inOrder(world, 'Alpha');
  const desk = await open();
  const title = desk.dialog().getByLabel('Title');
  const type = async (text) => {
    await desk.press('n');
    await title.fill(text);
  };
  await type('First');
  await desk.button('Discard').click();
  await type('Second');
  await desk.press('Escape', 'u');
  await expect(desk.status()).toContainText('A newer draft is in the way');

  await test.step('it works once the form is empty', async () => {
    await type('');
    await desk.press('Escape', 'u');
    await expect(title).toHaveValue('First');
  });

  await test.step('the empty form offers each discarded draft', async () => {
    await desk.button('Discard').click();
    await type('Third');
    await desk.button('Discard').click();
    await desk.press('n');
    await desk.button('First').click();
    await expect(title).toHaveValue('First');
  });
});

test('a handoff is undone even while it is written, and is the draft again', async ({ world, open }) => {
  test.skip(!isLinux, "Elsewhere the trash is not under the test's home.");
  world.handoff(world.repo(), { title: 'Fix the export' });
  const desk = await open();
  await desk.press('n');
  await desk.dialog().getByLabel('Title').fill('Fix the export again');
  await desk.dialog().getByLabel('Next step').fill('Go on');
  await expect(desk.dialog()).toContainText('This supersedes');
  await desk.withSlowEngine(() => desk.press('ControlOrMeta+Enter', 'Escape', 'u'));
  await expect(desk.status()).toContainText('Undid writing “Fix the export again”');
  await expect.poll(desk.titles).toEqual(['Fix the export']);
  await desk.press('n');
  await expect(desk.dialog().getByLabel('Title')).toHaveValue('Fix the export again');
});
