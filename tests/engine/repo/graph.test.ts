import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CommitGraph, countApart } from '../../../electron/engine/repo/graph';
import { world } from '../../helpers/setup';

/** Each commit names its parents by number. Gives their hashes. */
function historyOf(repo, commits: { parents: number[]; time: number }[]) {
  const stream = commits.map(({ parents, time }, index) => {
    const links = parents.map((parent, at) => `${at ? 'merge' : 'from'} :${parent + 1}\n`).join('');
    const head = `reset refs/heads/c${index}\ncommit refs/heads/c${index}\nmark :${index + 1}\n`;
    return `${head}committer a <a@example.com> ${1e9 + time} +0000\ndata <<END\n${index}\nEND\n${links}`;
  });
  repo.bytes(['fast-import', '--quiet', '--force'], {}, stream.join(''));
  return repo.git('rev-parse', ...commits.map((_, index) => `c${index}`)).split('\n');
}

const line = (length: number) =>
  Array.from({ length }, (_, index) => ({ parents: index ? [index - 1] : [], time: index }));

test('in any history with commits of the same second, the recent graph counts as git does', async () => {
  const repo = world.repo('shop', null);
  const at = { root: repo.path };
  const commit = fc.record({
    back: fc.uniqueArray(fc.nat(4), { minLength: 1, maxLength: 2 }),
    isLater: fc.boolean(),
  });
  const property = fc.asyncProperty(fc.array(commit, { minLength: 6, maxLength: 14 }), async (shapes) => {
    let time = 0;
    const commits = shapes.map(({ back, isLater }, index) => ({
      parents: index ? [...new Set(back.map((steps) => Math.max(index - 1 - steps, 0)))] : [],
      time: (time += Number(isLater)),
    }));
    const tips = historyOf(repo, commits).slice(-3);
    const graph = await CommitGraph.readRecent(at, tips);
    for (const [from, to] of [
      [0, 1],
      [0, 2],
      [2, 1],
    ].map((pair) => pair.map((index) => tips[index]))) {
      expect(graph.apart(from, to)).toEqual(await countApart(at, from, to));
      expect(repo.git('merge-base', '--all', from, to)).toContain(graph.fork(from, to));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test('branches that part before the newest commits have no recent graph', async () => {
  const repo = world.repo('shop', null);
  const shas = historyOf(repo, [...line(400), { parents: [0], time: 500 }]);
  expect(await CommitGraph.readRecent({ root: repo.path }, shas.slice(-2))).toBeNull();
});

test('a merge of an old branch leaves no recent graph, since its commits would be missed', async () => {
  const repo = world.repo('shop', null);
  const shas = historyOf(repo, [...line(400), { parents: [0], time: 1 }, { parents: [399, 400], time: 500 }]);
  expect(await CommitGraph.readRecent({ root: repo.path }, [shas[399], shas[401]])).toBeNull();
});

test('a commit that the clone lacks leaves no recent graph', async () => {
  const repo = world.repo();
  expect(await CommitGraph.readRecent({ root: repo.path }, [repo.head(), 'f'.repeat(40)])).toBeNull();
});
