import { placeId, togglePlace } from '../../engine/places';
import { SOURCES } from '../../engine/formats';
import { DeskError } from '../../common/errors';
import { settingsOf } from '../../engine/views/status';
import type { App, Handlers } from '../ipc';
import { setStartAtLogin } from '../login-item';
import { openPath } from '../open-path';
import { pickExisting } from '../pickers';

export function settingsHandlers(app: App, applyPreferences: () => void): Handlers<'settings' | 'places'> {
  const { desk, live, window } = app;
  const refresh = (): void => void live.refresh().catch(live.report);
  return {
    'settings.read': () => settingsOf(desk),
    'settings.setPreferences': async (change) => {
      if (change.startAtLogin !== undefined) await setStartAtLogin(change.startAtLogin);
      await desk.settings.update((settings) => ({
        ...settings,
        preferences: { ...settings.preferences, ...change },
      }));
      applyPreferences();
      if (change.snapshots) refresh();
    },
    'settings.setSource': async ({ format, isOn, options }) => {
      if (!SOURCES.some((source) => source.format === format))
        throw new DeskError('There is no such source.');
      await desk.settings.update((settings) => {
        const old = settings.sources[format];
        return {
          ...settings,
          sources: {
            ...settings.sources,
            [format]: { isOn: isOn ?? old?.isOn, options: { ...old?.options, ...options } },
          },
        };
      });
      await desk.catalog.rearrange();
      refresh();
    },
    'settings.clearSnapshots': async () => {
      await desk.snapshots.clear();
      refresh();
    },
    'settings.distrust': async ({ id }) => {
      await desk.settings.update((settings) => ({
        ...settings,
        trusted: Object.fromEntries(Object.entries(settings.trusted).filter(([key]) => placeId(key) !== id)),
      }));
      refresh();
    },
    'places.add': ({ path }) => openPath(app, path),
    'places.pick': async ({ kind }) => {
      const path = await pickExisting(
        window,
        kind,
        kind === 'file' ? 'Add a handoff' : 'Add a repo, or a folder of repos',
      );
      return path ? openPath(app, path) : null;
    },
    'places.toggle': async ({ id }) => {
      await togglePlace(desk, id);
      await desk.catalog.scan({ places: true });
    },
  };
}
