import { expect, onTestFinished } from 'vitest';
import { createEngine } from '../../electron/engine';
import { RESCAN_ALL } from '../../electron/engine/tasks/catalog';
import { readHandoff } from '../../electron/engine/tasks/read/handoff';
import { Desk } from '../../electron/engine/desk/desk';
import { formatOf } from '../../electron/engine/formats';
import { RowFeed } from '../../electron/engine/views/feed';
import { Monitor } from '../../electron/engine/desk/watch/monitor';
import { world } from './setup';

export async function loadedDesk() {
  const desk = new Desk();
  await desk.catalog.scan(RESCAN_ALL);
  const idOf = (path: string) =>
    [...desk.catalog.entries.values()].find(({ handoff }) => handoff.path === path)!.id;
  return { desk, idOf };
}

/** A desk that is kept up to date, for tests that look inside it. */
export async function liveDesk() {
  const desk = new Desk();
  const monitor = new Monitor(desk);
  const updates = [];
  const feed = new RowFeed(desk, (update) => updates.push(update));
  /** Settles once no check is under way that began before now. */
  const checked = () =>
    Promise.allSettled([...desk.catalog.entries.keys()].map((id) => monitor.checkAfresh(id)));
  onTestFinished(async () => {
    monitor.stop();
    // A check under way may still be writing a snapshot.
    await checked();
  });
  await monitor.start();
  const rows = () => [...feed.rows.values()];
  const row = (title = 'Fix the export') => rows().find((each) => each.title === title);
  return {
    desk,
    stop: () => monitor.stop(),
    feed,
    updates,
    checked,
    rows,
    row,
    badge: (title?: string) => row(title)?.badge,
    titles: () =>
      rows()
        .map(({ title }) => title)
        .sort(),
  };
}

/** The engine as the window runs it, with a desktop that notes what it is asked. */
export async function startedEngine() {
  const asked = [];
  const note = (action) => async (argument) => void asked.push([action, argument]);
  const actions = ['copy', 'trash', 'open', 'reveal', 'setStartAtLogin'];
  const engine = createEngine(Object.fromEntries(actions.map((action) => [action, note(action)])));
  onTestFinished(() => engine.close());
  const rows = new Map();
  engine.subscribe('rows', (update) => update.rows.forEach((row) => rows.set(row.id, row)));
  await engine.call('rows.shown', { visible: [], selected: null });
  await engine.call('desk.start', undefined);
  const checkedRow = async () => {
    const find = () => [...rows.values()].find(({ badge }) => badge !== 'checking');
    await expect.poll(find).toBeDefined();
    return find();
  };
  return { engine, asked, checkedRow };
}

/** One call, as the command line makes it, without the cost of a process. */
export const ask = (name, input) => createEngine().call(name, input);

export const report = (target: string) => ask('report.check', { target });

/** As `world.snapshotted`, without the cost of a process. */
export async function snapshotted(name = 'shop', story = {}) {
  const made = world.dirty(name, story);
  await report(made.file);
  return made;
}

export const openRows = async () => (await ask('report.rows', { includesClosed: false })).items;

export const openTitles = async () => (await openRows()).map(({ title }) => title);

/** The blocks that a handoff's format shows of it. */
export const blocksOf = (handoff) => formatOf(handoff).describe(handoff, { cited: null, options: {} });

/** Reads `content` as the app would if it were saved under `name`. */
export const parsed = (content: string | Buffer, name = 'home/.mstack/handoffs/shop/note.md') =>
  readHandoff(world.write(name, content)).handoff;
