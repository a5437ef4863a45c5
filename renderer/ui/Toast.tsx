import './toast.css';
import { Bell, CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissToast, useFeedback } from '../state/feedback';
import { undoLast } from '../state/undo';
import { Button, IconButton } from './Button';

const dismissNews = (): void => useFeedback.setState({ news: null });

/** A bar that takes room of its own, so it covers nothing. News waits until a dialog has closed. */
export function Toast({ isInDialog = false }: { isInDialog?: boolean }): ReactNode {
  const { toast, news, announcement } = useFeedback();
  const showNews = (): void => {
    news?.show();
    dismissNews();
  };
  return (
    <div role="status" className="toasts">
      <span className="visually-hidden">{announcement}</span>
      {news && !isInDialog && (
        <div className="toast news">
          <Bell aria-hidden />
          <span className="toast-text">{news.text}</span>
          <Button className="small" onClick={showNews}>
            Show
          </Button>
          <IconButton label="Dismiss the news" icon={X} onClick={dismissNews} />
        </div>
      )}
      {toast && (
        <div className={`toast ${toast.kind}`}>
          {toast.kind === 'error' && <CircleAlert aria-hidden />}
          <span className="toast-text">{toast.text}</span>
          {toast.kind === 'undoable' && (
            <Button className="small" onClick={undoLast}>
              Undo
            </Button>
          )}
          <IconButton label="Dismiss" icon={X} onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
