import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { noteText } from '../../helpers/tasks';

// Random steps in the lives of several tasks that all use HANDOFF.md. Each listing is a new start of the engine.
// WALK_STEPS and WALK_SEED make a longer or another run.

const STEPS = Number(process.env.WALK_STEPS ?? 50);
const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS_A_WALK = 25;
const NAMES =
  'lamp bell buoy rope tide kelp mast deck port helm keel sail hull oar fog reef cove gull net pier raft dock wake flag knot'.split(
    ' ',
  );

function player(repo, random) {
  const pick = (items) => items[random(items.length)];
  const tasks = [];
  const trees = [repo];
  let serial = 0;
  const branchOf = (tree) => tree.git('branch', '--show-current');
  const isClean = (tree) => tree.git('status', '--porcelain') === '';
  const taskIn = (tree) => {
    const text = existsSync(tree.file('HANDOFF.md')) ? readFileSync(tree.file('HANDOFF.md'), 'utf8') : '';
    return tasks.find(({ title }) => text.startsWith(`# ${title}\n`));
  };
  const write = (tree, task) => {
    task.step = `Do part ${++serial}`;
    tree.write({ 'HANDOFF.md': noteText(task.title, task.step) });
  };
  const start = (tree) => {
    const name = NAMES[tasks.length];
    tasks.push({ title: `${name}fish ${name}weed`, branch: branchOf(tree), isMerged: false });
    write(tree, tasks.at(-1));
  };
  const free = () =>
    repo
      .git('branch', '--format=%(refname:short)')
      .split('\n')
      .filter((name) => !trees.some((tree) => branchOf(tree) === name));
  const park = (tree) => isClean(tree) || tree.git('stash', '-qu');
  const steps = {
    overwrite: start,
    branch(tree) {
      park(tree);
      tree.git('switch', '-qc', `b${++serial}`, 'main');
      start(tree);
    },
    worktree() {
      trees.push(repo.worktree(`${repo.path}-${++serial}`, `b${serial}`));
      trees.at(-1).git('reset', '-q', '--hard', 'main');
      start(trees.at(-1));
    },
    revise(tree) {
      const task = taskIn(tree);
      if (task?.branch === branchOf(tree)) write(tree, task);
    },
    commit: (tree) => tree.write({ [`f${++serial}.txt`]: `${serial}\n` }).commit('Work'),
    stash: park,
    pop(tree) {
      const isOwn = tree
        .git('stash', 'list', '-1')
        .includes(`WIP on ${branchOf(tree)}: ${tree.git('rev-parse', '--short', 'HEAD')}`);
      if (isClean(tree) && isOwn) tree.git('stash', 'pop');
    },
    switch(tree) {
      const branch = pick(free());
      if (!branch) return;
      park(tree);
      tree.git('switch', '-q', branch);
    },
    remove(tree) {
      if (tree === repo) return;
      trees.splice(trees.indexOf(tree), 1);
      repo.git('worktree', 'remove', '--force', tree.path);
    },
    merge() {
      const tree = trees.find((each) => branchOf(each) === 'main');
      const branch = pick(free());
      if (!tree || !branch) return;
      park(tree);
      tree.git(
        'merge',
        '-q',
        '-X',
        'theirs',
        ...(random(2) ? ['--squash'] : ['--no-ff', '--no-commit']),
        branch,
      );
      tree.commit('Merge');
      if (random(2)) tree.git('branch', '-qD', branch);
      for (const task of tasks) task.isMerged ||= task.branch === branch;
    },
  };
  return {
    tasks,
    step() {
      const [name, tree] = [pick(Object.keys(steps)), pick(trees)];
      const said = `${name} in ${branchOf(tree)}`;
      steps[name](tree);
      return said;
    },
  };
}

test('no step loses an unfinished task or shows one twice', { timeout: STEPS * 5000 }, async () => {
  const numbers = fc.sample(fc.nat(), { seed: SEED, numRuns: STEPS * 6 });
  let seen = 0;
  for (let walk = 0; walk * STEPS_A_WALK < STEPS; walk++) {
    const repo = world.codeRepo(`shop${walk}`);
    const { tasks, step } = player(repo, (below) => numbers.pop() % below);
    const story = [];
    // Every other walk has a window open beside it.
    const live = walk % 2 ? await liveDesk() : null;
    while (story.length < STEPS_A_WALK) {
      story.push(step());
      const rows = await cli.list('--repo', repo.path);
      for (const task of tasks) {
        const own = rows.filter(({ title }) => title === task.title);
        const where = `${task.title} in walk ${walk} after: ${story.join(', ')}`;
        expect(own.length, where).toBeLessThan(2);
        if (!task.isMerged)
          expect(own, where).toMatchObject([
            { task: (task.id ??= own[0]?.task), nextStep: task.step, looksFinished: false },
          ]);
        for (const { prompt } of own)
          expect(readFileSync(/^Read (\S+)/.exec(prompt)[1], 'utf8'), where).toContain(task.title);
      }
    }
    seen += tasks.length;
    live?.stop();
  }
  expect(seen).toBeGreaterThan(STEPS / 10);
});
