import { Notification } from 'electron';
import { groupBy } from '../../shared/memo';
import { someOf } from '../../shared/wording';
import { batched } from '../common/timing';
import { maskSecrets } from '../common/secrets';
import { followNews, type News } from '../engine/views/news';
import type { App } from './ipc';

/** Long enough for a rebase or a stash to pass through its states. */
const GATHER_MS = 1000;
const KINDS = {
  new: { preference: 'notifyNew', one: 'New handoff', many: 'new handoffs' },
  lost: { preference: 'notifyLost', one: 'Work lost', many: 'handoffs lost work' },
  drift: { preference: 'notifyDrift', one: 'Drifted', many: 'handoffs drifted' },
} as const;

/** One that is collected while on screen no longer answers clicks. */
const recent: Notification[] = [];

export function notify(title: string, body: string, onClick?: () => void): void {
  // Linux notification servers read the body as markup.
  const text = process.platform === 'linux' ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : body;
  const notification = new Notification({ title, body: text, silent: true });
  if (onClick) notification.on('click', onClick);
  recent.unshift(notification);
  recent.splice(20);
  notification.show();
}

export function notifyOfNews({ desk, feed, window }: App): void {
  const waiting: News[] = [];
  const flush = batched(() => {
    const standing = waiting
      .splice(0)
      .filter(({ kind, entry }) => kind !== 'lost' || feed.rows.get(entry.id)?.isLost);
    for (const [kind, [first, ...rest]] of groupBy(standing, (news) => news.kind)) {
      if (!first) continue;
      const { entry, text } = first;
      const title =
        rest.length > 0
          ? `${rest.length + 1} ${KINDS[kind].many}`
          : `${KINDS[kind].one}: ${entry.handoff.title}`;
      const body =
        rest.length > 0
          ? someOf([first, ...rest].map((news) => news.entry.handoff.title))
          : [entry.repo?.name, text].filter(Boolean).join(': ');
      notify(title, maskSecrets(body), () => window.showAnd({ kind: 'select', id: entry.id }));
    }
  }, GATHER_MS);
  followNews(desk, (news) => {
    if (!desk.preferences[KINDS[news.kind].preference]) return;
    waiting.push(news);
    flush();
  });
}
