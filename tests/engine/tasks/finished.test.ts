import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { cli } from '../../helpers/cli';
import { openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { turn } from '../../helpers/snapshots';
import { hoursAgo } from '../../helpers/stories';
import { cloneOf, note, noteText, onBuoy, shop, squash } from '../../helpers/tasks';
import { sample } from '../../helpers/world';

const because = async () =>
  (await cli.list()).map(({ looksFinished, finishedBecause }) => looksFinished && finishedBecause);
const subjects = async (id) =>
  (await report(id)).changes.commits.flatMap(({ subject }) => (subject === 'Merge' ? [] : subject));
const MERGES = {
  squashed: (repo) => squash(repo, 'buoy'),
  merged: (repo) => repo.git('merge', '-q', '--no-ff', '-m', 'Merge', 'buoy'),
};

describe.each(Object.keys(MERGES))('a branch that is %s with its committed handoff', (how) => {
  test.each(['', '\nBranch: buoy\n'])(
    'is finished, also once it is deleted, and shows its commits (%j)',
    async (more) => {
      const repo = onBuoy();
      repo.commit('Pause', {
        'HANDOFF.md': noteText('Buoy lights', 'Add the bell', `${more}\n## Open questions\n- Brass?\n`),
      });
      expect(await because()).toEqual([false]);
      repo.commit('Add the bell', { 'bell.txt': 'bell\n' });
      repo.git('switch', '-q', 'main');
      MERGES[how](repo);
      for (const step of [() => {}, () => repo.git('branch', '-qD', 'buoy')]) {
        step();
        expect(await because()).toEqual(['buoy was merged into main']);
        expect(await openRows()).toMatchObject([{ badge: 'finished', questions: 0 }]);
        expect(await subjects(repo.file('HANDOFF.md'))).toEqual(['Add the bell', 'Pause', 'Add the lamp']);
      }
      repo.git('reflog', 'expire', '--expire=now', '--all');
      repo.git('gc', '-q', '--prune=now');
      expect(await because()).toEqual(['buoy was merged into main']);
    },
  );
});

test('a hyperflow task stays finished after its branch is deleted', async () => {
  const repo = shop();
  const base = repo.head();
  repo.git('switch', '-qc', 'buoy');
  const head = repo.commit('Build it', { 'lamp.txt': 'lamp\n' });
  repo.commit(
    'Hand off',
    hyperflowFiles('lamp', sample('hyperflow/split-invoices/task.md'), {
      status: 'built',
      build_branch: 'buoy',
      base_ref: base,
      head_ref: head,
    }),
  );
  await cli.list();
  repo.git('switch', '-q', 'main');
  squash(repo, 'buoy');
  repo.git('branch', '-qD', 'buoy');
  expect(await because()).toEqual(['buoy was merged into main']);
});

describe('after a merge, an untracked file', () => {
  const old = (repo) =>
    utimesSync(repo.write({ 'scratch.txt': 'x\n' }).file('scratch.txt'), hoursAgo(48), hoursAgo(48));
  const write = (repo) => repo.write({ 'scratch.txt': 'x\n' });
  const nothing = () => {};

  test.each([
    ['that the user made later', nothing, write, true],
    ['from before the branch', old, nothing, true],
    ['that was left with the handoff', write, nothing, false],
    ['that an agent made', nothing, (repo) => turn(repo, { 'scratch.txt': 'x\n' }), false],
  ])('%s', async (_, before, after, isFinished) => {
    const repo = shop();
    const own = repo.worktree(world.path('trees/buoy'), 'buoy');
    own.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
    before(own);
    const file = world.handoff(own);
    await report(file);
    squash(repo, 'buoy');
    await after(own);
    expect((await cli.check(file)).looksFinished).toBe(isFinished);
  });
});

describe('on a base branch', () => {
  async function paused() {
    const origin = world.repo('origin', { 'a.txt': 'one\n', README: 'notes\n' });
    origin.git('config', 'receive.denyCurrentBranch', 'updateInstead');
    const repo = cloneOf(origin, join(world.home, 'code/shop')).write({ 'cap.js': 'cap = 3\n' });
    await note(repo, noteText('Cap', 'Document it'));
    const pause = () => repo.commit('Pause', { 'cap.js': 'cap = 3\n' });
    const goOn = () => repo.commit('Docs', { README: 'The cap is three.\n' });
    return { origin, repo, pause, goOn, push: () => repo.git('push', '-q') };
  }

  test.each([
    ['work beyond the handoff that is pushed', ({ pause, goOn, push }) => [pause(), goOn(), push()], true],
    [
      'the same in one commit with the handoff',
      ({ repo, push }) => [repo.write({ README: 'Three.\n' }).commit('All'), push()],
      true,
    ],
    [
      'the same, seen from another branch',
      ({ repo, pause, goOn, push }) => [pause(), goOn(), push(), repo.git('switch', '-qc', 'next')],
      true,
    ],
    ['a pause that is committed and pushed', ({ repo, push }) => [repo.commit('Pause'), push()], false],
    ['work that is not pushed', ({ pause, goOn }) => [pause(), goOn()], false],
    [
      'work that leaves an edit over',
      ({ repo, pause, goOn, push }) => [pause(), goOn(), push(), repo.write({ 'cap.js': 'cap = 4\n' })],
      false,
    ],
    ['work that leaves the handoff’s own over', ({ goOn, push }) => [goOn(), push()], false],
    [
      "another task's commit",
      ({ repo, pause, push }) => [pause(), repo.commit('Typo', { 'a.txt': 'two\n' }), push()],
      false,
    ],
    [
      "someone else's commit",
      ({ origin, repo, pause, push }) => [
        pause(),
        push(),
        origin.commit('Cap', { 'cap.js': 'cap = 9\n' }),
        repo.git('pull', '-q'),
      ],
      false,
    ],
  ])('%s', async (_, steps, isFinished) => {
    steps(await paused());
    expect(await because()).toEqual([isFinished && expect.stringContaining('pushed to origin/main')]);
  });
});

test.each([
  ['Status: DONE, nothing left to do.\n\n## Next steps\n- [x] Add rates', true],
  ['**Status:** ✅ Complete', true],
  ['## Status\nAll done.\n\n## Next steps\nNone.', true],
  ['Status: done\n\n## Next steps\n- Add rounding', false],
  ['Status: done\n\n## Checks\n- [ ] Rounding', false],
  ['Status: not done', false],
  ['Status: done with the parser', false],
  ['Status: complete, except for the tests', false],
  ['Status: 80% complete', false],
  ['## Parser\nStatus: done', false],
])('a file that says %j', async (text, isFinished) => {
  shop().write({ 'HANDOFF.md': `# Tax\n\n${text}\n` });
  expect(await because()).toEqual([isFinished && expect.stringContaining('says that the task is done')]);
});
