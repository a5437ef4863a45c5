import type { Input } from '../../../shared/api/calls';
import type { Added } from '../../../shared/results';
import { isInside } from '../../common/paths';
import { localPath } from '../../common/system/path-forms';
import type { Desk } from '../desk/desk';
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
import { RESCAN_ALL } from '../tasks/catalog';
import { scanForRepos } from '../tasks/find/scan-folders';
import { isTaskFile } from '../transfer/archive';
import { addedSentence, knownTo, listedIdOf, removedSentence } from '../views/places';
import type { Actions, Context } from './context';
import { openTaskFile } from './restore';

/** The worktree around a folder, or else the only one below it. */
function onlyWorktreeAt({ catalog }: Desk, folder: string): string | undefined {
  const below = [...catalog.finder.worktrees.keys()].filter((root) => isInside(root, folder));
  return worktreeAround(folder)?.root ?? (below.length === 1 ? below[0] : undefined);
}

async function add({ path: given, isGlob }: Input<'places.add'>, { door, picked }: Context): Promise<Added> {
  const path = localPath(given);
  if (!isGlob && isTaskFile(path)) return { message: '', id: null, task: openTaskFile(path, picked) };
  const desk = door.desk();
  const listedId = (): string | null => (isGlob ? null : listedIdOf(desk, handoffFileAt(path)));
  if (!listedId()) await door.show(desk.catalog.hasScanned ? { fixedLocations: true } : RESCAN_ALL);
  if (listedId()) return door.show().then(() => ({ message: '', id: listedId() }));

  const before = knownTo(desk);
  const place = await (isGlob ? addGlob : addPlace)(desk, given);
  await door.show(place.kind === 'glob' ? RESCAN_ALL : { places: true });
  const root = place.kind === 'glob' ? undefined : onlyWorktreeAt(desk, place.path);
  // Only a desk that has read the disk can say what the place has brought.
  const message = desk.catalog.hasScanned ? addedSentence(desk, place, before) : '';
  const scan = !message && place.kind === 'folder' ? await scanForRepos(place.path) : null;
  return { message, place, repos: scan?.repos.length, id: listedId(), repo: root && pathId(root) };
}

export const placeActions = {
  'places.add': add,

  'places.trust': async ({ repo }, { door, signal }) => {
    const programs = await trustRepo(door.desk(), door.folderOf(repo), signal);
    door.checkAgain();
    return programs;
  },

  'places.toggle': async ({ id }, { live: { desk } }) => {
    const place = await togglePlace(desk, id);
    await desk.catalog.scan(place?.kind === 'glob' ? RESCAN_ALL : { places: true });
    return place?.origin === 'added' ? removedSentence(desk, place) : null;
  },

  'handoff.hide': async ({ target, isHidden }, { door }) => {
    const { desk, entry } = await door.find(target);
    const path = await setHidden(desk, entry, isHidden);
    await desk.catalog.rearrange();
    return { path, place: hiddenFileId(path) };
  },

  'places.forgetChoice': async ({ id }, { live: { desk } }) => {
    await forgetChoice(desk, id);
    await desk.catalog.scan({});
  },
} satisfies Actions;
