import { rmSync } from 'node:fs';
import { DeskError } from '../../../shared/api/errors';
import { recordsFolder } from '../agents/sessions/record';
import { pathId, reposToKeep } from '../desk/places';
import { FORMATS } from '../formats';
import { worktreeAt } from '../repo/worktrees';
import { RESCAN_ALL } from '../tasks/catalog';
import { copiesFolder } from '../tasks/store/kept';
import { settingsOf } from '../views/status';
import type { Actions } from './context';

export const settingsActions = {
  'settings.read': (_, { live }) => settingsOf(live.desk),

  'settings.setPreferences': async (change, context) => {
    const { live } = context;
    if (change.startAtLogin !== undefined) await context.desktop.setStartAtLogin(change.startAtLogin);
    await live.desk.settings.update((settings) => ({
      ...settings,
      preferences: { ...settings.preferences, ...change },
    }));
    live.emitIfChanged('preferences');
    live.emitIfChanged('status');
    if (change.snapshots) live.monitor.startRefresh();
  },

  'settings.setSource': async ({ format, isOn, options }, { live: { desk, monitor } }) => {
    if (!FORMATS.some(({ id }) => id === format))
      throw new DeskError('bad-input', 'There is no such source.');
    await desk.settings.update((settings) => {
      const old = settings.sources[format];
      const source = { isOn: isOn ?? old?.isOn, options: { ...old?.options, ...options } };
      return { ...settings, sources: { ...settings.sources, [format]: source } };
    });
    await desk.catalog.rearrange();
    monitor.startRefresh();
  },

  'settings.setKept': async ({ id, isKept }, { live: { desk, monitor } }) => {
    const path = reposToKeep(desk).find((each) => pathId(each) === id);
    if (!path) throw new DeskError('not-found', 'That repo is no longer there.');
    // Only a hook may know of it so far, and the choice must follow it through a rename.
    await desk.catalog.memory.learn([worktreeAt(path) ?? []].flat(), desk.repos.forOnePass());
    await desk.settings.update((settings) => ({
      ...settings,
      unkept: [...settings.unkept.filter((each) => each !== path), ...(isKept ? [] : [path])],
    }));
    monitor.startRefresh();
  },
  'settings.clearSnapshots': (_, { live: { desk, monitor } }) => {
    desk.store.clear();
    for (const folder of [copiesFolder(), recordsFolder()]) rmSync(folder, { recursive: true, force: true });
    desk.catalog.list.forgetTexts();
    desk.repos.forgetAll();
    monitor.startRefresh();
  },

  'settings.note': (_, { live }) => live.pastSettings.note(live.desk.settings.value),

  'settings.revert': async ({ from, to }, { live: { desk, monitor, pastSettings }, door }) => {
    await desk.settings.update((settings) => pastSettings.revert(settings, from, to));
    await door.show(RESCAN_ALL);
    monitor.startRefresh();
  },

  'settings.distrust': async ({ id }, { live: { desk, monitor } }) => {
    await desk.settings.update((settings) => ({
      ...settings,
      trusted: Object.fromEntries(Object.entries(settings.trusted).filter(([key]) => pathId(key) !== id)),
    }));
    monitor.startRefresh();
  },
} satisfies Actions;
