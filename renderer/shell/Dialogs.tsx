import type { ReactNode } from 'react';
import { closeDialog, openDialog, useView, type OpenDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Toast } from '../ui/Toast';
import { Palette } from '../commands/Palette';
import { Help } from '../commands/Help';
import { Settings } from '../settings/Settings';
import { Compose } from '../compose/Compose';
import { Export } from '../transfer/Export';
import { Restore } from '../transfer/Restore';
import { Agents } from './Agents';

function Confirm({
  title,
  text,
  action,
  onConfirm,
  other,
}: Extract<OpenDialog, { kind: 'confirm' }>): ReactNode {
  const confirm = (): void => {
    closeDialog();
    onConfirm();
  };
  return (
    <Dialog title={title}>
      <p className="dialog-body">{text}</p>
      <div className="dialog-foot">
        <Button data-autofocus onClick={closeDialog}>
          Cancel
        </Button>
        {other && <Button onClick={() => openDialog(other.dialog)}>{other.label}</Button>}
        <Button tone="primary" onClick={confirm}>
          {action}
        </Button>
      </div>
    </Dialog>
  );
}

export function Dialogs({ repoPath }: { repoPath: string | undefined }): ReactNode {
  const dialog = useView((state) => state.dialog);
  switch (dialog?.kind) {
    case undefined:
      return <Toast />;
    case 'palette':
      return <Palette />;
    case 'help':
      return <Help />;
    case 'settings':
      return <Settings />;
    case 'compose':
      return <Compose nearPath={repoPath} />;
    case 'agents':
      return <Agents id={dialog.id} />;
    case 'restore':
      return <Restore key={dialog.id} dialog={dialog} />;
    case 'export':
      return <Export dialog={dialog} />;
    case 'confirm':
      return <Confirm {...dialog} />;
  }
}
