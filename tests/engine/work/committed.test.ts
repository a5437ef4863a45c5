import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { world } from '../../helpers/setup';
import { BASE, lines, paused, TYPO, WORK } from '../../helpers/work';
import { isPosix } from '../../helpers/world';

describe('committed', () => {
  test('whole, it is safe to resume', async () => {
    const { repo, now } = await paused();
    const at = repo.commit('Work');
    expect(await now()).toMatchObject({
      work: { fate: 'committed', at },
      drift: { advice: 'Safe to resume; 2 gates need to be run.' },
    });
  });

  test('in part, it says how much survives, and not that it is safe', async () => {
    const { repo, now } = await paused();
    const at = repo.commit('Work', { 'a.txt': BASE + lines('lamp', 38) });
    expect(await now()).toMatchObject({
      work: { fate: 'committed', at, sentence: expect.stringContaining('38 of 41 lines') },
      drift: { advice: '2 gates need to be run.' },
      prompt: expect.stringMatching(/38 of 41 lines(?!.*rescue)/),
    });
  });

  test.each([
    ['re-indented', { 'a.txt': BASE + WORK }, { 'a.txt': BASE + WORK.replaceAll('lamp', '\tlamp') }],
    ['with other line ends', { 'a.txt': (BASE + WORK).replaceAll('\n', '\r\n') }, { 'a.txt': BASE + WORK }],
    ['as deleted lines', { 'a.txt': lines('tide', 20) }, { 'a.txt': `${lines('tide', 20)}more\n` }],
    ['as a deleted file', { 'a.txt': null }, {}],
    ['in a renamed file', { 'a.txt': `${BASE}mine\n` }, { 'a.txt': null, 'c.txt': `${BASE}mine\n` }],
    ['in a renamed new file', { 'c.txt': WORK }, { 'c.txt': null, 'd.txt': `${WORK}more\n` }],
    ['in another file', { 'a.txt': BASE + WORK }, { 'a.txt': BASE, 'b.txt': `bee\n${WORK}` }],
    [
      'split over files',
      { 'c.txt': WORK },
      { 'c.txt': null, x: lines('lamp', 14), y: lines('lamp', 14, 14), z: lines('lamp', 13, 28) },
    ],
    ['in a moved folder', { 'p/i.py': '', 'p/x.bin': '\0x' }, { p: null, 'q/i.py': '', 'q/x.bin': '\0x' }],
  ])('%s', async (_, files, then) => {
    const { repo, work } = await paused(files);
    for (const [name, content] of Object.entries(then))
      if (content === null) repo.remove(name);
      else repo.write({ [name]: content });
    const at = repo.commit('Work');
    repo.commit('Later', { 'later.txt': 'later\n' });
    expect(await work()).toMatchObject({ fate: 'committed', at, isAccountedFor: true });
  });

  test('in the commit that brought it, not in a later one that touches the file', async () => {
    const { repo, work } = await paused();
    const at = repo.commit('Work');
    repo.commit('Typo', { 'a.txt': TYPO + WORK });
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test("on the handoff's own branch, though another has it too", async () => {
    const { repo, work } = await paused();
    repo.git('switch', '-qc', 'backup');
    repo.commit('Backup');
    repo.git('switch', '-q', 'main');
    const at = repo.commit('Work', { 'a.txt': BASE + lines('lamp', 40) });
    repo.git('switch', '-q', 'backup');
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test('in a merge commit', async () => {
    const { repo, work } = await paused();
    repo.worktree(world.path('linked'), 'side').commit('Side', { 's.txt': 's\n' });
    repo.git('merge', '-q', '--no-ff', '--no-commit', 'side');
    const at = repo.commit('Merge');
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test('on a branch that is older than the handoff', async () => {
    let at;
    const { wipe, work } = await paused(undefined, (repo) => {
      at = repo.worktree(world.path('linked'), 'old').commit('Old', { 'a.txt': BASE + WORK });
    });
    wipe();
    expect(await work()).toMatchObject({ fate: 'committed', at });
  });

  test.runIf(isPosix)('through a filter, which stores other bytes', async () => {
    const { repo, work } = await paused(undefined, (repo) => {
      for (const way of ['clean', 'smudge'])
        repo.git('config', '--global', `filter.x.${way}`, 'tr a-z n-za-m');
      repo.write({ '.gitattributes': 'a.txt filter=x\n' }).git('add', '--renormalize', '.');
      repo.commit('Filter');
    });
    const at = repo.write({ 'b.txt': 'more\n' }).commit('Work');
    expect(await work()).toMatchObject({ fate: 'committed', at });
    repo.commit('More', { 'a.txt': `${BASE + WORK}more\n` });
    expect((await work()).fate).toBe('unknown');
  });

  test.runIf(isPosix)('as a mode or a link, which are lost if they are not', async () => {
    const { repo, work } = await paused({}, (repo) => {
      chmodSync(repo.file('a.txt'), 0o755);
      symlinkSync('b.txt', repo.file('link'));
    });
    const at = repo.commit('Work');
    expect(await work()).toMatchObject({ fate: 'committed', at });
    repo.git('reset', '-q', '--hard', 'HEAD~1');
    expect((await work()).sentence).toContain('lost: a.txt, link.');
  });
});
