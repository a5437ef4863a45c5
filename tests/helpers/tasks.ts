import { expect } from 'vitest';
import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { Repo } from '../../build/scenario/repo';
import { overviewOf } from '../../electron/engine/views/overview';
import { ask, liveDesk, loadedDesk, report } from './desk';
import { world } from './setup';
import { BASE } from './work';

export const DONE = { doneAt: '2026-12-25T00:00:00Z' };

export const shop = () => world.codeRepo('shop', { 'a.txt': BASE, '.gitignore': '.trees\n' });

/** A task on the branch `lamp`, with two commits of its own, in the repo's main folder or a worktree at `path`. */
export function onLamp({ path = '', repo = shop(), dirty = {} } = {}) {
  if (!path) repo.git('switch', '-qc', 'lamp');
  const own = path ? repo.worktree(path, 'lamp') : repo;
  own.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  const commit = own.commit('Wire it up', { 'a.txt': `${BASE}wire\n` });
  const file = world.handoff(own.write(dirty));
  return { repo, own, file, commit, now: () => report(file) };
}

export const inWorktree = (options = {}) => onLamp({ path: world.path('trees/shop-lamp'), ...options });

export function squash(repo: Repo, branch = 'lamp') {
  repo.git('merge', '-q', '--squash', branch);
  repo.git('commit', '-qm', 'The lamp');
  return repo.head();
}

export function cloneOf(origin: Repo, path: string, ...options: string[]) {
  origin.git('clone', '-q', ...options, `file://${origin.path}`, path);
  return new Repo(path, world.env);
}

/** The handoff of `repo` as it would be written where that lies at `path`. */
export const writtenAt = (path: string, repo: Repo, story = {}) =>
  writeMstack(world.home, { ...stateOf(repo), path }, story);

export const allRows = async () => (await ask('report.rows', { includesClosed: true })).items;

export const statesByTitle = async () =>
  Object.fromEntries((await allRows()).map(({ title, state }) => [title, state]));

export async function mark(file: string, change: object) {
  const { desk, idOf } = await loadedDesk();
  await desk.mark([idOf(file)], change);
}

export async function overview(file: string) {
  const { desk, idOf } = await loadedDesk();
  await desk.checkAfresh(idOf(file));
  return overviewOf(desk, idOf(file));
}

export const moveOn = (repo) => repo.commit('Other work', { 'other.txt': 'other\n' });

/** Takes a task through its life under a live desk. */
export async function expectFollowedLive() {
  const { repo } = onLamp();
  const path = world.path('shop-lamp');
  const { row } = await liveDesk();
  const steps: [() => unknown, object][] = [
    [() => {}, { badge: 'in-sync', branch: 'lamp', worktreeName: null }],
    [() => repo.git('switch', '-q', 'main'), { badge: 'parked' }],
    [() => repo.git('worktree', 'add', '-q', path, 'lamp'), { badge: 'in-sync', worktreeName: 'shop-lamp' }],
    [() => world.write(`${path}/lamp.txt`, 'brighter\n'), { badge: 'drifted' }],
    [
      () => repo.git('-C', path, 'commit', '-qam', 'Brighter'),
      { summary: '1 of its files changed; 1 new commit' },
    ],
    [() => repo.git('-C', path, 'branch', '-m', 'beacon'), { badge: 'drifted', branch: 'beacon' }],
    [() => squash(repo, 'beacon'), { badge: 'finished' }],
    [() => repo.git('worktree', 'remove', path), { badge: 'finished', worktreeName: null }],
  ];
  for (const [change, expected] of steps) {
    change();
    await expect.poll(row, { message: `${change}` }).toMatchObject(expected);
  }
}

export const noteText = (title = 'Buoy lights', step = 'Wire the lamp', more = '') =>
  `# ${title}\n\n## Next steps\n- ${step}\n${more}`;

/** Writes a plain handoff, and lets the app see it. */
export async function note(repo: Repo, text = noteText(), name = 'HANDOFF.md') {
  const file = repo.write({ [name]: text }).file(name);
  await report(file);
  return file;
}

/** The shop, on a branch with one commit of its own. */
export function onBuoy(repo = shop()) {
  repo.git('switch', '-qc', 'buoy');
  repo.commit('Add the lamp', { 'lamp.txt': 'lamp\n' });
  return repo;
}
