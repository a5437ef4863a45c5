import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { count, ENDING_LABELS } from '../../shared/wording';
import { isReadyToReopen, reopenSessions } from '../commands/launch';
import { StandingLabel } from '../list/Standing';
import { closeDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useChecklist } from './use-checklist';

const labelOf = (row: Row): ReactNode =>
  row.ending && isReadyToReopen(row) ? (
    <span className="note">{ENDING_LABELS[row.ending]}</span>
  ) : (
    <StandingLabel row={{ ...row, ending: null }} />
  );

export function Reopen({ rows }: { rows: Row[] }): ReactNode {
  const [chosen, list] = useChecklist(rows, { isTicked: isReadyToReopen, labelOf });
  return (
    <Dialog title="Reopen sessions">
      <div className="dialog-body stack">
        <p className="muted">
          Each opens in its own terminal and folder, and waits for you.
          {!rows.every(isReadyToReopen) && ' Those whose repo needs a look first are not ticked.'}
        </p>
        {list}
      </div>
      <div className="dialog-foot">
        <span className="grow" />
        <Button onClick={closeDialog}>Cancel</Button>
        <Button
          data-autofocus
          tone="primary"
          disabled={chosen.length === 0}
          onClick={() => reopenSessions(chosen)}
        >
          Reopen {count(chosen.length, 'session')}
        </Button>
      </div>
    </Dialog>
  );
}
