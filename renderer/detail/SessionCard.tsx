import { ArrowRightLeft, Hourglass, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../shared/agents';
import { isOpen, type Limit } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { limitText } from '../../shared/wording';
import { CommandButton } from '../commands/CommandButton';
import { runCommand } from '../commands/run';
import { dayAndTime, useTimely } from '../ui/Age';
import { Button } from '../ui/Button';

export function SessionCard({
  row,
  limit,
  session,
}: {
  row: Row;
  limit: Limit;
  session: SessionView;
}): ReactNode {
  const { resetsAt } = row;
  const stop = useTimely((now) => limitText(limit, resetsAt, now));
  const caveat = limit === 'context' ? ', where you then have to compact it' : '';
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
        </span>
      </p>
      {isOpen(row.state) && (
        <>
          <p>
            Continue writes a handoff from the transcript, for any agent.{' '}
            {session.canResume && `Resume opens the same session in ${session.agent.label}${caveat}.`}
          </p>
          <div className="buttons">
            <CommandButton command="openInAgent" icon={ArrowRightLeft} />
            {session.canResume && (
              <Button icon={Play} disabled={!row.repo} onClick={() => runCommand('resumeSession')}>
                Resume
              </Button>
            )}
          </div>
        </>
      )}
    </div>
  );
}
