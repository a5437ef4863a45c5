import { existsSync, readFileSync, rmSync } from 'node:fs';
import { resize } from '../../build/scenario/launch';
import { installAgents } from '../helpers/stand-ins';
import { dormant, hoursAgo, inOrder, lost, merged } from '../helpers/stories';
import { expect, isLinux, test } from '../helpers/window';

const doneTitles = (world) =>
  world.list('--all').flatMap(({ state, title }) => (state === 'done' ? title : []));

async function threeOpen(world, open) {
  const files = inOrder(world, 'Alpha', 'Beta', 'Gamma');
  const desk = await open();
  await expect(desk.rows().filter({ hasText: 'In sync' })).toHaveCount(3);
  return { desk, files };
}

for (const keys of [['Enter'], ['j', 'Enter']]) {
  test(`${keys.join(', ')} after a click on Mark done copies, and marks no other done`, async ({
    world,
    open,
  }) => {
    const { desk, files } = await threeOpen(world, open);
    await desk.button('Mark done').click();
    await expect(desk.selected()).toContainText('Beta');
    await desk.press(...keys);
    await expect.poll(desk.clipboard).toContain(files[keys.length]);
    expect(doneTitles(world)).toEqual(['Alpha']);
  });
}

test('keys straight after typing wait for that search', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  await desk.press('/');

  await test.step('Enter waits', async () => {
    await desk.withSlowEngine(() => desk.press(...'gamma', 'Enter'));
    await expect.poll(desk.clipboard).toContain(files[2]);
  });

  await test.step('an arrow key waits', async () => {
    await desk.withSlowEngine(async () => {
      await desk.page.getByRole('searchbox').fill('repo-');
      await desk.press('ArrowDown', 'Enter');
    });
    await expect.poll(desk.clipboard).toContain(files[1]);
    expect(world.check(files[0]).state).toBe('pending');
  });
});

test('keys and clicks that change nothing keep to their target', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);

  await test.step('Esc from "No matches" returns to the list', async () => {
    await desk.page.getByRole('searchbox').fill('nothing like it');
    await expect(desk.page.getByRole('heading', { name: 'No matches' })).toBeVisible();
    await desk.press('Escape', 'j');
    await expect(desk.page.getByRole('grid')).toBeFocused();
    await expect(desk.page.getByRole('searchbox')).toHaveValue('');
    await expect(desk.selected()).toContainText('Beta');
  });

  await test.step("Enter copies the selected handoff after Tab has put the focus on another row's button", async () => {
    await desk.press('Home');
    await desk.page.getByRole('grid').focus();
    await desk.press('Tab');
    await expect(desk.button('Copy prompt: Alpha')).toBeFocused();
    await desk.press('ArrowDown', 'ArrowDown', 'Enter');
    await expect.poll(desk.clipboard).toContain(files[2]);
  });

  await test.step('a double click leaves open the dialog that it opened', async () => {
    await desk.view('Settings').dblclick({ delay: 60 });
    await expect(desk.dialog()).toContainText('Sources');
  });
});

test('what a search found stays selected after Esc, wherever it belongs', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Asleep', 'Gamma');
  merged(world, 'Shipped');
  const repo = world.repo();
  dormant(world, repo, 'Forgotten');
  world.handoff(repo, { title: 'Twice', gotcha: 'Zeppelin', written: hoursAgo(9) });
  world.handoff(repo, { title: 'Twice more', written: hoursAgo(8) });
  const desk = await open();
  await desk.row('Asleep').click();
  await desk.press('s', 'Enter');
  await expect(desk.row('Asleep')).toHaveCount(0);
  const search = async (query) => {
    await desk.press('/');
    await desk.page.keyboard.type(query);
  };

  const done = [];
  for (const [kind, query, title] of [
    ['snoozed', 'asleep', 'Asleep'],
    ['untouched', 'forgotten', 'Forgotten'],
    ['finished', 'shipped', 'Shipped'],
    ['superseded', 'zeppelin', 'Twice'],
  ])
    await test.step(`one that is ${kind}`, async () => {
      await search(query);
      await desk.press('Escape', 'e');
      done.push(title);
      await expect(desk.status()).toContainText(`Marked “${title}” done`);
      expect(doneTitles(world).sort()).toEqual(done.sort());
    });

  await test.step('so does what a filter found', async () => {
    merged(world, 'Landed');
    await desk.button('Filters').click();
    const verdict = desk.page.getByRole('combobox', { name: 'Verdict' });
    await verdict.selectOption({ label: 'Finished' });
    await expect(desk.selected()).toContainText('Landed');
    await verdict.selectOption('');
    await expect(desk.row('Gamma')).toBeVisible();
    await expect(desk.selected()).toContainText('Landed');
  });

  await test.step('a search that finds nothing leaves the selection where it was', async () => {
    await desk.row('Gamma').click();
    await search('alphazzz');
    await expect(desk.page.getByRole('heading', { name: 'No matches' })).toBeVisible();
    await desk.press('Escape');
    await expect(desk.selected()).toContainText('Gamma');
  });

  await test.step('/ selects the old query', async () => {
    await search('gamma');
    await desk.page.getByRole('grid').focus();
    await search('alpha');
    await expect(desk.page.getByRole('searchbox')).toHaveValue('alpha');
  });

  await test.step('after Search everything, each view lists only its own', async () => {
    await desk.page.getByRole('searchbox').fill('repo-');
    await desk.button('Search everything').click();
    await expect.poll(desk.titles).toEqual(['Alpha', 'Asleep', 'Gamma']);
    await desk.view('Done').click();
    await expect.poll(async () => (await desk.titles()).sort()).toEqual(done);
  });
});

