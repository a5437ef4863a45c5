import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ending } from '../../shared/handoff';
import { endingText } from '../../shared/wording';
import { dayAndTime, useTimely } from '../ui/Age';

export function SessionCard({ ending, resetsAt }: { ending: Ending; resetsAt: string | null }): ReactNode {
  const stop = useTimely((now) => endingText(ending, resetsAt, now));
  return (
    <div className="card blue" role="group" aria-label="Interrupted session">
      <p className="card-lead">
        <span className="verdict blue">
          <Hourglass className="verdict-icon" aria-hidden />
          Interrupted
        </span>
        <span>
          {stop}
          {resetsAt && ` (${dayAndTime(resetsAt)})`}.
          {ending === 'shutdown' && ' Its last turn had ended, and its changes are uncommitted.'}
        </span>
      </p>
    </div>
  );
}
