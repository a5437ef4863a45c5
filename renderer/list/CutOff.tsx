import { useMemo, type ReactNode } from 'react';
import { runCommand } from '../commands/run';
import { rowsIn } from '../list-model/groups';
import { useList } from '../list-model/store';
import { canResume } from '../list-model/views';

/** Several at once mean a restart or a crash, and the user wants them all back. */
export function CutOff(): ReactNode {
  const groups = useList((list) => list.groups);
  const repoKey = useList((list) => list.repoKey);
  const isOpen = useList(({ view }) => view === 'open');
  const amount = useMemo(() => rowsIn(groups, repoKey).filter(canResume).length, [groups, repoKey]);
  if (!isOpen || amount < 2) return null;
  return (
    <p className="list-foot">
      {amount} sessions were cut off.{' '}
      <button type="button" className="link" onClick={() => runCommand('resumeSessions')}>
        Resume them…
      </button>
    </p>
  );
}
