import { Notification } from 'electron';
import type { Engine } from '../../shared/api/engine';
import { someOf } from '../../shared/wording';
import type { MainWindow } from './window';

const HEADINGS = {
  new: { one: 'New handoff', many: 'new handoffs' },
  lost: { one: 'Work lost', many: 'tasks lost work' },
  drift: { one: 'Drifted', many: 'tasks drifted' },
} as const;

/** One that is collected while on screen no longer answers clicks. */
const recent: Notification[] = [];

interface Handlers {
  onClick?: () => void;
  /** macOS shows none for an unsigned app, and a Linux desktop may have no server for them. */
  onFail: () => void;
}

export function notify(title: string, body: string, { onClick, onFail }: Handlers): void {
  if (!Notification.isSupported()) return onFail();
  // Linux notification servers read the body as markup.
  const text = process.platform === 'linux' ? body.replaceAll('&', '&amp;').replaceAll('<', '&lt;') : body;
  const notification = new Notification({ title, body: text, silent: true });
  if (onClick) notification.on('click', onClick);
  notification.once('failed', onFail);
  recent.unshift(notification);
  recent.splice(20);
  notification.show();
}

export function notifyOfNews(engine: Engine, window: MainWindow): void {
  engine.subscribe('news', (news) => {
    const [first] = news;
    if (!first) return;
    const { one, many } = HEADINGS[first.kind];
    const [title, body] =
      news.length > 1
        ? [`${news.length} ${many}`, someOf(news.map((each) => each.title))]
        : [`${one}: ${first.title}`, [first.repoName, first.text].filter(Boolean).join(': ')];
    notify(title, body, {
      onClick: () => window.showAnd({ kind: 'select', id: first.id }),
      onFail: () =>
        window.drawAttention(
          { kind: 'news', id: first.id, text: [title, body].filter(Boolean).join('. ') },
          first.kind === 'lost',
        ),
    });
  });
}