test('when the selected task leaves by itself, the next key acts on no other', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  await desk.press('j');
  world.cli('done', files[1]);
  await expect(desk.detail()).toContainText('No task selected');
  await desk.press('e', 'Escape', 'e', 'j');
  await expect(desk.selected()).toContainText('Gamma');
  expect(doneTitles(world)).toEqual(['Beta']);
});

test('a task that is marked done in a search does not come back with Esc', async ({ world, open }) => {
  const { desk } = await threeOpen(world, open);
  await desk.page.getByRole('searchbox').fill('alpha');
  await expect.poll(desk.titles).toEqual(['Alpha']);
  await desk.button('Mark done').click();
  await expect(desk.rows()).toHaveCount(0);
  await desk.press('Escape');
  await expect.poll(desk.titles).toEqual(['Beta', 'Gamma']);
});

test('a key straight after Undo acts on the task that came back', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  await desk.press('e');
  await expect(desk.selected()).toContainText('Beta');
  await desk.withSlowEngine(() => desk.press('u', 'Enter'));
  await expect(desk.button('Copy prompt: Alpha')).toHaveText('Copied');
  expect(await desk.clipboard()).toContain(files[0]);
});

test('what is typed into a note is never taken for shortcuts', async ({ world, open }) => {
  const repo = world.repo();
  world.handoff(repo, { title: 'Alpha task', written: hoursAgo(0.5) });
  inOrder(world, 'Beta', 'Gamma');
  const desk = await open();
  const note = desk.page.getByLabel('Note for the next agent');
  await expect(desk.verdict()).toContainText('In sync');
  await desk.press('a');
  await desk.page.keyboard.type('please ');

  const newer = world.handoff(repo, { title: 'Alpha task', next: 'do the rest.' });
  await test.step('the box stays when the task gets a newer handoff', async () => {
    await expect(desk.detail()).toContainText('Do the rest.');
    await desk.page.keyboard.type('keep the');
    await expect(note).toHaveValue('please keep the');
  });

  await test.step('the keys rest when the task is closed', async () => {
    world.cli('done', newer);
    await expect(desk.detail()).toContainText('No task selected');
    await desk.page.keyboard.type(' keys here');
    await expect(desk.status()).toContainText('The box that you were typing in has gone');
    await desk.press('Escape', 'j');
    await expect(desk.selected()).toContainText('Beta');
    expect(doneTitles(world)).toEqual(['Alpha task']);
    expect(world.check(newer).note).toBe('please keep the');
  });
});

test('in the palette, the name of a task goes to it and changes nothing', async ({ world, open }) => {
  inOrder(world, 'Alpha', 'Go shopping', 'Pin the versions');
  const desk = await open();
  const enter = async (text) => {
    await desk.press('ControlOrMeta+k');
    await desk.page.keyboard.type(text);
    await expect(desk.dialog().getByRole('option', { selected: true })).toBeInViewport();
    await desk.press('Enter');
  };
  await desk.press('e');
  await expect(desk.status()).toContainText('Marked “Alpha” done');
  await enter('Alpha');
  await expect(desk.selected()).toContainText(/Alpha.*Done/);
  await enter('pin');
  await expect(desk.selected()).toContainText('Pin the versions');
  await enter('done');
  await expect(desk.view('Done')).toHaveAttribute('aria-current', 'true');
  expect(world.list('--all').map(({ state, isPinned }) => [state, isPinned])).toEqual([
    ['done', false],
    ['pending', false],
    ['pending', false],
  ]);
});

test('a menu does nothing once the handoff that it was opened for has gone', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  const desktop = await desk.recordDesktop();
  await desk.row('Alpha').click({ button: 'right' });
  await expect.poll(desktop.popup).toContain('Mark done');
  rmSync(files[0]);
  await expect(desk.row('Alpha')).toHaveCount(0);
  await desktop.choose('popup', 'Mark done');
  await expect(desk.status()).toContainText('Nothing was done');
  expect(world.titles()).toEqual(['Beta', 'Gamma']);
});

