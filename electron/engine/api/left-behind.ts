import { DeskError } from '../../../shared/api/errors';
import { knownAgent } from '../agents';
import { findStarter, startAgent } from '../agents/launch/start';
import { leftBehind } from '../desk/left-behind';
import { knownRoot } from '../desk/places';
import { worktreeAround } from '../repo/worktrees';
import { worktreesAt } from '../tasks/find/scope';
import type { Actions } from './context';

export const leftBehindActions = {
  'leftBehind.list': async ({ repo }, { door, signal }) => {
    const folder = repo === undefined ? null : door.folderOf(repo);
    const isWanted = folder ? worktreesAt(folder) : () => true;
    return leftBehind(await door.deskWithTasks(folder), isWanted, signal);
  },

  'leftBehind.hide': async ({ repo, isHidden }, { door }) => {
    const root = worktreeAround(door.folderOf(repo))?.root;
    if (!root) throw new DeskError('bad-input', `${repo} is not in a git repo.`);
    await door.desk().settings.update((settings) => {
      const others = Object.entries(settings.hiddenWork).filter(([each]) => each !== root);
      const own = isHidden ? { [root]: new Date().toISOString() } : {};
      return { ...settings, hiddenWork: { ...Object.fromEntries(others), ...own } };
    });
    return root;
  },

  'leftBehind.open': async ({ repo, agent }, { live: { desk } }) => {
    const root = knownRoot(desk, repo);
    await startAgent(await findStarter(knownAgent(agent), desk.preferences.terminal), root, null);
    desk.lookForAgents();
  },
} satisfies Actions;
