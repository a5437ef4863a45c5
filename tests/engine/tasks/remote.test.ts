import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf, shop } from '../../helpers/tasks';
import { imprint } from '../../helpers/world';

function cloned() {
  const origin = world.repo('origin', { 'a.txt': 'one\n', 'b.txt': 'bee\n' });
  const repo = cloneOf(origin, world.path('clone'));
  const moveOrigin = () => ['two\n', 'three\n'].map((text) => origin.commit('Theirs', { 'a.txt': text }));
  return { origin, repo, moveOrigin };
}

test('with no upstream there is nothing to say', async () => {
  expect((await cli.check(world.handoff(shop()))).remote).toBeNull();
});

test('an upstream that has moved is told, and the verdict stays', async () => {
  const { repo, moveOrigin } = cloned();
  const file = world.handoff(repo.write({ 'a.txt': 'mine\n' }));
  moveOrigin();
  repo.git('fetch', '-q');
  expect(await cli.check(file)).toMatchObject({
    code: 0,
    drift: { verdict: 'in-sync' },
    remote: { upstream: 'origin/main', ahead: 0, behind: 2 },
    prompt: expect.stringMatching(/On "origin\/main", .* "a.txt" was changed.*"origin" is 2 commits ahead/),
  });
  expect((await cli.run('check', file)).out).toMatch(
    /origin is 2 commits ahead[^]*a.txt was changed on origin\/main/,
  );
});

test.each([
  ['another file', (repo) => repo.write({ 'b.txt': 'mine\n' }), ['origin is 2 commits ahead.'], []],
  [
    'that file in a commit',
    (repo) => repo.commit('Mine', { 'a.txt': 'mine\n' }),
    ['origin is 2 commits ahead.', '1 commit not pushed.'],
    [{ path: 'a.txt', on: 'origin/main' }],
  ],
])(
  'after an edit to %s, the news says whether the upstream touches it',
  async (_, edit, branchNews, staleFiles) => {
    const { repo, moveOrigin } = cloned();
    edit(repo);
    const file = world.handoff(repo);
    moveOrigin();
    repo.git('fetch', '-q');
    expect(await report(file)).toMatchObject({ branchNews, drift: { staleFiles } });
  },
);

test('a commit that is not pushed is told in the prompt', async () => {
  const { repo } = cloned();
  repo.commit('Mine');
  expect(await report(world.handoff(repo))).toMatchObject({
    remote: { ahead: 1, behind: 0 },
    prompt: expect.stringContaining('1 commit not pushed'),
  });
});

test('we never fetch', async () => {
  const { repo, moveOrigin } = cloned();
  const file = world.handoff(repo);
  moveOrigin();
  const before = imprint(repo.path);
  expect(await report(file)).toMatchObject({ remote: { ahead: 0, behind: 0 }, branchNews: [] });
  expect(imprint(repo.path)).toEqual(before);
});

test("a parked task is told of its own branch's upstream", async () => {
  const { repo, moveOrigin } = cloned();
  const file = world.handoff(repo);
  repo.git('switch', '-qc', 'other');
  moveOrigin();
  repo.git('fetch', '-q');
  expect((await report(file)).remote).toEqual({ upstream: 'origin/main', ahead: 0, behind: 2 });
});

test('an upstream that was deleted is none', async () => {
  const { origin, repo } = cloned();
  repo.git('switch', '-qc', 'lamp');
  repo.git('push', '-qu', 'origin', 'lamp');
  const file = world.handoff(repo);
  origin.git('branch', '-D', 'lamp');
  repo.git('fetch', '-q', '--prune');
  expect((await report(file)).remote).toBeNull();
});
