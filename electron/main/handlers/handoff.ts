import { join } from 'node:path';
import { shell } from 'electron';
import type { Request } from '../../../shared/ipc';
import { EVERYTHING } from '../../engine/catalog/catalog';
import { knownRoot, relocate } from '../../engine/places';
import { rescueFiles, rescuePatch } from '../../engine/snapshots/rescue';
import { snapshotKey } from '../../engine/snapshots/store';
import { sourceOf } from '../../engine/formats';
import { causeOf, DeskError } from '../../common/errors';
import { entriesOf, isFolder, linkStatOf, realPath } from '../../engine/system/files';
import { trashFilesOf } from '../../engine/trash';
import { trustRepo } from '../../engine/trust';
import { changesOf, fileDiffOf } from '../../engine/views/changes';
import { detailOf, listedFileOf, overviewOf } from '../../engine/views/detail';
import type { App, Handlers } from '../ipc';
import { pickExisting, pickNewFile } from '../pickers';
import { copyCommand, copyPrompt, copyText, launchAgent } from '../resume';

/** More than one, since the page may still hold the last while it asks for the next. */
const FOLLOWED_DETAILS = 4;

function show({ desk }: App, { id, what }: Request<'handoff.show'>): void {
  const { handoff, checkout, folder } = desk.entry(id);
  const path = what === 'repo' ? (checkout?.root ?? folder) : handoff.path;
  if (!path || !linkStatOf(path)) throw new DeskError(`${path ?? 'It'} is not on this disk.`);
  // The system may "open" other things by running them, and opens a .handoff with us.
  const isSafe =
    what === 'repo'
      ? isFolder(path) && !/\.app$/i.test(realPath(path))
      : /\.(md|json|txt)$/i.test(realPath(path));
  if (what === 'fileInFolder' || !isSafe) return shell.showItemInFolder(path);
  // On Linux this can take as long as the program stays open.
  void shell
    .openPath(path)
    .then((failure) => failure && desk.notify(`${path} could not be opened: ${failure}`));
}

async function rescue({ desk, window }: App, { id, as }: Request<'handoff.rescue'>): Promise<string | null> {
  const { handoff, repo } = desk.entry(id);
  const snapshot = desk.snapshots.read(snapshotKey(handoff));
  if (!snapshot) throw new DeskError('There is no snapshot of this handoff.');
  const name = `${repo?.name ?? 'work'}-rescued-${new Date().toISOString().slice(0, 19).replace(/\D/g, '')}`;
  const picked = await (as === 'patch'
    ? pickNewFile(window, `${name}.patch`, 'Save the patch')
    : pickExisting(window, 'folder', 'Rescue the files to'));
  if (!picked) return null;
  const { message, warnings } = await (as === 'patch'
    ? rescuePatch(snapshot, desk.snapshots, picked)
    : rescueFiles(snapshot, desk.snapshots, entriesOf(picked).length > 0 ? join(picked, name) : picked));
  return [message, ...warnings].join(' ');
}

async function trash({ desk }: App, id: string): Promise<void> {
  const files = trashFilesOf(desk.entry(id));
  if (files.length === 0) throw new DeskError('Only a handoff outside a repo can be moved to the Trash.');
  for (const file of files) {
    await shell.trashItem(file).catch((error: unknown) => {
      throw new DeskError(`${file} could not be moved to the Trash, and is still there: ${causeOf(error)}`);
    });
  }
  await desk.catalog.scan(EVERYTHING);
}

export function handoffHandlers(app: App): Handlers<'handoff'> {
  const { desk, window, live, detailed } = app;
  return {
    'handoff.detail': ({ id }) => {
      if (!detailed.includes(id)) detailed.unshift(id);
      detailed.splice(FOLLOWED_DETAILS);
      return detailOf(desk, id);
    },
    'handoff.overview': ({ id }) => overviewOf(desk, id),
    'handoff.changes': ({ id }) => {
      const entry = desk.entry(id);
      const check = desk.checker.resultFor(entry);
      return check && changesOf(desk, entry, check);
    },
    'handoff.fileDiff': async ({ id, index }) => {
      const check = desk.checker.resultFor(desk.entry(id)) ?? (await desk.checkAfresh(id)).check;
      return fileDiffOf(desk, desk.entry(id), check, index);
    },
    'handoff.listedFile': ({ id, index }) => listedFileOf(desk, id, index),
    'handoff.copyPrompt': ({ id }) => copyPrompt(desk, id),
    'handoff.copyCommand': (request) => copyCommand(desk, request),
    'handoff.launch': (request) => launchAgent(desk, request),
    'handoff.copyExtra': ({ id, index }) => {
      const { handoff } = desk.entry(id);
      const extra = sourceOf(handoff).extras?.(handoff)[index];
      if (!extra) throw new DeskError('There is nothing more to copy.');
      return copyText(extra.text);
    },
    'handoff.copyWayBack': async ({ id }) => {
      const command = (await overviewOf(desk, id)).decision?.command;
      if (!command) throw new DeskError('The repo no longer needs a decision.');
      await copyText(command);
    },
    'handoff.keepOpen': ({ id, isKeptOpen }) => desk.mark([id], { isKeptOpen }),
    'handoff.show': (request) => show(app, request),
    'handoff.rescue': (request) => rescue(app, request),
    'handoff.trash': ({ id }) => trash(app, id),
    'handoff.trust': async ({ id }) => {
      const { folder } = desk.entry(id);
      if (folder) await trustRepo(desk.settings, folder);
      live.refresh().catch(live.report);
    },
    'handoff.locate': async ({ id, clone }) => {
      const folder = clone ? knownRoot(desk, clone) : await pickExisting(window, 'folder', 'Locate the repo');
      if (folder) await relocate(desk, desk.entry(id), folder);
      await desk.catalog.scan({});
    },
  };
}
