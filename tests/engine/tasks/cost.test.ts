import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { snapshotted } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, inWorktree, moveOn, squash, writtenAt } from '../../helpers/tasks';
import { isPosix } from '../../helpers/world';

function gitProcesses(...args: string[]) {
  const calls = world.path('calls');
  const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim();
  world.script('spy/git', `echo >> '${calls}'; exec '${git}' "$@"`);
  rmSync(calls, { force: true });
  const { out } = world.run([...args, '--json'], {
    env: { PATH: world.path('spy') + delimiter + world.env.PATH },
  });
  return { count: readFileSync(calls).length, handoffs: JSON.parse(out).handoffs };
}

test.runIf(isPosix)('more tasks in a repo start no more git processes', () => {
  const repo = cloneOf(world.repo('origin'), world.path('home/code/shop'));
  function addTasks(round) {
    for (const kind of ['parked', 'squashed', 'deleted', 'foreign']) {
      const title = `${kind}${round}`;
      repo.git('switch', '-qc', title, '--track', 'origin/main');
      repo.commit(title, { [title]: `${title}\n` });
      writtenAt(kind === 'foreign' ? `/workspaces/${title}` : repo.path, repo, { title });
      repo.git('switch', '-q', 'main');
      if (kind !== 'parked') squash(repo, title);
      if (kind === 'deleted') repo.git('branch', '-qD', title);
    }
  }
  addTasks(0);
  const few = gitProcesses('list');
  for (let round = 1; round < 5; round++) addTasks(round);
  const many = gitProcesses('list');
  expect(many.handoffs.filter(({ merged }) => merged)).toHaveLength(15);
  expect(many.count).toBeLessThanOrEqual(few.count);
});

test.runIf(isPosix)("the check of one file starts no git process for its neighbours' work", async () => {
  const { repo, file } = await snapshotted();
  const alone = gitProcesses('check', file);
  repo.git('stash', '-qu');
  repo.git('switch', '-qc', 'other');
  world.handoff(repo.write({ 'b.txt': 'wasp\n' }), { title: 'Other' });
  repo.commit('Go on');
  repo.git('switch', '-q', 'main');
  repo.git('stash', 'pop', '-q');
  // Its checkpoint is brought up to date first.
  world.cli('check', file);
  expect(gitProcesses('check', file).count).toBe(alone.count);
});

test("the check of one file still remembers where its neighbours' branches ended", async () => {
  const { repo, own, now } = inWorktree();
  own.commit('Change the lamp', { 'lamp.txt': 'brighter\n' });
  await cli.check(world.handoff(repo, { title: 'Other' }));
  moveOn(repo);
  squash(repo);
  repo.git('worktree', 'remove', own.path);
  repo.git('branch', '-qD', 'lamp');
  expect((await now()).mergedInto).toBe('main');
});
