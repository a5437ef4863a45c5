import { CircleCheck, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { capitalize, ENDING_LABELS, resetText } from '../../shared/wording';
import { standingOf, VIEWS } from '../list-model/views';
import { useTimely } from '../ui/Age';
import { Lost, Verdict } from '../ui/Verdict';

export function StandingLabel({ row }: { row: Row }): ReactNode {
  const standing = standingOf(row);
  switch (standing) {
    case 'lost':
      return <Lost />;
    case 'done':
    case 'superseded':
      return (
        <span className="verdict grey">
          <CircleCheck className="verdict-icon" aria-hidden />
          {capitalize(standing)}
        </span>
      );
    case 'interrupted':
      return (
        <span className="verdict blue">
          <Hourglass className="verdict-icon" aria-hidden />
          {VIEWS.interrupted.label}
        </span>
      );
    default:
      return <Verdict badge={standing} basis={row.basis} isObserved={row.isObserved} />;
  }
}

/** The one fact that goes with that label. */
export function Fact({ row }: { row: Row }): ReactNode {
  const standing = standingOf(row);
  const { ending, resetsAt, fact, summary } = row;
  const stop = useTimely((now) => {
    if (!ending || standing !== 'interrupted') return '';
    return resetsAt ? capitalize(resetText(resetsAt, now)) : ENDING_LABELS[ending];
  });
  if (standing === 'done' || standing === 'superseded') return null;
  return (
    <span className="row-fact truncate grow" title={stop || summary}>
      {stop || fact}
    </span>
  );
}
