// Random git operations on uniquely marked lines, against an oracle that only searches for those lines.
// WALK_STEPS and WALK_SEED make a longer or another run.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { checkpointsOf } from '../../helpers/snapshots';

const STEPS = Number(process.env.WALK_STEPS ?? 40);
const SEED = Number(process.env.WALK_SEED ?? 2);
const STEPS_A_WALK = 10;
const TAKES_WORK_AWAY = ['reset', 'clean', 'resetBack', 'stashAll', 'dropStash', 'commitAll'];
const MARK = /mark\d+;/g;

const marksIn = (text) => new Set(text.match(MARK) ?? []);

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) =>
      join(entry.parentPath, entry.name)
        .slice(folder.length + 1)
        .replaceAll('\\', '/'),
    )
    .filter((name) => !name.startsWith('.git'));
  return new Map(names.sort().map((name) => [name, readFileSync(join(folder, name), 'latin1')]));
}

function player(repo, random) {
  let serial = 0;
  const pick = (items) => items[random(items.length)];
  const fresh = (count) => Array.from({ length: count }, () => `mark${++serial};\n`).join('');
  const withFile = (change) => () => {
    const [name, text] = pick([...filesIn(repo.path)]) ?? [];
    if (name) change(name, text);
  };
  const rewrite = (change) =>
    withFile((name, text) => repo.write({ [name]: change(text.split(/(?<=\n)/)).join('') }));
  const git =
    (...args) =>
    () =>
      repo.git(...args);
  const branch = () => pick(repo.git('branch', '--format=%(refname:short)').split('\n'));
  const edits = {
    append: rewrite((lines) => [...lines, fresh(1 + random(6))]),
    insert: rewrite((lines) => lines.toSpliced(random(lines.length), 0, fresh(1 + random(4)))),
    create: () => repo.write({ [`${pick(['', 'p/', 'q/'])}f${++serial}.txt`]: fresh(1 + random(8)) }),
  };
  const moves = {
    ...edits,
    dropLine: rewrite((lines) => lines.toSpliced(random(lines.length), 1)),
    indent: rewrite((lines) => lines.map((line) => `  ${line}`)),
    remove: withFile((name) => repo.remove(name)),
    rename: withFile((name) =>
      renameSync(repo.file(name), repo.file(join(dirname(name), `r${++serial}.txt`))),
    ),
    moveFolder: () => existsSync(repo.file('p')) && renameSync(repo.file('p'), repo.file(`m${++serial}`)),
    stage: git('add', '-A'),
    commitAll: () => repo.commit('All'),
    commitTracked: git('commit', '-qam', 'Tracked'),
    commitOne: withFile((name) => [repo.git('add', name), repo.git('commit', '-qm', 'One', name)]),
    amend: git('commit', '-qa', '--amend', '--no-edit'),
    stash: git('stash'),
    stashAll: git('stash', '-u'),
    pop: git('stash', 'pop'),
    dropStash: git('stash', 'drop'),
    reset: git('reset', '--hard'),
    resetBack: git('reset', '--hard', 'HEAD~1'),
    uncommit: git('reset', 'HEAD~1'),
    clean: git('clean', '-fd'),
    restore: withFile((name) => repo.git('checkout', 'HEAD', '--', name)),
    newBranch: () => repo.git('switch', '-c', `b${++serial}`),
    switchBranch: () => repo.git('switch', branch()),
    deleteBranch: () => repo.git('branch', '-D', branch()),
    merge: () => repo.git('merge', '--no-edit', '--autostash', branch()),
    rebase: () => repo.git('rebase', '--autostash', branch()),
    abort: git('rebase', '--abort'),
    checkpoint: () => repo.git('update-ref', `refs/tool/${++serial}`, repo.git('stash', 'create')),
    theirCommit: () => {
      const theirs = repo.worktree(world.path(`theirs${++serial}`), `t${serial}`);
      const [name, text] = pick([...filesIn(theirs.path)]) ?? ['t.txt', ''];
      theirs.commit('Theirs', { [name]: fresh(1) + text });
      repo.git('worktree', 'remove', theirs.path);
    },
  };
  const play = (names) => {
    const name = pick(names);
    try {
      moves[name]();
    } catch (error) {
      // Git refuses many of these moves, or stops at a conflict, as it does for people.
      if (!error.message.startsWith('Command failed')) throw error;
    }
    return name;
  };
  return {
    fresh,
    edit: () => play(Object.keys(edits)),
    move: () => play(random(4) ? Object.keys(moves) : TAKES_WORK_AWAY),
  };
}

/** The marks in the tree, in the index, in every commit on a branch, and in every stash. */
function oracle(repo) {
  const inCommits = (...shas) => {
    const patches = repo.git('show', '--format=', '--diff-merges=first-parent', '--root', ...shas);
    return marksIn(patches.match(/^\+.*/gm)?.join() ?? '');
  };
  const autostashes = ['rebase-merge/autostash', 'MERGE_AUTOSTASH']
    .map((name) => repo.file(`.git/${name}`))
    .flatMap((path) => (existsSync(path) ? readFileSync(path, 'utf8').trim() : []));
  const onBranches = repo.git('rev-list', '--branches', 'HEAD').split('\n');
  const stashed = repo.git('stash', 'list', '--format=%H %P');
  const stashCommits = stashed
    .split('\n')
    .flatMap((line) => line.split(' ').toSpliced(1, 1))
    .filter(Boolean);
  const onDisk = marksIn([...filesIn(repo.path).values()].join());
  const anywhere = new Set([
    ...onDisk,
    ...marksIn(repo.git('diff', '--cached')),
    ...inCommits(...onBranches, ...stashCommits, ...autostashes),
  ]);
  const inTree = (revision) => marksIn(repo.git('archive', revision));
  /** A stash has further trees, for the index and for untracked files. */
  const treesOf = (revision) => {
    const parents = repo.git('rev-list', '--parents', '-1', revision).split(' ').slice(2);
    return [revision, ...(onBranches.includes(revision) ? [] : parents)].map(inTree);
  };
  const tips = () => [onDisk, ...repo.git('rev-parse', '--branches').split('\n').map(inTree)];
  return { anywhere, treesOf, tips, onBranches };
}

