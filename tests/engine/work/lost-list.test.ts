import { readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hoursAgo } from '../../../build/demo/stage';
import { cli } from '../../helpers/cli';
import { ask, liveDesk, openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';

const lostTitles = async () => (await openRows()).filter(({ isLost }) => isLost).map(({ title }) => title);

/** An older handoff whose edit to a.txt was wiped, under a newer one. */
async function buried() {
  const repo = world.repo().write({ 'a.txt': 'one\ntwo\n', 'd/n.txt': 'new\n' });
  repo.git('switch', '-qc', 'feature');
  const file = world.handoff(repo, { title: 'Older', written: hoursAgo(2) });
  await report(file);
  repo.git('reset', '-q', '--hard');
  world.handoff(repo, { title: 'Newer' });
  return { repo, file };
}

test("a loss under an earlier revision is on the task's one row", async () => {
  await buried();
  expect(await cli.list()).toMatchObject([{ title: 'Newer', hasLostWork: true }]);
  expect((await cli.run('list')).out).toMatch(/Newer\n +✕ WORK LOST · 1 line in a\.txt/);
});

test.each(['files', 'patch'])('a rescue as %s takes it off the list, and its fate stays true', async (as) => {
  const { file } = await buried();
  await ask('handoff.rescueTo', { target: file, as, path: world.path('out') });
  expect(await cli.list()).toMatchObject([
    { title: 'Newer', hasLostWork: false, removals: [{ settled: 'rescued' }] },
  ]);
  expect((await report(file)).work.fate).toBe('lost');
});

test('a rescue from before the loss does not hide it', async () => {
  const { repo, file } = world.dirty();
  await report(file);
  await ask('handoff.rescueTo', { target: file, as: 'files', path: world.path('out') });
  repo.git('reset', '-q', '--hard');
  expect(await lostTitles()).toEqual(['Fix the export']);
});

describe('dismiss', () => {
  async function dismissed() {
    const { file } = await buried();
    expect((await cli.run('dismiss', file)).code).toBe(0);
    return file;
  }

  test('takes it off the list, until it is undone', async () => {
    const file = await dismissed();
    expect(await lostTitles()).toEqual([]);
    expect((await cli.run('dismiss', file, '--undo')).code).toBe(0);
    expect(await lostTitles()).toEqual(['Newer']);
  });

  test('tells the agent that it was meant', async () => {
    const { repo, file } = world.dirty();
    await report(file);
    repo.git('reset', '-q', '--hard');
    await cli.run('dismiss', file);
    expect((await report(file)).prompt).toMatch(
      /"a\.txt" was discarded on purpose\), so every gate is due again\.$/,
    );
  });

  test('does not cover a file that is lost later', async () => {
    const { repo, file } = await buried();
    await ask('handoff.dismissLoss', { target: file, isDismissed: true });
    repo.git('clean', '-qfd');
    expect(await lostTitles()).toEqual(['Newer']);
  });

  test('says so where nothing is lost', async () => {
    expect(await cli.run('dismiss', world.dirty().file)).toMatchObject({
      code: 1,
      err: expect.stringContaining('no lost work'),
    });
  });
});

test('the window shows a loss under a newer handoff that is done, and follows a dismissal from outside', async () => {
  const { repo, file } = world.dirty('shop', { title: 'Older', written: hoursAgo(2) });
  await report(file);
  world.handoff(repo, { title: 'Newer' });
  const { desk, row } = await liveDesk();
  await expect.poll(() => row('Newer')?.badge).toBe('in-sync');
  await desk.mark([row('Newer')!.id], { doneAt: 'now' });
  repo.git('reset', '-q', '--hard');
  await expect.poll(() => row('Older')?.isLost).toBe(true);
  await ask('handoff.dismissLoss', { target: file, isDismissed: true });
  await expect.poll(() => row('Older')?.isLost).toBe(false);
});

describe('a handoff that goes the way of its work', () => {
  async function plain(name = 'HANDOFF.md') {
    const repo = world.codeRepo().write({ 'a.txt': 'one\ntwo\n', [name]: '# Buoy lights\n' });
    await report(repo.file(name));
    return { repo, file: repo.file(name) };
  }

  test.each(['HANDOFF.md', '.claude/handoffs/buoy.md'])(
    '%s is listed from our copy, and rescued by its path',
    async (name) => {
      const { repo, file } = await plain(name);
      repo.git('reset', '-q', '--hard');
      repo.git('clean', '-qfd');
      expect(await openRows()).toMatchObject([{ title: 'Buoy lights', isLost: true, hasPrompt: true }]);
      await ask('handoff.rescueTo', { target: file, as: 'files', path: world.path('out') });
      expect(readFileSync(world.path('out/a.txt'), 'utf8')).toBe('one\ntwo\n');
      expect(await lostTitles()).toEqual([]);
    },
  );

  test('is rescued by its path after a reset has put an older one back', async () => {
    const repo = world.codeRepo('shop', { 'a.txt': 'one\n', 'HANDOFF.md': '# Last week\n' });
    const file = repo.write({ 'a.txt': 'one\ntwo\n', 'HANDOFF.md': '# Buoy lights\n' }).file('HANDOFF.md');
    await report(file);
    repo.git('reset', '-q', '--hard');
    await report(file);
    expect(await lostTitles()).toEqual(['Buoy lights']);
    await ask('handoff.rescueTo', { target: file, as: 'files', path: world.path('out') });
    expect(readFileSync(world.path('out/a.txt'), 'utf8')).toBe('one\ntwo\n');
  });

  test('is listed beside the one that was written over it', async () => {
    const { repo, file } = await plain();
    repo.git('reset', '-q', '--hard');
    writeFileSync(file, '# The next task\n');
    await report(file);
    expect(await openRows()).toMatchObject([
      { title: 'The next task', isLost: false },
      { title: 'Buoy lights', isLost: true },
    ]);
  });

  test('is parked while its work is stashed, and lost once the stash is dropped', async () => {
    const { repo } = await plain();
    repo.git('stash', '-u');
    expect(await openRows()).toMatchObject([{ badge: 'parked', isLost: false }]);
    repo.git('stash', 'drop');
    expect(await lostTitles()).toEqual(['Buoy lights']);
  });

  test('in the window too, a new revision takes the work over', async () => {
    const { repo, file } = await plain();
    const { desk, rows } = await liveDesk();
    writeFileSync(file, '# Buoy lights, day two\n');
    await expect.poll(rows).toMatchObject([{ title: 'Buoy lights, day two', isObserved: true }]);
    await expect
      .poll(() => [...desk.catalog.entries.values()].filter(({ handoff }) => !handoff.guards).length)
      .toBe(1);
    repo.git('reset', '-q', '--hard');
    await expect.poll(rows).toMatchObject([{ isLost: true }]);
  });

  test('leaves its work to the next revision, so that a loss is listed once', async () => {
    const { repo, file } = await plain();
    writeFileSync(file, '# Buoy lights, day two\n');
    await report(file);
    await openRows();
    repo.git('reset', '-q', '--hard');
    await expect.poll(lostTitles).toEqual(['Buoy lights, day two']);
  });
});
