import type { Entry } from '../tasks/entry';
import { clearUp } from '../transfer/undo';
import { excerptOf, search } from '../views/search';
import { statusOf } from '../views/status';
import type { Actions } from './context';

export const deskActions = {
  'desk.start': async (_, { live, notices }) => void (await Promise.all([clearUp(notices), live.start()])),
  'desk.status': (_, { live }) => statusOf(live.desk),
  'desk.refresh': (_, { live, notices }) => {
    notices.retry();
    // A repo can be damaged, and repaired, in ways that no answer's basis shows.
    live.desk.repos.forgetAll();
    return live.monitor.refresh();
  },
  'desk.refocus': (_, { live }) => live.monitor.refocus(),

  'rows.shown': ({ visible, selected }, { live }) => live.show(visible, selected),

  'rows.search': async ({ query }, { live: { desk, feed } }) => {
    const hasRow = ({ id, handoff }: Entry): boolean => !handoff.guards || feed.rows.has(id);
    return (await search(desk.catalog.entries, query, hasRow)).map((ids) => ids.join());
  },

  'rows.excerpts': ({ ids, query }, { live }) =>
    Object.fromEntries(
      ids
        .flatMap((id) => live.desk.catalog.entries.get(id) ?? [])
        .map((entry) => [entry.id, excerptOf(entry, query)]),
    ),

  'window.read': (_, { live }) => {
    const { bounds, isMaximized } = live.windowFile().value;
    return { frame: { bounds, isMaximized }, preferences: live.desk.preferences };
  },
  'window.save': (frame, { live }) => live.windowFile().update((stored) => ({ ...stored, ...frame })),

  'notices.list': (_, { notices }) => notices.list(),
  'notices.add': ({ text }, { notices }) => notices.add(text),
  'notices.dismiss': (_, { notices }) => notices.clear(),
} satisfies Actions;