test('a slow double click marks one handoff done', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  await desk.button('Mark done').click();
  await expect(desk.selected()).toContainText('Beta');
  await desk.page.mouse.down({ clickCount: 2 });
  await desk.page.mouse.up({ clickCount: 2 });
  await desk.press('Enter');
  await expect.poll(desk.clipboard).toContain(files[1]);
  expect(doneTitles(world)).toEqual(['Alpha']);
});

test('a key held down marks one handoff done', async ({ world, open }) => {
  const { desk, files } = await threeOpen(world, open);
  await desk.page.keyboard.down('e');
  await expect(desk.selected()).toContainText('Beta');
  await desk.page.keyboard.down('e');
  await desk.page.keyboard.up('e');
  await desk.press('Enter');
  await expect.poll(desk.clipboard).toContain(files[1]);
  expect(doneTitles(world)).toEqual(['Alpha']);
});

test('a double click, or a key pressed twice, starts one agent', async ({ world, open }) => {
  test.skip(!isLinux, 'The terminal is a shell script.');
  world.dirty();
  const { env, started } = installAgents(world, 'codex');
  const starts = world.write('starts', '');
  const terminal = world.script('terminal', `echo started >> '${starts}'; exec xterm "$@"`);
  const desk = await open({ env: { ...env, TERMINAL: terminal } });
  const ways = {
    'a double click in the dialog': async () => {
      await desk.press('o');
      await desk.button('Open in Codex').dblclick();
    },
    'a slow double click': async () => {
      await desk.command('Open in another agent…');
      await desk.button('Open in Codex').dblclick({ delay: 200 });
    },
    'a key pressed twice': () => desk.withSlowEngine(() => desk.press('o', 'o')),
  };
  for (const [index, [way, asking]] of Object.entries(ways).entries())
    await test.step(`${way} starts one`, async () => {
      await asking();
      await started();
      await expect(desk.status()).toContainText('Opened in your terminal');
      await desk.refresh();
      expect(readFileSync(starts, 'utf8')).toBe('started\n'.repeat(index + 1));
    });
});

test('Undo names what it undid, and after Move to Trash brings back that file', async ({ world, open }) => {
  test.skip(!isLinux, "Elsewhere the trash is not under the test's home.");
  const { desk, files } = await threeOpen(world, open);
  const text = readFileSync(files[1]);

  await test.step('one handoff is marked done, and one moved to the Trash', async () => {
    await desk.press('e');
    await expect(desk.selected()).toContainText('Beta');
    await desk.press('Delete');
    await desk.button('Move to Trash').click();
    await expect.poll(desk.titles).toEqual(['Gamma']);
    expect(existsSync(files[1])).toBe(false);
  });

  await test.step('Undo brings the file back', async () => {
    await desk.press('u');
    await expect(desk.status()).toContainText('Undid moving “Beta” to the Trash');
    await expect.poll(desk.titles).toEqual(['Beta', 'Gamma']);
    expect(readFileSync(files[1])).toEqual(text);
  });

  await test.step('the next Undo reopens the other', async () => {
    await desk.command('Undo marking “Alpha” done');
    await expect(desk.status()).toContainText('Undid marking “Alpha” done');
    await expect(desk.selected()).toContainText('Alpha');
  });
});

test('Move to Trash warns of lost work until that is rescued', async ({ world, open }) => {
  lost(world);
  const desk = await open();
  await expect(desk.verdict()).toContainText('Work lost');
  await desk.press('Delete');
  await expect(desk.dialog()).toContainText('Its lost work has not been rescued: 1 line in a.txt');
  await desk.pick(world.path('rescued'));
  await desk.button('Rescue first…').click();
  await expect(desk.verdict()).toContainText('You have rescued it');
  await desk.press('Delete');
  await expect(desk.button('Move to Trash')).toBeVisible();
  await expect(desk.dialog()).not.toContainText('rescue');
});

test('an error covers no button, and leaves when its cause does', async ({ world, open }) => {
  const { desk } = await threeOpen(world, open);
  await resize(desk.app, 720, 480);
  const error = desk.page.locator('.toast.error');
  const liesBelow = async (selector) => {
    const [above, bar] = [await desk.page.locator(selector).boundingBox(), await desk.status().boundingBox()];
    expect(bar!.y).toBeGreaterThanOrEqual(above!.y + above!.height - 0.5);
  };

  await test.step('in the main window', async () => {
    await desk.drop(world.path('late.md'));
    await expect(error).toContainText('does not exist');
    await liesBelow('.panes');
    await desk.drop(world.write('late.md', '# Late\n\nNext step: go on'));
    await expect(error).toHaveCount(0);
  });

  await test.step('in a dialog', async () => {
    await desk.settings('Places');
    for (const leave of [() => desk.page.keyboard.type('x'), () => desk.press('Escape')]) {
      await desk.page.getByLabel('Path to add').fill('~/nowhere');
      await desk.press('Enter');
      await expect(error).toContainText('does not exist');
      await liesBelow('.dialog-body');
      await leave();
      await expect(error).toHaveCount(0);
    }
  });
});
