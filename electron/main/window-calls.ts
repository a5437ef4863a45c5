// The page's calls that need a dialog, a menu or the desktop.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { app, shell } from 'electron';
import type { Engine } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { INSTALL_SKILL } from '../../shared/wording';
import { log, logFile } from '../common/log';
import { desktop } from './desktop';
import type { WindowHandlers } from './ipc';
import { popUpMenu } from './menu';
import { pickExisting, pickNewFile } from './pickers';
import type { MainWindow } from './window';

/** A folder that the user picks gets a new one inside it, unless it is empty. */
const holdsAnything = (folder: string): Promise<boolean> =>
  readdir(folder).then(
    (names) => names.length > 0,
    () => false,
  );

export function windowHandlers(engine: Engine, window: MainWindow, onListen: () => void): WindowHandlers {
  return {
    'page.listen': onListen,

    'handoff.rescue': async ({ id, as }) => {
      const name = await engine.call('handoff.rescueName', { id });
      const path = await (as === 'patch'
        ? pickNewFile(window, `${name}.patch`, 'Save the patch')
        : pickExisting(window, 'folder', 'Rescue the files to'));
      if (!path) return null;
      const destination = as === 'files' && (await holdsAnything(path)) ? join(path, name) : path;
      const { message, warnings } = await engine.call('handoff.rescueTo', {
        target: id,
        as,
        path: destination,
      });
      return [message, ...warnings].join(' ');
    },

    'handoff.locate': async ({ id, clone, isForParent }) => {
      if (clone) return engine.call('handoff.relocate', { id, to: { repo: clone, isForParent } });
      const folder = await pickExisting(window, 'folder', 'Locate the repo');
      return folder ? engine.call('handoff.relocate', { id, to: { folder } }) : null;
    },

    'restore.pick': async ({ id, what }) => {
      const path = await pickExisting(
        window,
        'folder',
        what === 'clone' ? 'Choose the clone' : 'Make the worktree in',
      );
      if (!path) return;
      const isParent = what === 'folder' && (await holdsAnything(path));
      await engine.call('restore.choose', { target: id, what: isParent ? 'parent' : what, path });
    },

    'export.pick': async ({ id, name, withLaterWork }) => {
      const path = await pickNewFile(window, basename(name), 'Export the task');
      return path ? engine.call('export.write', { target: id, path, withLaterWork }) : null;
    },

    'places.pick': async ({ kind }) => {
      if (kind === 'task') {
        const path = await pickExisting(window, 'file', 'Import a task');
        return path ? { message: '', id: null, task: await engine.call('restore.openFile', { path }) } : null;
      }
      const title = kind === 'file' ? 'Add a handoff' : 'Add a repo, or a folder of repos';
      const path = await pickExisting(window, kind, title);
      return path ? engine.call('places.add', { path }) : null;
    },

    'system.copyInstallCommand': () => desktop.copy(INSTALL_SKILL),

    'system.openLink': async ({ url }) => {
      if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
        throw new DeskError('bad-input', 'Only http and https links open.');
      await shell.openExternal(new URL(url).href);
    },

    // Not through the engine, since the log is wanted most when that is down.
    'system.showLog': () => {
      log(`Handoff Desk ${app.getVersion()}, Electron ${process.versions.electron}, ${process.platform}`);
      desktop.open(logFile()).catch(() => desktop.reveal(logFile()));
    },

    'system.menu': (menu) => popUpMenu(window, menu),
  };
}
