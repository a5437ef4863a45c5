// What follows from commits and refs is stored. It must save git's work, and change no answer.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { cacheText, settle, withoutCache } from '../../helpers/cache';
import { ask } from '../../helpers/desk';
import { enterWorld, world } from '../../helpers/setup';
import { FAKE_TOKEN, TEST_REF_FORMAT } from '../../helpers/world';

/** Two parked tasks with uncommitted work, of which one went into a commit and one into a stash, and one on main. */
function threeTasks() {
  const repo = world.repo('shop', { 'a.txt': 'one\n', 'b.txt': 'bee\n' });
  for (const name of ['committed', 'stashed']) {
    repo.git('switch', '-qc', name, 'main');
    repo.commit(`Begin ${name}`, { [`${name}.txt`]: 'begun\n' });
    world.handoff(repo.write({ [`${name}.txt`]: 'further\n' }), { title: name, nextStep: 'Finish `a.txt`' });
    if (name === 'committed') repo.commit('Go on');
    else repo.git('stash', 'push', '-qm', `With ${FAKE_TOKEN}`);
  }
  repo.git('switch', '-q', 'main');
  world.handoff(repo.write({ 'b.txt': 'bee\nmore\n' }), { title: 'main' });
  return repo;
}

const listed = () => settle().then(async () => (await ask('report.list', { includesClosed: true })).items);

const expectAsWithoutCache = async () => expect(await listed()).toEqual(await withoutCache(listed));

test.skipIf(TEST_REF_FORMAT)('a second run asks git only about the working tree', async () => {
  const repo = threeTasks().write({ 'a.txt': 'edited since\n' });
  const trace = world.path('trace');
  const calls = () => {
    rmSync(trace, { force: true });
    const { out } = world.run(['status', repo.path, '--json'], { env: { GIT_TRACE: trace } });
    return {
      out,
      commands: readFileSync(trace, 'utf8')
        .match(/(?<=built-in: git )\S+/g)
        .sort(),
    };
  };
  await settle();
  const [first, second] = [calls(), calls()];
  expect(first.commands).toContain('rev-list');
  expect(second).toEqual({ out: first.out, commands: ['config', 'diff', 'ls-files'] });
});

test("no stash's message is stored", async () => {
  threeTasks();
  expect((await listed())[1].prompt).toContain('stash@{0}');
  expect(cacheText()).toContain('stash@{0}');
  expect(cacheText()).not.toContain(FAKE_TOKEN);
});

const STEPS = {
  commit: (repo, serial) => repo.commit('More', { 'a.txt': `${serial}\n` }),
  rename: (repo) => repo.git('mv', 'a.txt', 'moved.txt'),
  wipe: (repo) => repo.git('reset', '-q', '--hard'),
  stash: (repo) => repo.git('stash', '-q'),
  dropOlderStash: (repo) =>
    repo.git('stash', 'drop', '-q', `${repo.git('stash', 'list').split('\n').length - 1}`),
  squash: (repo) => repo.git('merge', '-q', '--squash', 'committed') + repo.commit('Squash'),
  merge: (repo) => repo.git('merge', '-q', '--no-edit', 'stashed'),
  switch: (repo) => repo.git('switch', '-q', 'committed'),
  deleteBranch: (repo) => repo.git('branch', '-qD', 'committed'),
  renameBranch: (repo) => repo.git('branch', '-m', 'stashed', 'renamed'),
  rewind: (repo) => repo.git('update-ref', 'refs/heads/committed', 'committed~1'),
  track: (repo) => repo.git('branch', '-q', '-u', 'main', 'stashed'),
  worktree: (repo) => repo.git('worktree', 'add', '-q', world.path('linked'), 'stashed'),
  replace: (repo) => repo.git('replace', '--graft', 'committed', 'main'),
  prune: (repo) =>
    repo.git('reflog', 'expire', '--expire=now', '--all') + repo.git('gc', '-q', '--prune=now'),
};

async function live(steps: string[]) {
  const repo = threeTasks();
  await listed();
  for (const [serial, step] of steps.entries()) {
    try {
      STEPS[step](repo, serial);
    } catch {
      // An earlier step took away what this one needs.
    }
    await expectAsWithoutCache();
  }
}

test.each(Object.keys(STEPS))('after one %s, the list is as it would be without them', (step) =>
  live([step]),
);

test('the same holds after several', async () => {
  const steps = fc.array(fc.constantFrom(...Object.keys(STEPS)), { minLength: 5, maxLength: 5 });
  for (const some of fc.sample(steps, { seed: 1, numRuns: 4 })) {
    enterWorld();
    await live(some);
  }
});

test('a commit that arrives in the clone that this one borrows from is seen', async () => {
  const source = world.repo('source');
  for (const name of ['lender', 'borrower'])
    source.git(
      'clone',
      '-q',
      ...(name === 'lender' ? ['--no-local', '.'] : ['--shared', '../lender']),
      `../${name}`,
    );
  source.commit('Later', { 'b.txt': 'bee\n' });
  const [lender, borrower] = ['lender', 'borrower'].map(
    (name) => new Repo(world.path('repos', name), world.env),
  );
  const file = world.handoff(source);
  world.write(file, readFileSync(file, 'utf8').replaceAll(source.path, borrower.path));
  expect((await listed())[0].drift.head).toBe('missing');
  lender.git('fetch', '-q');
  expect((await listed())[0].drift.head).toBe('behind');
});

test('a cache inside the repo is no drift', async () => {
  const repo = threeTasks();
  process.env.HANDOFF_DESK_HOME = repo.file('data');
  await listed();
  expect(existsSync(join(repo.path, 'data', 'cache'))).toBe(true);
  expect((await listed()).find(({ row }) => row.title === 'main').drift.verdict).toBe('in-sync');
});
