import { execFileSync } from 'node:child_process';
import { test as base, expect, type ElectronApplication, type Page } from '@playwright/test';
import { launchApp } from '../../build/scenario/launch';
import { inOrder } from './stories';
import { World } from './world';

/** The real app, as a user sees it. */
export class Window {
  constructor(
    public app: ElectronApplication,
    public page: Page,
  ) {}

  rows = () => this.page.getByRole('grid').getByRole('row');
  row = (title = 'Fix the export') => this.rows().filter({ hasText: title });
  titles = () =>
    this.rows()
      .locator('.row-title')
      .evaluateAll((cells) => cells.map((cell) => cell.getAttribute('title')));
  selected = () => this.page.getByRole('row', { selected: true });
  detail = () => this.page.getByRole('region', { name: 'Detail' });
  verdict = () => this.page.getByRole('group', { name: 'Verdict' });
  dialog = () => this.page.getByRole('dialog');
  status = () => this.page.getByRole('status');
  button = (name: string | RegExp) => this.page.getByRole('button', { name, exact: true });
  view = (name: string) =>
    this.page.getByRole('navigation').getByRole('button', { name: new RegExp(`^${name}`) });
  /** The line that stands for finished, deleted or untouched tasks. */
  fold = (text: string) => this.page.locator('.fold').filter({ hasText: text });
  /** Headings are in brackets, and a fold is its words. */
  outline = () =>
    this.page
      .locator('.list-heading strong, .row-title, .fold-toggle')
      .evaluateAll((all) =>
        all.map((each) => (each.matches('strong') ? `[${each.textContent}]` : each.textContent)),
      );
  mainButton = () => this.page.locator('.main-action');
  headings = () => this.page.locator('.list-heading strong');
  tab = (name: string) => this.page.getByRole('tab', { name }).click();

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Closes the window, as its close button does, and waits until the app has quit. */
  async close() {
    await Promise.all([
      this.app.waitForEvent('close'),
      this.app.evaluate(({ app, BrowserWindow }) =>
        process.platform === 'darwin' ? app.quit() : BrowserWindow.getAllWindows()[0].close(),
      ),
    ]);
  }

  /** No call reaches the engine until `act` has ended, so all that it asks for is answered late. */
  async withSlowEngine(act: () => Promise<unknown>) {
    await this.app.evaluate(() => {
      const { prototype } = process.getBuiltinModule('worker_threads').Worker;
      const { postMessage } = prototype;
      const held = [];
      prototype.postMessage = function (message) {
        const post = () => postMessage.call(this, message);
        return message.m === 'call' ? held.push(post) : post();
      };
      globalThis.release = () => {
        prototype.postMessage = postMessage;
        for (const post of held) post();
      };
    });
    try {
      await act();
    } finally {
      await this.app.evaluate(() => globalThis.release());
    }
  }

  /** On Linux it is read from outside the app, as another program would. */
  clipboard = async () => {
    if (process.platform !== 'linux') return this.app.evaluate(({ clipboard }) => clipboard.readText());
    try {
      return execFileSync('xclip', ['-o', '-selection', 'clipboard'], {
        encoding: 'utf8',
        stdio: 'pipe',
        timeout: 5000,
      });
    } catch {
      return '';
    }
  };

  /** Chooses a command in the app's own menu. */
  menu = (id: string) =>
    this.app.evaluate(({ Menu }, wanted) => Menu.getApplicationMenu()!.getMenuItemById(wanted)!.click(), id);

  /** Ends when all has been read and checked again. */
  async refresh() {
    const done = this.status().getByText('Everything was checked again');
    if (await done.isVisible()) await this.button('Dismiss').click();
    await this.menu('refresh');
    await expect(done).toBeVisible();
  }

  async settings(page: string) {
    await this.view('Settings').click();
    await this.dialog().getByRole('button', { name: page }).click();
  }

