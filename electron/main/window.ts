import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { app, BrowserWindow, dialog, Menu, nativeTheme, screen } from 'electron';
import { PUSH_CHANNEL } from '../../shared/bridge';
import type { Push } from '../../shared/api/page';
import type { WindowFrame } from '../../shared/settings';
import { batched } from '../common/timing';
import { attentionFor } from './attention';
import { restoreBounds } from './bounds';
import { PAGE_ORIGIN } from './page';

const SAVE_DELAY_MS = 500;
const MAX_RELOADS_PER_MINUTE = 3;

export const iconPath = (name: string): string => join(__dirname, 'icons', name);

function offerEditing({ isEditable, selectionText }: Electron.ContextMenuParams): void {
  const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
  if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup();
}

/** The one window. It can be closed and opened again while the app stays in the tray. */
export class MainWindow {
  current: BrowserWindow | null = null;
  frame: WindowFrame = { bounds: null, isMaximized: false };
  /** Settles once the page has its files, or has failed to get them. */
  loaded = Promise.resolve();
  private isListening = false;
  private held: Push[] = [];
  private crashes: number[] = [];

  constructor(private readonly listeners: { onRefocus: () => void; onMoved: (frame: WindowFrame) => void }) {}

  show(): void {
    if (!this.current) return this.create();
    if (this.current.isMinimized()) this.current.restore();
    this.current.show();
  }

  /** State is dropped while no page listens, since a new page asks for it. A user's request waits. */
  push(push: Push): void {
    if (this.isListening) this.current?.webContents.send(PUSH_CHANNEL, JSON.stringify(push));
    else if (['select', 'open', 'command', 'message', 'news'].includes(push.kind)) this.held.push(push);
  }

  showAnd(push: Push): void {
    this.show();
    this.push(push);
  }

  /** The same, without taking the focus from what the user is doing. */
  drawAttention(push: Push, isUrgent: boolean): void {
    const { opensWindow, sign } = attentionFor(process.platform, isUrgent);
    if (!this.current && opensWindow) this.create({ takesFocus: false });
    if (!this.current?.isFocused()) {
      if (sign === 'flash') this.current?.flashFrame(true);
      else app.dock?.setBadge('•');
      if (sign === 'bounce') app.dock?.bounce('informational');
    }
    this.push(push);
  }

  onPageListening(): void {
    this.isListening = true;
    for (const push of this.held.splice(0)) this.push(push);
  }

  private create({ takesFocus } = { takesFocus: true }): void {
    const { bounds, isMaximized } = this.frame;
    const window = new BrowserWindow({
      ...restoreBounds(
        bounds,
        screen.getAllDisplays().map(({ workArea }) => workArea),
      ),
      show: takesFocus,
      minWidth: 720,
      minHeight: 480,
      title: 'Handoff Desk',
      icon: process.platform === 'linux' ? iconPath('window.png') : undefined,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#18191c' : '#ffffff',
      webPreferences: {
        preload: join(__dirname, 'preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
        // Keeps the page's compiled code from the first run on, and not from the third.
        v8CacheOptions: 'bypassHeatCheckAndEagerCompile',
      },
    });
    this.current = window;
    this.loaded = window.loadURL(`${PAGE_ORIGIN}/index.html`).catch(() => undefined);
    if (!takesFocus) window.showInactive();
    if (isMaximized) window.maximize();

    this.rememberFrame(window);
    window.on('closed', () => {
      this.current = null;
      this.isListening = false;
    });
    window.on('focus', () => {
      window.flashFrame(false);
      app.dock?.setBadge('');
    });
    // The focus that comes with opening is no news.
    window.once('blur', () => window.on('focus', this.listeners.onRefocus));
    window.webContents.on('context-menu', (_, place) => offerEditing(place));
    window.webContents.on('render-process-gone', () => this.recover(window));
  }

  private rememberFrame(window: BrowserWindow): void {
    let saved = this.frame;
    const save = (): void => {
      // The system also reports a move as the window opens, and a save outdates the last run's rows.
      if (!isDeepStrictEqual(saved, this.frame)) this.listeners.onMoved((saved = this.frame));
    };
    const saveSoon = batched(save, SAVE_DELAY_MS);
    const onMoved = (): void => {
      this.frame = { bounds: window.getNormalBounds(), isMaximized: window.isMaximized() };
      saveSoon();
    };
    window.on('resize', onMoved).on('move', onMoved).prependListener('closed', save);
  }

  /** All state lives in the engine, so a fresh page loses nothing. */
  private recover(window: BrowserWindow): void {
    this.isListening = false;
    this.crashes = [...this.crashes.filter((time) => Date.now() - time < 60_000), Date.now()];
    if (this.crashes.length > MAX_RELOADS_PER_MINUTE) {
      dialog.showErrorBox(
        'Handoff Desk',
        'The window keeps crashing. Your handoffs and checkpoints are safe, and `handoff-desk list` still works.',
      );
      window.close();
      return;
    }
    this.push({ kind: 'message', text: 'The window crashed and was reloaded. Nothing was lost.' });
    setImmediate(() => window.isDestroyed() || window.reload());
  }
}
