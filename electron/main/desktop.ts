import { clipboard, shell } from 'electron';
import type { Desktop } from '../../shared/api/engine';
import { DeskError } from '../../shared/api/errors';
import { setStartAtLogin } from './login-item';

export const desktop: Desktop = {
  async copy(text) {
    await clipboard.writeText(text);
  },
  trash: (path) => shell.trashItem(path),
  async open(path) {
    const failure = await shell.openPath(path);
    if (failure) throw new DeskError('desktop', failure);
  },
  reveal: (path) => Promise.resolve(shell.showItemInFolder(path)),
  setStartAtLogin,
};
