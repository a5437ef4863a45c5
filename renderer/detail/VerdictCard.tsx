import './verdict-card.css';
import { FolderSearch, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { speaksForItself } from '../../shared/verdict';
import type { DecisionView, Detail, Fix, Overview, Row } from '../../shared/views';
import { count } from '../../shared/wording';
import { Commits } from '../changes/Commits';
import { copy, keepOpen, markDone } from '../commands/actions';
import { call } from '../engine/call';
import { select } from '../engine/pushes';
import { attempt } from '../state/feedback';
import { Button, CopyButton } from '../ui/Button';
import { useShortPath } from '../ui/HomePath';
import { Lost, TONES, Verdict } from '../ui/Verdict';
import { RescueOffer } from './RescueOffer';

function FixAdvice({
  id,
  fix,
  suggestions,
}: {
  id: string;
  fix: Fix;
  suggestions: Overview['suggestions'];
}): ReactNode {
  const short = useShortPath();
  const locate = (clone: string | null) => () => attempt(call('handoff.locate', { id, clone }));
  return (
    <>
      <p>
        {suggestions.length > 0
          ? `${count(suggestions.length, 'clone here holds', 'clones here hold')} the recorded commit.`
          : fix.text}
      </p>
      {fix.action && (
        <div className="buttons">
          {fix.action === 'trust' && (
            <Button icon={ShieldCheck} onClick={() => attempt(call('handoff.trust', { id }))}>
              Trust this repo
            </Button>
          )}
          {suggestions.slice(0, 3).map((clone) => (
            <Button key={clone.id} className="shrinks" title={clone.path} onClick={locate(clone.id)}>
              <span className="truncate">Use {short(clone.path)}</span>
            </Button>
          ))}
          {fix.action === 'locate' && (
            <Button icon={FolderSearch} onClick={locate(null)}>
              Locate…
            </Button>
          )}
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
  const suggestsDone = row.isMerged && row.state !== 'done';
  return (
    <>
      {facts.length > 0 && <p>{facts.join(' ')}</p>}
      {commits.length > 0 && <Commits commits={commits} />}
      {suggestsDone && (
        <div className="buttons">
          <Button onClick={() => markDone([row], true)}>It is merged: mark done</Button>
        </div>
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
  const { drift, work } = detail;
  const badge = drift?.verdict ?? 'checking';
  const { supersededBy } = row;
  const isLost = row.isLost && work?.fate === 'lost';
  const offer = <RescueOffer row={row} detail={detail} />;
  const superseded = supersededBy && (
    <div className="card grey superseded">
      <p className="grow">A newer handoff names the same worktree and branch.</p>
      <Button onClick={() => select(supersededBy)}>Show it</Button>
      <Button onClick={() => keepOpen(row.id)}>Keep open</Button>
    </div>
  );
  return (
    <>
      {!isLost && superseded}
      <div className={`card ${isLost ? 'red' : TONES[badge]}`} role="group" aria-label="Verdict">
        {isLost && (
          <>
            <p className="card-lead">
              <Lost />
              <span>{work.sentence}</span>
            </p>
            {offer}
            {detail.isFormer && (
              <p className="note">
                The handoff's own file is gone or was written over. Document shows our copy.
              </p>
            )}
            <hr />
          </>
        )}
        <p className="card-lead">
          <Verdict badge={badge} basis={drift?.basis} isObserved={Boolean(drift?.observedAt)} />
          <span>
            {drift
              ? !speaksForItself(drift) && `${drift.summary}. ${drift.advice ?? ''}`.trimEnd()
              : 'Comparing the repo with what the handoff recorded…'}
          </span>
        </p>
        {!isLost && work && work.fate !== 'none' && <p>{work.sentence}</p>}
        {!isLost && offer}
        {drift?.fix && <FixAdvice id={row.id} fix={drift.fix} suggestions={overview?.suggestions ?? []} />}
        {overview?.decision && badge === 'needs-decision' && (
          <DecisionFacts row={row} decision={overview.decision} />
        )}
        {drift?.notes.map((note) => (
          <p key={note} className="note">
            {note}
          </p>
        ))}
      </div>
      {isLost && superseded}
    </>
  );
}
