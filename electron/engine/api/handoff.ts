import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { isFolder, linkStatOf, realPath } from '../base/files';
import type { Checked } from '../check/check';
import { relocate } from '../desk/locate';
import { knownRoot, pathId } from '../desk/places';
import { copiesOf, trashFilesOf } from '../desk/trash';
import { RESCAN_ALL } from '../tasks/catalog';
import { readablePathOf } from '../tasks/entry';
import { changesOf, fileDiffOf, staleDiffOf } from '../views/changes';
import { detailOf } from '../views/detail';
import { citedFileOf, overviewOf } from '../views/overview';
import type { Actions, Context } from './context';

async function show({ id, what }: Input<'handoff.show'>, { live, desktop, notices }: Context): Promise<void> {
  const entry = live.desk.entry(id);
  const { worktree, folder } = entry;
  const path = what === 'repo' ? (worktree?.root ?? folder) : readablePathOf(entry);
  if (!path || !linkStatOf(path)) throw new DeskError('not-found', `${path ?? 'It'} is not on this disk.`);
  // The system may "open" other things by running them, and opens a .handoff with us.
  const isSafe =
    what === 'repo'
      ? isFolder(path) && !/\.app$/i.test(realPath(path))
      : /\.(md|json|txt)$/i.test(realPath(path));
  if (what === 'fileInFolder' || !isSafe) return desktop.reveal(path);
  desktop.open(path).catch((error: unknown) => notices.add(`${path} could not be opened: ${causeOf(error)}`));
}

async function trash(
  { id }: Input<'handoff.trash'>,
  { live: { desk, trashed }, desktop }: Context,
): Promise<void> {
  const entry = desk.entry(id);
  const files = trashFilesOf(entry);
  if (files.length === 0)
    throw new DeskError('bad-input', 'Only a handoff outside a repo can be moved to the Trash.');
  trashed.keep(id, copiesOf(files));
  for (const file of files) {
    await desktop.trash(file).catch((error: unknown) => {
      throw new DeskError(
        'desktop',
        `${file} could not be moved to the Trash, and is still there: ${causeOf(error)}`,
      );
    });
  }
  desk.tasks.change(entry.revision.key, () => ({ gone: { how: 'trashed', at: Date.now() } }));
  await desk.catalog.scan(RESCAN_ALL);
}

async function checkedOf(id: string, { live: { desk, monitor } }: Context): Promise<Checked> {
  const check = desk.results.of(desk.entry(id)) ?? (await monitor.checkAfresh(id)).check;
  return { entry: desk.entry(id), check };
}

export const handoffActions = {
  'handoff.detail': ({ id }, { live }) => detailOf(live.desk, id),
  'handoff.overview': ({ id }, { live, signal }) => overviewOf(live.desk, id, signal),
  'handoff.citedFile': ({ id, index }, { live, signal }) => citedFileOf(live.desk, id, index, signal),

  'handoff.changes': ({ id }, { live: { desk } }) => {
    const entry = desk.entry(id);
    const check = desk.results.of(entry);
    return check && changesOf(desk, { entry, check });
  },

  'handoff.fileDiff': async ({ id, index }, context) =>
    fileDiffOf(context.live.desk, await checkedOf(id, context), index),
  'handoff.staleDiff': async ({ id, index }, context) =>
    staleDiffOf(context.live.desk, await checkedOf(id, context), index),

  'handoff.show': show,
  'handoff.trash': trash,

  'handoff.untrash': async ({ id }, { live: { desk, trashed, feed } }) => {
    await trashed.putBack(id);
    await desk.catalog.scan(RESCAN_ALL);
    await feed.flush();
  },

  'handoff.relocate': async ({ id, to }, { live: { desk } }) => {
    const [folder, isForParent] =
      'repo' in to ? [knownRoot(desk, to.repo), to.isForParent] : [to.folder, false];
    const warning = await relocate(desk, desk.entry(id), folder, isForParent);
    await desk.catalog.scan({});
    return warning;
  },

  'handoff.chooseWorktree': ({ id, worktree: chosen }, { live: { desk } }) => {
    const root = desk.entry(id).whereabouts.worktrees.find((each) => pathId(each) === chosen);
    if (chosen && !root) throw new DeskError('not-found', 'That worktree is no longer there.');
    return desk.mark([id], { worktree: root });
  },
} satisfies Actions;
