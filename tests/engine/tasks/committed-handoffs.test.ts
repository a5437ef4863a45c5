import { describe, expect, test } from 'vitest';
import { openRows, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, shop, statesByTitle } from '../../helpers/tasks';

const note = (repo, title) => ({
  'HANDOFF.md': `# ${title}\n\n- Branch: ${repo.git('branch', '--show-current')}\n- HEAD: ${repo.head()}\n\n## Next steps\n- Go on\n`,
});

describe('a copy that a worktree inherited', () => {
  function inherited() {
    const repo = shop();
    repo.commit('Pause', note(repo, 'Last week'));
    return { repo, linked: repo.worktree(world.path('linked'), 'lamp') };
  }

  test('is the same row while nothing has rewritten it', async () => {
    const { repo } = inherited();
    expect(await openRows()).toMatchObject([
      { title: 'Last week', repo: { path: repo.path }, worktreeName: null },
    ]);
  });

  test('is superseded once a commit rewrites it', async () => {
    const { repo, linked } = inherited();
    repo.commit('Pause', note(repo, 'This week'));
    expect(await statesByTitle()).toEqual({ 'Last week': 'superseded', 'This week': 'pending' });
    const { id } = (await report(repo.file('HANDOFF.md'))).row;
    expect((await report(linked.file('HANDOFF.md'))).row).toMatchObject({
      state: 'superseded',
      supersededBy: id,
    });
  });

  test("does not hide the worktree's own handoff, nor does that hide the first", async () => {
    const { linked } = inherited();
    linked.commit('Pause', note(linked, 'The lamp'));
    expect(await statesByTitle()).toEqual({ 'Last week': 'pending', 'The lamp': 'pending' });
  });
});

describe('the commit that shipped a handoff', () => {
  function shipped() {
    const repo = shop();
    const commit = repo.commit('Pause, with the work', { ...note(repo, 'Lamp'), 'lamp.txt': 'half\n' });
    return { repo, commit, file: repo.file('HANDOFF.md') };
  }

  test('is its baseline, though it carries the work too', async () => {
    expect((await report(shipped().file)).drift.verdict).toBe('in-sync');
  });

  test('is not counted among the new commits', async () => {
    const { repo, file, commit } = shipped();
    repo.commit('Later', { 'later.txt': '' });
    expect(await report(file)).toMatchObject({
      drift: { verdict: 'drifted', range: { from: commit } },
      changes: { commits: [{ subject: 'Later' }], files: [{ path: 'later.txt' }] },
    });
  });

  test('is its baseline in another clone too', async () => {
    const clone = cloneOf(shipped().repo, world.path('clone'));
    expect((await report(clone.file('HANDOFF.md'))).drift.verdict).toBe('in-sync');
  });

  test('is unknown in a shallow clone, until that is deepened', async () => {
    const { repo } = shipped();
    repo.commit('Later', { 'later.txt': '' });
    const clone = cloneOf(repo, world.path('clone'), '--depth=1');
    const drift = async () => (await report(clone.file('HANDOFF.md'))).drift;
    expect(await drift()).toMatchObject({
      verdict: 'unknown',
      fix: { text: expect.stringContaining('--unshallow') },
    });
    clone.git('fetch', '-q', '--unshallow');
    expect(await drift()).toMatchObject({ verdict: 'drifted', summary: '1 new commit' });
  });
});
