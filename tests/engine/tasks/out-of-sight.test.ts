import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { cli } from '../../helpers/cli';
import { ask, liveDesk, loadedDesk, openRows, openTitles, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { hoursAgo } from '../../helpers/stories';
import { allRows, note, noteText, onBuoy, onLamp, shop } from '../../helpers/tasks';
import { exportTask, restore } from '../../helpers/transfer';
import { BASE, wipeTree, WORK } from '../../helpers/work';
import { FAKE_TOKEN, isPosix, sample } from '../../helpers/world';

const fileIn = (prompt) => /^Read (\S+) completely/.exec(prompt)[1];

function inItsWorktree() {
  const repo = shop().write({ '.git/info/exclude': 'HANDOFF.md\n' });
  const own = repo.worktree(world.path('trees/buoy'), 'buoy');
  own.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  return { repo, own };
}

const onBranch = (step) => async () => {
  const repo = onBuoy();
  return { file: await note(repo), go: () => step(repo) };
};

const STORIES = {
  'a switch': [
    onBranch((repo) => [repo.commit('Pause'), repo.git('switch', '-q', 'main')]),
    'not on this branch',
  ],
  'a stash': [onBranch((repo) => repo.git('stash', '-qu')), 'stash@{0}'],
  'another task': [
    onBranch((repo) => repo.write({ 'HANDOFF.md': noteText('Harbour bell', 'Hang it') })),
    'overwritten by another task',
  ],
  'a commit on a new branch and a switch back': [
    async () => {
      const repo = shop();
      const go = () => [
        repo.git('switch', '-qc', 'buoy'),
        repo.commit('Pause'),
        repo.git('switch', '-q', 'main'),
      ];
      return { file: await note(repo), go };
    },
    'not on this branch',
  ],
  'a switch that takes its folder': [
    async () => {
      const repo = onBuoy();
      const file = await note(repo, noteText(), 'docs/handoffs/buoy.md');
      return { file, go: () => [repo.commit('Pause'), repo.git('switch', '-q', 'main')] };
    },
    'not on this branch',
  ],
  'a removed worktree': [
    async () => {
      const { repo, own } = inItsWorktree();
      return { file: await note(own), go: () => repo.git('worktree', 'remove', own.path) };
    },
    'with its worktree',
  ],
};

test.each(Object.keys(STORIES))(
  'after %s a task is parked, and can be read, restored and exported',
  async (name) => {
    const [story, reason] = STORIES[name];
    const { file, go } = await story();
    const [{ task }] = await cli.list();
    go();
    const kept = (await cli.list()).find((each) => each.task === task);
    expect(kept).toMatchObject({
      title: 'Buoy lights',
      state: 'pending',
      parked: { path: file, reason: expect.stringContaining(reason) },
    });
    expect((await openRows()).find((row) => row.task === task).badge).toBe('parked');
    expect(readFileSync(fileIn(kept.prompt), 'utf8')).toBe(noteText());
    expect(await cli.check(kept.path)).toMatchObject({ task });
    expect((await exportTask(task)).contents.title).toBe('Buoy lights');

    const { back } = await restore(kept.id);
    const [now, ...others] = (await cli.list()).filter(({ title }) => title === 'Buoy lights');
    expect([now.task, now.parked, now.worktree, others]).toEqual([task, null, back.path, []]);
    expect(readFileSync(now.path, 'utf8')).toBe(noteText());
  },
);

test('it is itself again once its file is back, with its id and its marks', async () => {
  const repo = onBuoy();
  const file = await note(repo, noteText('Buoy lights', 'Wire it', '\n## Open questions\n- Red or green?\n'));
  repo.commit('Pause');
  const [{ id, task }] = await cli.list();
  repo.git('switch', '-q', 'main');
  expect((await cli.run('answer', file, '1', 'Green')).code).toBe(0);
  expect(await cli.list()).toMatchObject([
    { id, task, drift: { summary: 'buoy is not checked out, and has not moved' } },
  ]);
  repo.git('switch', '-q', 'buoy');
  expect(await cli.list('--all')).toMatchObject([
    { id, task, path: file, parked: null, answers: [{ text: 'Green' }] },
  ]);
});

test("a tool's own command gives way to a prompt for our copy", async () => {
  const repo = onBuoy();
  repo.commit('Pause', {
    '.planning/HANDOFF.json': sample('gsd.json'),
    '.planning/phases/1/.continue-here.md': sample('gsd-notes.md'),
  });
  const [before] = await cli.list();
  repo.git('switch', '-q', 'main');
  const [after] = await cli.list();
  expect(after).toMatchObject({
    task: before.task,
    title: before.title,
    nextStep: before.nextStep,
    openQuestions: before.openQuestions,
  });
  expect(readFileSync(fileIn(after.prompt), 'utf8')).toBe(sample('gsd.json'));
});

test('the start notice has one line for it, with a file that exists', async () => {
  const repo = onBuoy();
  await note(repo);
  await note(repo, noteText('Buoy lights', 'Test the lamp'));
  repo.git('stash', '-qu');
  const input = JSON.stringify({ hook_event_name: 'SessionStart', cwd: repo.path });
  const notice = (await ask('agents.start', { agent: 'claude', input, waitMs: 60_000 })).hookSpecificOutput
    .additionalContext;
  expect(notice).toMatch(/has 1 pending handoff[^]*Parked/);
  expect(readFileSync(/File: "(.*?)"/.exec(notice)[1], 'utf8')).toContain('Test the lamp');
});

test('a repo that has moved out of sight offers Locate, which finds the same task', async () => {
  const repo = onBuoy();
  await note(repo);
  const [{ task }] = await cli.list();
  mkdirSync(world.path('far/away'), { recursive: true });
  renameSync(repo.path, world.path('far/away/shop'));
  const { engine, checkedRow } = await startedEngine();
  const { id } = await checkedRow();
  expect((await engine.call('handoff.detail', { id })).drift.fix.action).toBe('locate');
  await engine.call('handoff.relocate', { id, to: { folder: world.path('far/away/shop') } });
  expect(await cli.list('--all')).toMatchObject([
    { task, state: 'pending', path: world.path('far/away/shop/HANDOFF.md') },
  ]);
});

describe('a file that is deleted', () => {
  const states = async () => (await allRows()).map(({ state }) => state);

  test.each([
    ['untracked', (repo) => repo.remove('HANDOFF.md')],
    ['in the tree', (repo) => [repo.commit('Pause'), repo.remove('HANDOFF.md')]],
    [
      'by a commit',
      (repo) => [
        repo.commit('Pause'),
        repo.git('branch', 'backup'),
        repo.remove('HANDOFF.md'),
        repo.commit('Done'),
      ],
    ],
  ])('%s on its own branch closes the task, until it is back', async (_, remove) => {
    const repo = onBuoy();
    await note(repo);
    remove(repo);
    expect([await openTitles(), await states()]).toEqual([[], ['done']]);
    await note(repo);
    expect(await states()).toEqual(['pending']);
  });

  test('by a commit closes it though its branch was left before we looked', async () => {
    const repo = onBuoy();
    await note(repo);
    repo.commit('Pause');
    repo.remove('HANDOFF.md');
    repo.commit('Done');
    repo.git('switch', '-q', 'main');
    expect(await states()).toEqual(['done']);
  });

  test('outside a repo closes it too, and Reopen holds', async () => {
    const { file } = onLamp();
    const [{ id }] = await cli.list();
    rmSync(file);
    expect(await openTitles()).toEqual([]);
    expect((await cli.run('reopen', id)).code).toBe(0);
    expect(await openRows()).toMatchObject([{ badge: 'parked' }]);
    expect(await states()).toEqual(['pending']);
  });

  test.each([
    [
      'on another branch',
      (repo) => [repo.git('switch', '-q', 'main'), repo.remove('HANDOFF.md')],
      (repo) => repo.git('switch', '-q', 'buoy'),
    ],
    ['with its stash', (repo) => repo.git('stash', '-qu'), (repo) => repo.git('stash', 'drop')],
    [
      'by a reset of its commit',
      (repo) => [repo.commit('Pause'), repo.git('reset', '-q', '--hard', 'main')],
      () => {},
    ],
  ])('%s leaves it open', async (_, first, then) => {
    const repo = onBuoy();
    await note(repo);
    for (const step of [first, then]) {
      step(repo);
      expect(await openTitles()).toEqual(['Buoy lights']);
    }
  });

  test('with its work leaves it open, and a later wipe of a closed one is still an alarm', async () => {
    for (const isAtOnce of [true, false]) {
      const repo = world.codeRepo(`shop-${isAtOnce}`, { 'a.txt': BASE }).write({ 'a.txt': BASE + WORK });
      rmSync(await note(repo));
      if (!isAtOnce) await openRows();
      wipeTree(repo);
      expect(await cli.list('--repo', repo.path)).toMatchObject([
        { hasLostWork: true, format: isAtOnce ? 'markdown' : 'worktree' },
      ]);
    }
  });

  test('leaves Done after 30 days, with its text', async () => {
    const file = await note(onBuoy());
    rmSync(file);
    await openRows();
    const [{ path }] = await cli.list('--all');
    vi.useFakeTimers({ toFake: ['Date'], now: hoursAgo(-31 * 24), shouldAdvanceTime: true });
    try {
      await openRows();
      expect([await states(), existsSync(path)]).toEqual([[], false]);
    } finally {
      vi.useRealTimers();
    }
  });
});

test('a file that was only named to a command is not listed once it has gone', async () => {
  const repo = onBuoy(world.repo());
  await note(repo);
  repo.git('stash', '-qu');
  expect(await allRows()).toEqual([]);
  expect(await cli.titles('--repo', repo.path)).toEqual(['Buoy lights']);
});

describe('its text', () => {
  async function stashed(text) {
    const repo = onBuoy();
    await note(repo, text);
    repo.git('stash', '-qu');
    return (await cli.list())[0];
  }

  test.runIf(isPosix)('is exact, and for its owner alone', async () => {
    const text = noteText('Buoy lights', 'Wire it', `\ntoken: ${FAKE_TOKEN}\n`).replaceAll('\n', '\r\n');
    const kept = await stashed(text);
    expect(JSON.stringify(kept)).not.toContain(FAKE_TOKEN);
    expect(readFileSync(kept.path, 'utf8')).toBe(text);
    for (const path of [kept.path, join(world.data, 'checkpoints.db')])
      expect(statSync(path).mode & 0o077).toBe(0);
  });

  test('is not kept while snapshots are off, and the task says so', async () => {
    world.turnSnapshotsOff();
    expect(await stashed(noteText())).toMatchObject({
      title: 'Buoy lights',
      prompt: null,
      problems: [{ code: 'no-copy' }],
    });
    expect((await loadedDesk()).desk.store.db.rows('SELECT 1 FROM texts')).toEqual([]);
  });

  test('goes when the user deletes all snapshots', async () => {
    const { path } = await stashed(noteText());
    const { engine } = await startedEngine();
    await engine.call('settings.clearSnapshots', undefined);
    await engine.call('desk.refresh', undefined);
    expect([existsSync(path), (await cli.list())[0].prompt]).toEqual([false, null]);
  });
});

test('the window follows it through a switch, a stash and its deletion', async () => {
  const repo = onBuoy();
  await note(repo);
  const { rows } = await liveDesk();
  const [{ task }] = await cli.list();
  for (const [step, expected] of [
    [() => repo.git('stash', '-qu'), { badge: 'parked', fact: 'Stashed' }],
    [() => [repo.git('stash', 'pop'), repo.commit('Pause')], { badge: 'in-sync' }],
    [() => repo.git('switch', '-q', 'main'), { badge: 'parked', branch: 'buoy' }],
    [() => repo.git('switch', '-q', 'buoy'), { badge: 'in-sync' }],
    [() => repo.remove('HANDOFF.md'), { state: 'done' }],
  ]) {
    step();
    await expect.poll(rows, { message: `${step}` }).toMatchObject([{ task, ...expected }]);
  }
});