/** Returns whether every line of the file's change is accounted for. */
function expectTrueFate(
  { fate, at, lines },
  [before, after],
  { anywhere, treesOf, tips, onBranches },
  where,
) {
  const only = (text, other) => [...marksIn(text)].filter((mark) => !other.includes(mark));
  const share = (marks, holds) => marks.filter(holds).length / marks.length;
  const [added, deleted] = [only(after, before), only(before, after)];
  const claimed = Math.max(lines ? lines.found / lines.total : 0, 1 / 2);
  const trees = fate === 'committed' || fate === 'stashed' ? treesOf(at) : null;
  if (fate === 'committed') expect(onBranches, where).toContain(at);
  if (deleted.length > 0) {
    const best = (places) => Math.max(...places.map((marks) => share(deleted, (mark) => !marks.has(mark))));
    if (fate === 'lost') expect(best(tips()), where).toBeLessThan(1 / 2);
    // A stash's untracked files count only where the file was renamed to one of them.
    const holders = trees?.filter(
      (marks, index) => index < 2 || [...marksIn(after)].some((mark) => marks.has(mark)),
    );
    if (holders) expect(best(holders), where).toBeGreaterThanOrEqual(claimed);
    return true;
  }
  const found = share(added, (mark) => anywhere.has(mark));
  if (fate === 'lost') expect(found, where).toBeLessThan(1 / 2);
  if (found === 0) expect(fate, where).toBe('lost');
  if (trees)
    expect(
      share(added, (mark) => trees.some((marks) => marks.has(mark))),
      where,
    ).toBeGreaterThanOrEqual(claimed);
  return found === 1;
}

async function expectExactRescue(file, repo, base, tree, changed) {
  const [folder, patch, clone] = ['out', 'out.patch', 'clone'].map((name) => world.path(name));
  await ask('handoff.rescueTo', { target: file, as: 'files', path: folder });
  expect(filesIn(folder)).toEqual(new Map(changed.map((name) => [name, tree.get(name)])));
  await ask('handoff.rescueTo', { target: file, as: 'patch', path: patch });
  mkdirSync(clone);
  for (const [name, text] of base) world.write(join(clone, name), text);
  repo.git('-C', clone, 'apply', patch);
  expect(filesIn(clone)).toEqual(tree);
  for (const path of [folder, patch, clone]) rmSync(path, { recursive: true });
}

test(
  `${STEPS} random steps: no false lost, no false committed or stashed, and every rescue exact`,
  { timeout: 120_000 + STEPS * 2000 },
  async () => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: STEPS * 12 });
    const random = (below) => numbers.pop() % below;
    const fates = {};
    for (let walk = 0; walk < STEPS / STEPS_A_WALK; walk++) {
      const repo = world.repo(`walk${walk}`, null);
      const { fresh, edit, move } = player(repo, random);
      repo.commit('Start', { 'a.txt': fresh(8), 'b.txt': fresh(3), 'p/c.txt': fresh(5), 'z.txt': fresh(9) });
      repo.commit('Go on', { 'p/d.txt': fresh(2) });
      const base = filesIn(repo.path);
      const story = Array.from({ length: 2 + random(3) }, edit);
      // The work either adds lines to a file or deletes some, so that the oracle needs no weights.
      if (random(2))
        repo.write({
          'z.txt': base
            .get('z.txt')
            .split('\n')
            .toSpliced(random(5), 1 + random(3))
            .join('\n'),
        });
      const tree = filesIn(repo.path);
      const changed = [...tree.keys()].filter((name) => tree.get(name) !== base.get(name));
      const file = world.handoff(repo);
      await report(file);
      const [{ id: baseline }] = checkpointsOf(repo);
      for (let step = 0; step < STEPS_A_WALK; step++) {
        story.push(move());
        const { work, workFiles, drift } = await report(file);
        const truth = oracle(repo);
        expect(workFiles.map(({ path }) => path).sort()).toEqual(changed);
        const isAllFound = workFiles
          .map((each) => {
            const { path, fate } = each;
            fates[fate] = (fates[fate] ?? 0) + 1;
            const sides = [base.get(path) ?? '', tree.get(path)];
            return expectTrueFate(
              each,
              sides,
              truth,
              `walk ${walk}, ${story.join(' ')}: ${path} is ${fate} at ${each.at}`,
            );
          })
          .every(Boolean);
        if (drift.advice?.startsWith('Safe')) expect(isAllFound, story.join(' ')).toBe(true);
        if (work.fate === 'lost' || step === 0) await expectExactRescue(baseline, repo, base, tree, changed);
      }
      rmSync(file);
      repo.remove('.');
    }
    if (STEPS > 1000) console.log(fates);
    expect(Object.keys(fates)).toEqual(expect.arrayContaining(['in-tree', 'committed', 'stashed', 'lost']));
  },
);
