import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { overviewOf } from '../../../electron/engine/views/overview';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

function onFeature(name = 'feature') {
  const repo = world.repo();
  repo.git('switch', '-qc', name);
  const commit = repo.commit('The feature', { 'f.txt': 'f\n' });
  const file = world.handoff(repo);
  return { repo, file, commit };
}

async function decide(file) {
  const { desk, idOf } = await loadedDesk();
  const { check } = await desk.checkAfresh(idOf(file));
  const { decision } = await overviewOf(desk, idOf(file));
  return { ...decision, facts: decision!.facts.join(' '), isMerged: check.isMerged };
}

test.runIf(isPosix)(
  'the branch still exists, and the command gets back there whatever its name',
  async () => {
    const { repo, file } = onFeature("it's-$(x);y");
    repo.git('switch', '-q', 'main');
    const decision = await decide(file);
    expect(decision).toMatchObject({
      facts: expect.stringContaining('still exists, at the recorded commit'),
      isMerged: false,
    });
    expect(repo.git('branch', '--show-current')).toBe('main');
    execSync(decision.command!, { env: world.env, stdio: 'ignore' });
    expect(world.check(file).drift.verdict).toBe('in-sync');
  },
);

test('it is checked out in another worktree', async () => {
  const { repo, file } = onFeature();
  repo.git('switch', '-q', 'main');
  repo.git('worktree', 'add', '-q', world.path('linked'), 'feature');
  expect(await decide(file)).toMatchObject({
    facts: expect.stringContaining('another worktree'),
    command: expect.stringContaining(world.path('linked')),
  });
});

test.each([
  ['a merge', (repo) => repo.git('merge', '-q', '--no-ff', '--no-edit', 'feature')],
  [
    'a fast-forward, then deleted',
    (repo) => [repo.git('merge', '-q', 'feature'), repo.git('branch', '-d', 'feature')],
  ],
  ['a squash', (repo) => [repo.git('merge', '--squash', 'feature'), repo.commit('Squashed')]],
])('it was merged by %s', async (_, merge) => {
  const { repo, file } = onFeature();
  repo.git('switch', '-q', 'main');
  merge(repo);
  expect(await decide(file)).toMatchObject({
    facts: expect.stringContaining('merged into main'),
    isMerged: true,
  });
});

test('a branch with no commit of its own was not merged', async () => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'feature');
  const file = world.handoff(repo);
  repo.git('switch', '-q', 'main');
  expect(await decide(file)).toMatchObject({ facts: expect.not.stringContaining('merged'), isMerged: false });
});

test('a merged branch is not suggested as done while its uncommitted work is in a stash', async () => {
  const { repo } = onFeature();
  const file = world.handoff(repo.write({ 'a.txt': 'more\n' }));
  repo.git('stash');
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', 'feature');
  expect((await decide(file)).isMerged).toBe(false);
});

test('rewritten commits are listed', async () => {
  const { repo, file, commit } = onFeature();
  repo.git('commit', '-q', '--amend', '-m', 'Reworded');
  expect(await decide(file)).toMatchObject({
    commits: [{ sha: commit, subject: 'The feature' }],
    command: expect.stringContaining(commit.slice(0, 12)),
  });
});
