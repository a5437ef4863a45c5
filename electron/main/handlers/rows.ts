import { excerptOf, search } from '../../engine/views/search';
import { statusOf } from '../../engine/views/status';
import type { App, Handlers } from '../ipc';

export function rowHandlers(
  { desk, live, feed, window }: App,
  onPainted: () => void,
): Handlers<'rows' | 'desk'> {
  return {
    'rows.resend': async () => {
      await desk.catalog.restored;
      window.onPageListening();
      await feed.resend();
    },
    'rows.shown': ({ visible, selected }) => {
      live.show(visible, selected);
      onPainted();
    },
    'rows.search': async ({ query }) => ({ query, ids: (await search(desk.catalog.entries, query)).join() }),
    'rows.excerpts': ({ ids, query }) =>
      Object.fromEntries(
        ids
          .flatMap((id) => desk.catalog.entries.get(id) ?? [])
          .map((entry) => [entry.id, excerptOf(entry, query)]),
      ),
    'rows.markDone': async ({ ids, isDone }) => {
      await desk.mark(ids, { doneAt: isDone ? new Date().toISOString() : null });
      await feed.flush();
    },
    'desk.status': () => statusOf(desk),
    'desk.refresh': () => live.refresh(),
    'desk.dismissNotices': () => desk.dismissNotices(),
  };
}
