import { excerptOf, search } from '../views/search';
import type { Actions } from './context';

export const rowActions = {
  'rows.shown': ({ visible, selected }, { watched }) => watched.show(visible, selected),

  'rows.search': async ({ query }, { watched }) => ({
    query,
    ids: (await search(watched.desk.catalog.entries, query))
      .filter((id) => !watched.desk.catalog.entries.get(id)?.handoff.former || watched.feed.rows.has(id))
      .join(),
  }),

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
} satisfies Actions;
