import { homedir } from 'node:os';
import { join } from 'node:path';
import { dialog } from 'electron';
import { DeskError } from '../../shared/api/errors';
import type { MainWindow } from './window';

function parentOf({ current }: MainWindow): Electron.BrowserWindow {
  if (!current) throw new DeskError('desktop', 'The window is closed.');
  return current;
}

export async function pickExisting(
  window: MainWindow,
  kind: 'folder' | 'file',
  title: string,
): Promise<string | null> {
  const properties: Electron.OpenDialogOptions['properties'] =
    kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'];
  const { canceled, filePaths } = await dialog.showOpenDialog(parentOf(window), {
    title,
    message: title,
    defaultPath: homedir(),
    properties,
  });
  return canceled ? null : (filePaths[0] ?? null);
}

export async function pickNewFile(window: MainWindow, name: string, title: string): Promise<string | null> {
  const { canceled, filePath } = await dialog.showSaveDialog(parentOf(window), {
    title,
    defaultPath: join(homedir(), name),
  });
  return canceled ? null : filePath;
}
