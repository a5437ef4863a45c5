import type { ReactNode } from 'react';
import { clip, count, someOf } from '../../shared/wording';
import { closeDialog, type OpenDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Warnings } from '../ui/Callout';
import { Dialog } from '../ui/Dialog';
import { useChecklist } from './use-checklist';

export function Bulk({ title, action, rows, onConfirm }: Extract<OpenDialog, { kind: 'bulk' }>): ReactNode {
  const [chosen, list] = useChecklist(rows);
  const lost = chosen.filter(({ isLost }) => isLost).map((row) => `“${clip(row.title, 60)}”`);
  const confirm = (): void => {
    closeDialog();
    onConfirm(chosen);
  };
  return (
    <Dialog title={title}>
      <div className="dialog-body stack">
        {lost.length > 0 && (
          <Warnings
            warnings={[
              `Lost work has not been rescued: ${someOf(lost)}. Once done, its checkpoint is kept for 30 days.`,
            ]}
          />
        )}
        {list}
      </div>
      <div className="dialog-foot">
        <span className="grow note">{count(chosen.length, 'task')}</span>
        <Button data-autofocus={lost.length > 0 || undefined} onClick={closeDialog}>
          Cancel
        </Button>
        <Button data-autofocus tone="primary" disabled={chosen.length === 0} onClick={confirm}>
          {action}
          {lost.length > 0 && ' anyway'}
        </Button>
      </div>
    </Dialog>
  );
}
