import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { hoursAgo } from '../../helpers/stories';
import { FAKE_TOKEN, imprint } from '../../helpers/world';

const left = async (...flags) =>
  JSON.parse((await cli.run('list', '--left-behind', '--json', ...flags)).out).leftBehind;

function write(repo, files, hours = 48) {
  repo.write(files);
  for (const name of Object.keys(files)) utimesSync(repo.file(name), hoursAgo(hours), hoursAgo(hours));
  return repo;
}

const commit = (repo, name = 'lamp.txt', hours = 48) =>
  repo.commit(`Add ${name}`, { [name]: `${name}\n` }, hoursAgo(hours));

/** A repo whose main is pushed, and a worktree on a new branch. */
function made() {
  const main = world.codeRepo();
  main.git('remote', 'add', 'origin', world.repo('origin', null, '--bare').path);
  main.git('push', '-qu', 'origin', 'main');
  return { main, tree: main.worktree(world.path('buoy'), 'buoy') };
}

test.each([
  [
    'an edit',
    ({ tree }) => write(tree, { 'a.txt': 'two\n' }),
    { branch: 'buoy', uncommittedFiles: 1, unpushedCommits: 0 },
  ],
  ['a branch with no upstream', ({ tree }) => commit(tree), { uncommittedFiles: 0, unpushedCommits: 1 }],
  [
    'a detached commit',
    ({ tree }) => (tree.git('switch', '-qd'), commit(tree)),
    { branch: null, unpushedCommits: 1 },
  ],
  ['commits on main', ({ main }) => commit(main), { branch: 'main', unpushedCommits: 1 }],
  [
    'a commit after a push',
    ({ tree }) => (commit(tree), tree.git('push', '-qu', 'origin', 'buoy'), commit(tree, 'more.txt')),
    { unpushedCommits: 1 },
  ],
  [
    'work whose handoff is done',
    ({ tree }) => cli.run('done', world.handoff(write(tree, { 'a.txt': 'two\n' }))),
    { uncommittedFiles: 1 },
  ],
])('%s is left behind, outside the open list', async (_, work, expected) => {
  await work(made());
  expect(await left()).toMatchObject([expected]);
  expect(await cli.list()).toEqual([]);
});

function squash({ main, tree }) {
  commit(tree);
  commit(tree, 'more.txt');
  commit(main, 'other.txt');
  main.git('merge', '-q', '--squash', tree.head());
  main.commit('Squashed');
  main.git('push', '-q');
}

test.each([
  ['a clean worktree', () => undefined],
  ['an edit from today', ({ tree }) => (commit(tree), write(tree, { 'a.txt': 'two\n' }, 20))],
  ['a pushed branch', ({ tree }) => (commit(tree), tree.git('push', '-q', 'origin', 'buoy'))],
  ['a squashed branch', squash],
  ['a squashed detached HEAD', (repos) => (repos.tree.git('switch', '-qd'), squash(repos))],
  ['a commit that another branch has', ({ tree }) => (commit(tree), tree.git('branch', 'backup'))],
  [
    'an edit that is in a stash too',
    ({ tree }) => {
      write(tree, { 'a.txt': 'two\n', 'n.txt': 'new\n' }).git('stash', '-qu');
      write(tree, { 'a.txt': 'two\n', 'n.txt': 'new\n' });
    },
  ],
  [
    'an edit that was committed on main',
    ({ main, tree }) => {
      write(tree, { 'a.txt': 'two\n' });
      main.commit('Two', { 'a.txt': 'two\n' });
      main.commit('Three', { 'a.txt': 'three\n' });
    },
  ],
  [
    'dependencies and lock files',
    ({ tree }) => write(tree, { 'node_modules/a/i.js': 'a\n', 'yarn.lock': 'a\n' }),
  ],
  ['work with an open handoff', ({ tree }) => world.handoff(write(tree, { 'a.txt': 'two\n' }))],
  [
    'main in a repo that is pushed nowhere',
    ({ main }) => (main.git('remote', 'remove', 'origin'), commit(main)),
  ],
  [
    'work that an agent was asked about today',
    ({ tree }) =>
      world
        .claude(write(tree, { 'a.txt': 'two\n' }))
        .ask('Why?')
        .reply('So.'),
  ],
])('%s is not', async (_, work) => {
  work(made());
  expect(await left()).toEqual([]);
});

test('it shows the last request made there, also from above, masked, and changes nothing', async () => {
  const { main, tree } = made();
  write(tree, { 'a.txt': 'two\n' });
  const ask = (agent, folder, hours, text) => {
    const session = world[agent](folder, { at: hoursAgo(hours) })
      .ask(text)
      .edit(tree.file('a.txt'));
    session.reply('Shall I?').ask('yes').reply('Done.');
    utimesSync(session.path, hoursAgo(hours), hoursAgo(hours));
  };
  ask('claude', tree, 90, 'An older one');
  ask('codex', { path: world.root }, 47, `Wire the lamp with ${FAKE_TOKEN}`);
  const before = [main, tree].map(({ path }) => imprint(path));
  expect((await cli.run('list', '--left-behind')).out).toBe(
    `shop  ${tree.path}\n  buoy · 1 uncommitted file · 1 d ago\n  Last request to Codex: Wire the lamp with ••••••\n`,
  );
  expect([main, tree].map(({ path }) => imprint(path))).toEqual(before);
});

test.each(['claude', 'codex'])('it finds a repo that only a finished session of %s names', async (agent) => {
  const repo = write(world.repo('elsewhere'), { 'a.txt': 'two\n' });
  expect(await left()).toEqual([]);
  const session = world[agent](repo, { at: hoursAgo(48) })
    .ask('Wire the lamp')
    .reply('Done.');
  utimesSync(session.path, hoursAgo(48), hoursAgo(48));
  expect(await left()).toMatchObject([
    { worktree: repo.path, lastRequest: { text: 'Wire the lamp', agent } },
  ]);
  expect(await cli.list()).toEqual([]);
});

test('hiding lasts until it is undone', async () => {
  const { tree } = made();
  commit(tree);
  await cli.run('hide', '--left-behind', tree.path);
  expect(await left()).toEqual([]);
  expect(await left('--all')).toMatchObject([{ isHidden: true }]);
  await cli.run('hide', '--left-behind', '--undo', tree.path);
  expect(await left()).toHaveLength(1);
});

test('hiding follows a worktree that is moved', async () => {
  const { main, tree } = made();
  commit(tree);
  await left();
  await cli.run('hide', '--left-behind', tree.path);
  main.git('worktree', 'move', tree.path, `${tree.path}-moved`);
  expect(await left('--all')).toMatchObject([{ isHidden: true, worktree: `${tree.path}-moved` }]);
});

test('work from after it was hidden is listed again', async () => {
  const { tree } = made();
  commit(tree);
  world.write(
    'data/settings.json',
    JSON.stringify({ version: 1, hiddenWork: { [tree.path]: hoursAgo(72) } }),
  );
  expect(await left()).toHaveLength(1);
});

test('a worktree that cannot be read is named, and hides no other', async () => {
  commit(made().tree);
  world.codeRepo('broken').write({ '.git/index': 'garbage' });
  expect(await cli.run('list', '--left-behind')).toMatchObject({
    out: expect.stringContaining('buoy · 1 unpushed commit'),
    err: expect.stringContaining('broken could not be checked'),
  });
});
