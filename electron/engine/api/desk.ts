import { clearUp } from '../transfer/undo';
import { statusOf } from '../views/status';
import type { Actions } from './context';

export const deskActions = {
  'desk.start': async (_, { watched, notices }) =>
    void (await Promise.all([clearUp(notices), watched.start()])),
  'desk.status': (_, { watched }) => statusOf(watched.desk),
  'desk.refresh': (_, { watched, notices }) => {
    notices.retry();
    return watched.monitor.refresh();
  },
  'desk.refocus': (_, { watched }) => watched.monitor.refocus(),

  'window.read': (_, { watched }) => {
    const { bounds, isMaximized } = watched.windowFile().value;
    return { frame: { bounds, isMaximized }, preferences: watched.desk.preferences };
  },
  'window.save': (frame, { watched }) => watched.windowFile().update((stored) => ({ ...stored, ...frame })),

  'notices.list': (_, { notices }) => notices.list(),
  'notices.add': ({ text }, { notices }) => notices.add(text),
  'notices.dismiss': (_, { notices }) => notices.clear(),
} satisfies Actions;
