import type { ReactNode } from 'react';
import { runCommand } from '../commands/run';
import { rowsIn } from '../list-model/groups';
import { useList } from '../list-model/store';
import { canResume } from '../list-model/views';

/** Several at once mean a restart or a crash, and the user wants them all back. */
export function CutOff(): ReactNode {
  const amount = useList(({ groups, repoKey, view }) =>
    view === 'open' ? rowsIn(groups, repoKey).filter(canResume).length : 0,
  );
  if (amount < 2) return null;
  return (
    <p className="list-foot">
      {amount} sessions were cut off.{' '}
      <button type="button" className="link" onClick={() => runCommand('resumeSessions')}>
        Resume them…
      </button>
    </p>
  );
}
