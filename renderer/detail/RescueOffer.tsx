import { FileDiff, LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Detail } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { count } from '../../shared/wording';
import { rescue } from '../commands/actions';
import { dismissLoss } from '../commands/marks';
import { Button } from '../ui/Button';
import { RestoreButton } from './RestoreButton';

/** What a checkpoint cannot give back, and the ways to get the rest where work is lost or was not found. */
export function RescueOffer({
  row,
  detail: { work, snapshot, canTransfer, loss },
}: {
  row: Row;
  detail: Detail;
}): ReactNode {
  return (
    <>
      {snapshot && snapshot.gaps.length > 0 && (loss || !row.notKept) && (
        <p className="note">{snapshot.gaps.join(' ')}</p>
      )}
      {snapshot && (loss || work?.settled || work?.fate === 'unknown') && (
        <div className="buttons">
          {loss?.isBaseline && canTransfer && <RestoreButton id={row.id} />}
          {loss && !loss.isBaseline && <RestoreButton id={loss.checkpoint} isCheckpoint />}
          {snapshot.files > 0 && (
            <Button icon={LifeBuoy} onClick={() => rescue(row.id, 'files')}>
              Rescue {count(snapshot.files, 'file')}…
            </Button>
          )}
          {(snapshot.files > 0 || snapshot.unsaved.length === 0) && (
            <Button icon={FileDiff} onClick={() => rescue(row.id, 'patch')}>
              Save as a patch…
            </Button>
          )}
          {loss && <Button onClick={() => dismissLoss(row)}>Dismiss as meant</Button>}
        </div>
      )}
    </>
  );
}