  async drop(file: string) {
    const devtools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: [file], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, x: 500, y: 300, data });
  }

  async command(name: string) {
    await this.press('ControlOrMeta+k');
    await this.dialog().getByRole('option', { name }).click();
  }

  /** From now on, notes each label that a row is drawn with, however briefly. Gives those seen, by title. */
  async watchLabels() {
    await this.page.evaluate(() => {
      const seen = (globalThis.labels = {});
      const note = () => {
        for (const row of document.querySelectorAll('.row')) {
          const labels = (seen[row.querySelector('.row-title')!.textContent] ??= []);
          const label = row.querySelector('.verdict')!.textContent;
          if (labels.at(-1) !== label) labels.push(label);
        }
      };
      new MutationObserver(note).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
      note();
    });
    return () => this.page.evaluate(() => globalThis.labels as Record<string, string[]>);
  }

  /** Playwright cannot reach a native file dialog, so this answers the next ones. */
  async pick(path: string) {
    await this.app.evaluate(({ dialog }, picked) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [picked] });
      dialog.showSaveDialog = async () => ({ canceled: false, filePath: picked });
    }, path);
  }

  /** Runs `code` on the engine's thread, through the inspector, and does not wait for it. */
  async inEngine(code: string) {
    await this.app.evaluate(async (_, expression) => {
      const session = new (process.getBuiltinModule('inspector').Session)();
      session.connect();
      const sessionId = await new Promise((resolve) => {
        session.once('NodeWorker.attachedToWorker', ({ params }) => resolve(params.sessionId));
        session.post('NodeWorker.enable', { waitForDebuggerOnStart: false });
      });
      const message = JSON.stringify({ id: 1, method: 'Runtime.evaluate', params: { expression } });
      await new Promise((resolve) => {
        session.once('NodeWorker.receivedMessageFromWorker', resolve);
        session.post('NodeWorker.sendMessageToWorker', { sessionId, message });
      });
      // A session may not end inside one of its own events.
      await new Promise((resolve) => setImmediate(resolve));
      session.disconnect();
    }, `setTimeout(() => { ${code} }, 50)`);
  }

  /** Records what the app hands to the desktop, of which a bare X server has none. */
  async recordDesktop() {
    await this.app.evaluate(({ shell, Menu, Notification, Tray }) => {
      const seen = (globalThis.seen = { opened: [], notifications: [], popup: null, tray: null });
      for (const name of ['openExternal', 'openPath', 'showItemInFolder'])
        shell[name] = async (target) => void seen.opened.push([name, target]);
      Menu.prototype.popup = function () {
        seen.popup = this;
      };
      Notification.isSupported = () => true;
      Notification.prototype.show = function () {
        seen.notifications.push(this);
      };
      const { setContextMenu } = Tray.prototype;
      Tray.prototype.setContextMenu = function (menu) {
        setContextMenu.call(this, (seen.tray = menu));
      };
    });
    const labels = (menu) => () =>
      this.app.evaluate(
        (_, name) => globalThis.seen[name]?.items.map(({ label }) => label).filter(Boolean) ?? [],
        menu,
      );
    return {
      opened: () => this.app.evaluate(() => globalThis.seen.opened),
      notifications: () =>
        this.app.evaluate(() =>
          globalThis.seen.notifications.map(({ title, silent }) => `${title}${silent ? '' : ' (loud)'}`),
        ),
      popup: labels('popup'),
      tray: labels('tray'),
      choose: (menu: 'popup' | 'tray', label: string) =>
        this.app.evaluate(
          (_, [name, text]) =>
            globalThis.seen[name].items.find((item) => item.label.startsWith(text)).click(),
          [menu, label],
        ),
    };
  }
}

interface OpenOptions {
  args?: string[];
  env?: NodeJS.ProcessEnv;
  isEarly?: boolean;
  /** Otherwise motion is off: a click waits until its target stands still, and a fading colour lacks contrast. */
  hasMotion?: boolean;
}

export const test = base.extend<{
  world: World;
  /** Settles once the list is what is on disk or, with `isEarly`, as soon as it takes keys. */
  open: (options?: OpenOptions) => Promise<Window>;
}>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  world: async ({}, use) => {
    const world = new World();
    await use(world);
    world.remove();
  },
  open: async ({ world }, use) => {
    const apps: ElectronApplication[] = [];
    const errors: string[] = [];
    await use(async ({ args, env, isEarly, hasMotion } = {}) => {
      const app = await launchApp({ ...world.env, ...env }, args);
      apps.push(app);
      const page = await app.firstWindow();
      page.on('pageerror', (error) => errors.push(String(error)));
      if (!hasMotion) await page.emulateMedia({ reducedMotion: 'reduce' });
      // The dialogs' status region comes with the last part of the page to load.
      await page.waitForFunction(
        (selector) => document.querySelector(selector) !== null,
        `${isEarly ? '' : '[data-scanned=true] '}.toasts`,
      );
      // The menu and the tray come once the page has loaded.
      await expect.poll(() => app.evaluate(({ Menu }) => Menu.getApplicationMenu() !== null)).toBe(true);
      return new Window(app, page);
    });
    for (const app of apps) await app.close();
    expect(errors).toEqual([]);
  },
});

/** The app on one task a repo, each in sync, in this order. */
export async function openInOrder(world: World, open: () => Promise<Window>, ...titles: string[]) {
  const files = inOrder(world, ...titles);
  const desk = await open();
  await expect(desk.rows().filter({ hasText: 'In sync' })).toHaveCount(titles.length);
  return { desk, files };
}

export const isLinux = process.platform === 'linux';

export { expect };
