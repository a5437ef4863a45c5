import type { ReactNode } from 'react';
import { closeDialog, useView, type OpenDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { Toast } from '../ui/Toast';
import { StaleDiff } from '../changes/StaleFiles';
import { Palette } from '../commands/Palette';
import { Help } from '../commands/Help';
import { Settings } from '../settings/Settings';
import { Compose } from '../compose/Compose';
import { Export } from '../transfer/Export';
import { Restore } from '../transfer/Restore';
import { Agents } from './Agents';
import { Bulk } from './Bulk';
import { ResumeSessions } from './ResumeSessions';
import { Snooze } from './Snooze';

function Confirm({
  title,
  text,
  warning,
  action,
  onConfirm,
  other,
}: Extract<OpenDialog, { kind: 'confirm' }>): ReactNode {
  const closeAnd = (run: () => void) => () => {
    closeDialog();
    run();
  };
  return (
    <Dialog title={title}>
      <div className="dialog-body stack">
        <p>{text}</p>
        {warning && <Warnings warnings={[warning]} />}
      </div>
      <div className="dialog-foot">
        <Button data-autofocus onClick={closeDialog}>
          Cancel
        </Button>
        {other && <Button onClick={closeAnd(other.run)}>{other.label}</Button>}
        <Button tone="primary" onClick={closeAnd(onConfirm)}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

export function Dialogs(): ReactNode {
  const dialog = useView((state) => state.dialog);
  switch (dialog?.kind) {
    case undefined:
      return <Toast />;
    case 'palette':
      return <Palette />;
    case 'help':
      return <Help />;
    case 'settings':
      return <Settings firstPage={dialog.page} />;
    case 'compose':
      return <Compose near={dialog.near} isChosen={dialog.isChosen} />;
    case 'agents':
      return <Agents id={dialog.id} isWorktree={dialog.isWorktree} />;
    case 'restore':
      return <Restore key={dialog.id} dialog={dialog} />;
    case 'export':
      return <Export dialog={dialog} />;
    case 'stale':
      return <StaleDiff id={dialog.id} path={dialog.path} />;
    case 'snooze':
      return <Snooze rows={dialog.rows} />;
    case 'resume':
      return <ResumeSessions rows={dialog.rows} />;
    case 'bulk':
      return <Bulk key={dialog.title} {...dialog} />;
    case 'confirm':
      return <Confirm {...dialog} />;
  }
}
