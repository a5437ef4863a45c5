import { dirname, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Added } from '../../../shared/views';
import { count } from '../../../shared/wording';
import { expandHome, shortenHome } from '../../common/paths';
import { ALL_STALE } from '../catalog/catalog';
import { fileId } from '../catalog/read-handoff';
import { Desk } from '../desk/desk';
import { forgetChoice } from '../desk/locate';
import { addGlob, addPlace, handoffFileAt, hiddenFileId, setHidden, togglePlace } from '../desk/places';
import { trustRepo } from '../desk/trust';
import { isFolder } from '../system/files';
import { isTaskFile } from '../transfer/archive';
import { openTaskFile } from '../transfer/picked';
import type { WatchedDesk } from '../watch/watched-desk';
import type { Actions } from './context';
import { loadTarget } from './targets';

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
    await catalog.scan(kind === 'glob' ? ALL_STALE : { places: true });
    const gained = count(Math.max(catalog.entries.size - before, 0), 'new handoff');
    message = `Added ${shortenHome(path)}${kind === 'file' ? '' : `: ${gained}`}`;
  }
  await feed.flush();
  return { message, id: listedId() };
}

export const placeActions = {
  'places.add': ({ path }, { watched }) =>
    isTaskFile(expandHome(path))
      ? { message: '', id: null, task: openTaskFile(expandHome(path)) }
      : openPath(watched, path),

  'places.toggle': async ({ id }, { watched: { desk } }) => {
    const { globs } = desk.settings.value;
    await togglePlace(desk, id);
    await desk.catalog.scan(desk.settings.value.globs.length === globs.length ? { places: true } : ALL_STALE);
  },

  'handoff.hide': async ({ id }, { watched: { desk } }) => {
    const path = await setHidden(desk, desk.entry(id), true);
    await desk.catalog.rearrange();
    return hiddenFileId(path);
  },

  'save.hiding': async ({ target, isHidden }, context) => {
    const { desk, entry } = await loadTarget(target, context);
    return setHidden(desk, entry, isHidden);
  },

  'save.glob': async ({ glob }, { notices, signal }) =>
    (await addGlob(new Desk({ notices, signal }), glob)).path,

  'places.forgetChoice': async ({ id }, { watched: { desk } }) => {
    await forgetChoice(desk, id);
    await desk.catalog.scan({});
  },

  'save.place': async ({ path: given, trust }, { notices, signal }) => {
    const desk = new Desk({ notices, signal });
    const path = resolve(given);
    if (isTaskFile(path))
      throw new DeskError(
        'bad-input',
        `${given} is an archive. An exported task comes in with: handoff-desk import FILE --to DIR`,
      );
    // Trust first: it fails outside a repo, and a failed call should change nothing.
    const programs = trust
      ? await trustRepo(desk.settings, isFolder(path) ? path : dirname(path), signal)
      : [];
    return { ...(await addPlace(desk, path)), programs };
  },
} satisfies Actions;
