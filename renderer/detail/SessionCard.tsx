import { ArrowRightLeft, Hourglass, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SessionView } from '../../shared/agents';
import { isOpen, type Limit } from '../../shared/handoff';
import type { Row } from '../../shared/views';
import { limitText } from '../../shared/wording';
import { useCommands } from '../commands/use-commands';
import { useTimely } from '../ui/Age';
import { Button } from '../ui/Button';

const clock = (time: string): string =>
  new Date(time).toLocaleString(undefined, { weekday: 'short', hour: 'numeric', minute: '2-digit' });

export function SessionCard({
  row,
  limit,
  session,
}: {
  row: Row;
  limit: Limit;
  session: SessionView;
}): ReactNode {
  const { openInAgent, resumeSession } = useCommands();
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
          {resetsAt && ` (${clock(resetsAt)})`}.
        </span>
      </p>
      {isOpen(row.state) && (
        <>
          <p>
            Continue writes a handoff from the transcript, for any agent.{' '}
            {session.canResume && `Resume opens the same session in ${session.agent.label}${caveat}.`}
          </p>
          <div className="buttons">
            <Button icon={ArrowRightLeft} disabled={!openInAgent.run} onClick={() => openInAgent.run?.()}>
              {openInAgent.label}
            </Button>
            {session.canResume && (
              <Button icon={Play} disabled={!resumeSession.run} onClick={() => resumeSession.run?.()}>
                Resume
              </Button>
            )}
          </div>
        </>
      )}
    </div>
  );
}
