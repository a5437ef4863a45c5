import type { Entry } from '../tasks/entry';
import { excerptOf, search } from '../views/search';
import type { Actions } from './context';

export const rowActions = {
  'rows.shown': ({ visible, selected }, { watched }) => watched.show(visible, selected),

  'rows.search': async ({ query }, { watched: { desk, feed } }) => {
    const hasRow = ({ id, handoff }: Entry): boolean => !handoff.former || feed.rows.has(id);
    return (await search(desk.catalog.entries, query, hasRow)).map((ids) => ids.join());
  },

  'rows.excerpts': ({ ids, query }, { watched }) =>
    Object.fromEntries(
      ids
        .flatMap((id) => watched.desk.catalog.entries.get(id) ?? [])
        .map((entry) => [entry.id, excerptOf(entry, query)]),
    ),

  'rows.markDone': async ({ ids, isDone }, { watched }) => {
    await watched.desk.mark(ids, { doneAt: isDone ? new Date().toISOString() : null });
    await watched.feed.flush();
  },

  'rows.snooze': async ({ ids, until }, { watched }) => {
    await watched.desk.mark(ids, { snoozedUntil: until });
    await watched.feed.flush();
  },

  'handoff.pin': async ({ id, isPinned }, { watched: { desk, feed } }) => {
    const isOther = (pin: string): boolean =>
      pin !== id && desk.catalog.entries.get(pin)?.supersededBy !== id;
    await desk.states.update(({ pins = [], ...rest }) => ({
      ...rest,
      pins: [...pins.filter(isOther), ...(isPinned ? [id] : [])],
    }));
    await desk.catalog.rearrange();
    await feed.flush();
  },
} satisfies Actions;
