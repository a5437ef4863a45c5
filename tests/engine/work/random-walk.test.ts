// Random git operations on uniquely marked lines, against an oracle that only searches for those lines.
// WALK_STEPS and WALK_SEED make a longer or another run.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask, report } from '../../helpers/desk';
import { world } from '../../helpers/setup';

const STEPS = Number(process.env.WALK_STEPS ?? 40);
const SEED = Number(process.env.WALK_SEED ?? 11);
const STEPS_A_WALK = 10;
const TAKES_WORK_AWAY = ['reset', 'clean', 'resetBack', 'stashAll', 'dropStash', 'commitAll'];
const MARK = /mark-\d+;/g;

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
  const fresh = (count) => Array.from({ length: count }, () => `mark-${++serial};\n`).join('');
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
      if (!error.stderr) throw error;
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
  const anywhere = new Set([
    ...marksIn([...filesIn(repo.path).values()].join()),
    ...marksIn(repo.git('diff', '--cached')),
    ...inCommits(...onBranches, ...stashCommits, ...autostashes),
  ]);
  const at = (revision) => {
    const parents = repo.git('rev-list', '--parents', '-1', revision).split(' ').slice(2);
    const trees = [revision, ...(onBranches.includes(revision) ? [] : parents)];
    return marksIn(trees.map((tree) => repo.git('archive', tree)).join());
  };
  return { anywhere, at, onBranches };
}

async function expectExactRescue(file, repo, base, tree, changed) {
  const [folder, patch, clone] = ['out', 'out.patch', 'clone'].map((name) => world.path(name));
  await ask('save.rescue', { target: file, as: 'files', path: folder });
  expect(filesIn(folder)).toEqual(new Map(changed.map((name) => [name, tree.get(name)])));
  await ask('save.rescue', { target: file, as: 'patch', path: patch });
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
      repo.commit('Start', { 'a.txt': fresh(8), 'b.txt': fresh(3), 'p/c.txt': fresh(5) });
      repo.commit('Go on', { 'p/d.txt': fresh(2) });
      const base = filesIn(repo.path);
      const story = Array.from({ length: 2 + random(3) }, edit);
      const tree = filesIn(repo.path);
      const changed = [...tree.keys()].filter((name) => tree.get(name) !== base.get(name));
      const file = world.handoff(repo);
      await report(file);

      for (let step = 0; step < STEPS_A_WALK; step++) {
        story.push(move());
        const { work, workFiles, drift } = await report(file);
        const { anywhere, at, onBranches } = oracle(repo);
        expect(workFiles.map(({ path }) => path).sort()).toEqual(changed);
        let isAllFound = true;
        for (const { path, fate, at: holder, lines } of workFiles) {
          const marks = [...marksIn(tree.get(path))].filter((mark) => !base.get(path)?.includes(mark));
          const share = (found) => marks.filter((mark) => found.has(mark)).length / marks.length;
          const where = `walk ${walk}, ${story.join(' ')}: ${path} is ${fate}`;
          fates[fate] = (fates[fate] ?? 0) + 1;
          isAllFound &&= share(anywhere) === 1;
          if (fate === 'lost') expect(share(anywhere), where).toBeLessThan(1 / 2);
          if (share(anywhere) === 0) expect(fate, where).toBe('lost');
          if (fate === 'committed') expect(onBranches, where).toContain(holder);
          if (fate === 'committed' || fate === 'stashed')
            expect(share(at(holder)), where).toBeGreaterThanOrEqual(
              Math.max(lines.found / lines.total, 1 / 2),
            );
        }
        if (drift.advice?.startsWith('Safe')) expect(isAllFound, story.join(' ')).toBe(true);
        if (work.fate === 'lost' || step === 0) await expectExactRescue(file, repo, base, tree, changed);
      }
      rmSync(file);
      repo.remove('.');
    }
    if (STEPS > 1000) console.log(fates);
    expect(Object.keys(fates)).toEqual(expect.arrayContaining(['in-tree', 'committed', 'stashed', 'lost']));
  },
);
