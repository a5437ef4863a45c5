// Handoffs in the standings that the list tells apart.
import { utimesSync } from 'node:fs';
import { hoursAgo } from '../../build/demo/stage';
import type { World } from './world';

export { hoursAgo };

export const minutesAgo = (minutes: number) => hoursAgo(minutes / 60);

/** One handoff a repo, in sync and listed in this order. Gives their files. */
export const inOrder = (world: World, ...titles: string[]) =>
  titles.map((title, index) =>
    world.handoff(world.repo(`repo-${index}`), { title, written: hoursAgo(index + 1) }),
  );

export function lost(world: World, title = 'Lost', hours = 1) {
  const made = world.snapshotted('lost', { title, written: hoursAgo(hours) });
  made.repo.git('reset', '-q', '--hard');
  return made;
}

export function merged(world: World, title = 'Shipped', hours = 1) {
  const repo = world.repo(title.toLowerCase());
  repo.git('switch', '-qc', 'feature');
  repo.commit('Feature', { 'f.txt': '' });
  world.handoff(repo, { title, written: hoursAgo(hours) });
  repo.git('switch', '-q', 'main');
  repo.git('merge', '-q', 'feature');
  return repo;
}

export const interrupted = (world: World, resetsAt = hoursAgo(-2), hours = 1) =>
  world
    .claude(world.repo('stopped'), { at: hoursAgo(hours) })
    .ask('Stopped')
    .hitUsageLimit(resetsAt);

/** Each on a branch of its own, written and saved 40 days ago. */
export function dormant(world: World, repo, ...titles: string[]) {
  return titles.map((title, index) => {
    const written = hoursAgo(40 * 24 + index);
    repo.git('switch', '-qc', `old-${index}`);
    const file = world.handoff(repo, { title, written });
    utimesSync(file, written, written);
    repo.git('switch', '-q', 'main');
    return file;
  });
}

export const doneTitles = (world: World) =>
  world
    .list('--all')
    .flatMap(({ state, title }) => (state === 'done' ? title : []))
    .sort();
