import { ArrowRightLeft, Hourglass, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../shared/agents';
import { isOpen, type Ending } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { endingText } from '../../shared/wording';
import { CommandButton } from '../commands/CommandButton';
import { runCommand } from '../commands/run';
import { dayAndTime, useTimely } from '../ui/Age';
import { Button } from '../ui/Button';

export function SessionCard({
  row,
  ending,
  session,
}: {
  row: Row;
  ending: Ending;
  session: SessionView;
}): ReactNode {
  const { resetsAt } = row;
  const stop = useTimely((now) => endingText(ending, resetsAt, now));
  const caveat =
    ending === 'context-limit' || ending === 'too-large' ? ', where you then have to compact it' : '';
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
            Continue writes a handoff from the session, for any agent.{' '}
            {session.whyNotResume ?? `Resume opens the same session in ${session.agent.label}${caveat}.`}
          </p>
          <div className="buttons">
            <CommandButton command="openInAgent" icon={ArrowRightLeft} />
            {!session.whyNotResume && (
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
