import { dirname, resolve } from 'node:path';
import type { Added } from '../../../shared/views';
import { count } from '../../../shared/wording';
import { expandHome, shortenHome } from '../../common/paths';
import { ALL_STALE } from '../catalog/catalog';
import { fileId } from '../catalog/read-handoff';
import { Desk } from '../desk/desk';
import { forgetChoice } from '../desk/locate';
import { addPlace, handoffFileAt, togglePlace } from '../desk/places';
import { trustRepo } from '../desk/trust';
import { isFolder } from '../system/files';
import type { WatchedDesk } from '../watch/watched-desk';
import type { Actions } from './context';

/** Names a handoff that is listed already, and otherwise remembers the place. */
export async function openPath({ desk, feed }: WatchedDesk, given: string): Promise<Added> {
  const { catalog } = desk;
  const wanted = fileId(handoffFileAt(expandHome(given)));
  const listedId = (): string | null =>
    [...catalog.entries.values()].find(({ handoff }) => handoff.id === wanted)?.id ?? null;
  let message = '';
  if (!listedId()) await catalog.scan(catalog.hasScanned ? { fixedLocations: true } : ALL_STALE);
  if (!listedId()) {
    const before = catalog.entries.size;
    const { path, kind } = await addPlace(desk, given);
    await catalog.scan({ places: true });
    const gained = count(Math.max(catalog.entries.size - before, 0), 'new handoff');
    message = `Added ${shortenHome(path)}${kind === 'file' ? '' : `: ${gained}`}`;
  }
  await feed.flush();
  return { message, id: listedId() };
}

export const placeActions = {
  'places.add': ({ path }, { watched }) => openPath(watched, path),

  'places.toggle': async ({ id }, { watched: { desk } }) => {
    await togglePlace(desk, id);
    await desk.catalog.scan({ places: true });
  },

  'places.forgetChoice': async ({ id }, { watched: { desk } }) => {
    await forgetChoice(desk, id);
    await desk.catalog.scan({});
  },

  'save.place': async ({ path: given, trust }, { notices, signal }) => {
    const desk = new Desk({ notices, signal });
    const path = resolve(given);
    // Trust first: it fails outside a repo, and a failed call should change nothing.
    const programs = trust
      ? await trustRepo(desk.settings, isFolder(path) ? path : dirname(path), signal)
      : [];
    return { ...(await addPlace(desk, path)), programs };
  },
} satisfies Actions;
