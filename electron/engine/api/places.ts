import { dirname, resolve } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Added } from '../../../shared/results';
import { expandHome, isInside } from '../../common/paths';
import { isFolder } from '../base/files';
import { Desk } from '../desk/desk';
import { forgetChoice } from '../desk/locate';
import {
  addGlob,
  addPlace,
  handoffFileAt,
  hiddenFileId,
  pathId,
  setHidden,
  togglePlace,
  trustRepo,
} from '../desk/places';
import { worktreeAround } from '../repo/worktrees';
import { ALL_STALE } from '../tasks/catalog';
import { isTaskFile } from '../transfer/archive';
import { addedSentence, listedIdOf, removedSentence } from '../views/places';
import type { Actions } from './context';
import type { WatchedDesk } from './live-desk';
import { openTaskFile } from './picked';
import { loadTarget } from './targets';

/** The worktree around a folder, or else the only one below it. */
function onlyWorktreeAt({ catalog }: Desk, folder: string): string | undefined {
  const below = [...catalog.finder.worktrees.keys()].filter((root) => isInside(root, folder));
  return worktreeAround(folder)?.root ?? (below.length === 1 ? below[0] : undefined);
}

/** Names a handoff that is listed already, and otherwise remembers the place. */
async function openPath({ desk, feed }: WatchedDesk, given: string): Promise<Added> {
  const { catalog } = desk;
  const listedId = (): string | null => listedIdOf(desk, handoffFileAt(expandHome(given)));
  let added: Omit<Added, 'id'> = { message: '' };
  if (!listedId()) await catalog.scan(catalog.hasScanned ? { fixedLocations: true } : ALL_STALE);
  if (!listedId()) {
    const before = catalog.entries;
    const place = await addPlace(desk, given);
    await catalog.scan(place.kind === 'glob' ? ALL_STALE : { places: true });
    const root = place.kind === 'glob' ? undefined : onlyWorktreeAt(desk, place.path);
    added = { message: addedSentence(desk, place, before), repo: root && pathId(root) };
  }
  await feed.flush();
  return { ...added, id: listedId() };
}

export const placeActions = {
  'places.add': ({ path }, { watched }) =>
    isTaskFile(expandHome(path))
      ? { message: '', id: null, task: openTaskFile(expandHome(path)) }
      : openPath(watched, path),

  'places.toggle': async ({ id }, { watched: { desk } }) => {
    const place = await togglePlace(desk, id);
    await desk.catalog.scan(place?.kind === 'glob' ? ALL_STALE : { places: true });
    return place?.origin === 'added' ? removedSentence(desk, place) : null;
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
    const programs = trust ? await trustRepo(desk, isFolder(path) ? path : dirname(path), signal) : [];
    return { ...(await addPlace(desk, path)), programs };
  },
} satisfies Actions;
