import { onTestFinished } from 'vitest';
import { EVERYTHING } from '../../electron/engine/catalog/catalog';
import { readHandoff } from '../../electron/engine/catalog/read-handoff';
import { Desk } from '../../electron/engine/desk';
import { RowFeed } from '../../electron/engine/views/feed';
import { Monitor } from '../../electron/engine/watch/monitor';
import { world } from './setup';

export async function loadedDesk() {
  const desk = new Desk();
  await desk.catalog.scan(EVERYTHING);
  const idOf = (path: string) =>
    [...desk.catalog.entries.values()].find(({ handoff }) => handoff.path === path)!.id;
  return { desk, idOf };
}

/** The engine as the window runs it. */
export async function liveDesk() {
  const desk = new Desk();
  const live = new Monitor(desk);
  const updates = [];
  const feed = new RowFeed(desk, (update) => updates.push(update));
  onTestFinished(async () => {
    live.stop();
    // A check under way may still be writing a snapshot.
    await Promise.all(
      [...desk.catalog.byFolder.keys()].map((folder) => folder && desk.checker.check(folder)),
    );
  });
  await live.start();
  const rows = () => [...feed.rows.values()];
  const row = (title = 'Fix the export') => rows().find((each) => each.title === title);
  return {
    desk,
    live,
    feed,
    updates,
    rows,
    row,
    badge: (title?: string) => row(title)?.badge,
    titles: () =>
      rows()
        .map(({ title }) => title)
        .sort(),
  };
}

/** Reads `content` as the app would if it were saved under `name`. */
export const parsed = (content: string | Buffer, name = 'home/.mstack/handoffs/shop/note.md') =>
  readHandoff(world.write(name, content)).handoff;
