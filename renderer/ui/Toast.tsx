import './toast.css';
import { CircleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { dismissToast, undo, useFeedback } from '../state/feedback';
import { Button, IconButton } from './Button';

export function Toast(): ReactNode {
  const toast = useFeedback((state) => state.toast);
  const announcement = useFeedback((state) => state.announcement);
  return (
    <div role="status">
      <span className="visually-hidden">{announcement}</span>
      {toast && (
        <div className={`toast ${toast.kind}`}>
          {toast.kind === 'error' && <CircleAlert aria-hidden />}
          <span className="grow">{toast.text}</span>
          {toast.kind === 'undoable' && <Button onClick={undo}>Undo</Button>}
          <IconButton label="Dismiss" icon={X} onClick={dismissToast} />
        </div>
      )}
    </div>
  );
}
