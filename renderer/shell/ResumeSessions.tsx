import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { count, ENDING_LABELS } from '../../shared/wording';
import { isReadyToResume, resumeSessions } from '../commands/launch';
import { StandingLabel } from '../list-model/Standing';
import { closeDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { useChecklist } from './use-checklist';

const labelOf = (row: Row): ReactNode =>
  row.ending && isReadyToResume(row) ? (
    <span className="note">{ENDING_LABELS[row.ending]}</span>
  ) : (
    <StandingLabel row={{ ...row, ending: null, questions: 0 }} />
  );

export function ResumeSessions({ rows }: { rows: Row[] }): ReactNode {
  const [chosen, list] = useChecklist(rows, { isTicked: isReadyToResume, labelOf });
  return (
    <Dialog title="Resume sessions">
      <div className="dialog-body stack">
        <p className="muted">
          Each opens in its own terminal and folder, and waits for you.
          {!rows.every(isReadyToResume) && ' Those whose repo needs a look first are not ticked.'}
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
          onClick={() => resumeSessions(chosen)}
        >
          Resume {count(chosen.length, 'session')}
        </Button>
      </div>
    </Dialog>
  );
}
