import './verdict-card.css';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DecisionView, Detail, Fix, Overview } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import { Commits } from '../changes/Commits';
import { StaleFiles } from '../changes/StaleFiles';
import { copy } from '../commands/actions';
import { CommandButton } from '../commands/CommandButton';
import { keepOpen } from '../commands/marks';
import { trust } from '../commands/settings';
import { call } from '../engine/call';
import { select } from '../list-model/navigation';
import { attempt } from '../state/feedback';
import { Button, CopyButton } from '../ui/Button';
import { Lost, toneOf, Verdict } from '../ui/Verdict';
import { Warnings } from '../ui/Callout';
import { MissingLines } from './MissingLines';
import { Whereabouts } from './Whereabouts';

function FixAdvice({ id, fix, overview }: { id: string; fix: Fix; overview?: Overview }): ReactNode {
  const holders = overview?.suggestions.filter(({ holdsCommit }) => holdsCommit).length ?? 0;
  // The buttons for these two follow, and say it better.
  if (fix.action === 'choose-worktree') return null;
  if (holders > 0)
    return <p>{holders > 1 ? 'Which clone is it?' : 'One clone here contains the recorded commit.'}</p>;
  return (
    <>
      <p>{fix.text}</p>
      {fix.action === 'trust' && (
        <div className="buttons">
          <Button icon={ShieldCheck} onClick={() => attempt(trust(id))}>
            Trust this repo
          </Button>
        </div>
      )}
    </>
  );
}

function DecisionFacts({
  row,
  decision: { facts, commits, command },
}: {
  row: Row;
  decision: DecisionView;
}): ReactNode {
  return (
    <>
      {facts.length > 0 && <p>{facts.join(' ')}</p>}
      {commits.length > 0 && <Commits commits={commits} />}
      {command && !command.endsWith(' status') && (
        <p className="note">To get back to where it was left, run:</p>
      )}
      {command && (
        <div className="command-box">
          <code>{command}</code>
          <CopyButton
            copyKey="way back"
            className="small"
            aria-label="Copy command"
            onClick={() => copy('way back', call('handoff.copyWayBack', { id: row.id }))}
          >
            Copy
          </CopyButton>
        </div>
      )}
    </>
  );
}

export function VerdictCard({
  row,
  detail,
  overview,
}: {
  row: Row;
  detail: Detail;
  overview: Overview | undefined;
}): ReactNode {
  const { drift, work, loss, snapshot } = detail;
  const badge = drift?.badge ?? 'checking';
  const { supersededBy } = row;
  const isLost = row.isLost && loss !== null;
  const isOutOfReach =
    ['parked', 'needs-decision', 'deleted'].includes(badge) || (row.running !== null && !detail.resumed);
  const canRestore = isOutOfReach && detail.canTransfer && !row.isLost;
  const mayNeedRescue = !isLost && work?.fate === 'unknown' && Boolean(snapshot?.files);
  const gaps = snapshot && snapshot.gaps.length > 0 && (loss || !row.notKept) && (
    <p className="note">{snapshot.gaps.join(' ')}</p>
  );
  const verdict = {
    badge,
    basis: drift?.basis,
    isObserved: Boolean(drift?.observedAt),
    isTouched: row.isTouched,
  };
  const tone = toneOf(verdict) === 'grey' && row.isTouched ? 'amber' : toneOf(verdict);
  // A wipe changes the tree, and that need not be said twice.
  const isLossAll = isLost && badge === 'drifted' && drift?.head === 'same' && !row.isTouched;
  const lost = isLost && (
    <>
      <p className="card-lead">
        <Lost />
        <span>{loss.sentence}</span>
      </p>
      <MissingLines id={row.id} loss={loss} />
      {gaps}
    </>
  );
  if (row.hasNoHandoff)
    return (
      <div className="card red" role="group" aria-label="Verdict">
        {lost}
      </div>
    );
  const superseded = row.state === 'superseded' && (
    <div className="card grey superseded">
      <p className="grow">
        {supersededBy
          ? 'A newer handoff supersedes this one.'
          : 'A later commit rewrote or deleted this handoff.'}
      </p>
      {supersededBy && <Button onClick={() => select(supersededBy)}>Show it</Button>}
      <Button onClick={() => keepOpen(row)}>Keep open</Button>
    </div>
  );
  return (
    <>
      {!isLost && superseded}
      <div className={`card ${isLost ? 'red' : tone}`} role="group" aria-label="Verdict">
        {lost}
        {isLost && !isLossAll && <hr />}
        {!isLossAll && (
          <p className="card-lead">
            <Verdict {...verdict} />
            <span>
              {drift
                ? `${drift.summary}. ${drift.advice ?? ''}`.trimEnd()
                : 'Comparing the repo with what the handoff recorded…'}
            </span>
          </p>
        )}
        {drift && <StaleFiles id={row.id} files={drift.staleFiles} />}
        {work?.news && <p>{work.news}</p>}
        {!isLost && gaps}
        {detail.branchNews.length > 0 && <p>{detail.branchNews.join(' ')}</p>}
        {drift?.fix && <FixAdvice id={row.id} fix={drift.fix} overview={overview} />}
        {overview?.decision && (isOutOfReach || detail.canAccept) && (
          <DecisionFacts row={row} decision={overview.decision} />
        )}
        {(detail.canAccept || canRestore || mayNeedRescue) && (
          <div className="buttons">
            {detail.canAccept && <CommandButton command="accept" />}
            {canRestore && <CommandButton command="restore" />}
            {mayNeedRescue && <CommandButton command="rescueFiles" />}
          </div>
        )}
        {detail.isKept && detail.path && (
          <p className="note">We kept a copy of the handoff, and the prompt points at that.</p>
        )}
        <Whereabouts detail={detail} overview={overview} />
        {drift?.notes.map((note) => (
          <p key={note} className="note">
            {note}
          </p>
        ))}
      </div>
      {isLost && superseded}
      {row.notKept && <Warnings warnings={[row.notKept]} />}
    </>
  );
}
