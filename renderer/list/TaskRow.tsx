import { AlarmClock, Pin } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isOpen, isWaiting } from '../../shared/handoff';
import type { Row } from '../../shared/rows';
import { capitalize, count, ENDING_LABELS, resetText } from '../../shared/wording';
import { copyPrompt } from '../commands/actions';
import { changeSelection } from '../list-model/store';
import { standingOf } from '../list-model/views';
import { Highlight } from '../text/Highlight';
import { Age, dayOrTime, useTimely } from '../ui/Age';
import { CopyButton } from '../ui/Button';
import { Running } from '../ui/Running';
import { Verdict } from '../ui/Verdict';
import { StandingIcon, StandingWord } from '../list-model/Standing';

interface TaskRowProps {
  row: Row;
  position: number;
  top: number;
  isSelected: boolean;
  /** Whether the keys are on it, which among several selected rows is one. */
  isActive: boolean;
  namesRepo: boolean;
  query: string;
  excerpt: string | null;
}

/** A step's sub-bullets become clauses, and its code loses its fences. */
const onOneLine = (step: string): string =>
  step
    .replace(/^\s*(```|~~~).*/gm, '')
    .replace(/([:.;]?)\s*\n\s*[-*+] /g, (_, mark: string) => `${mark || ';'} `);

/** The one thing that goes with its label: why it has that, or else what comes next. */
function textOf(row: Row, now: number): string {
  const { ending, resetsAt, question, fact, nextStep, isUnprotected, notKept } = row;
  const standing = standingOf(row);
  if (standing === 'lost') return fact;
  if (standing === 'interrupted' && ending)
    return resetsAt ? capitalize(resetText(resetsAt, now)) : ENDING_LABELS[ending];
  if (standing === 'question') return capitalize(question ?? '');
  const step = capitalize(onOneLine(nextStep ?? ''));
  return isOpen(row.state) ? (isUnprotected && notKept) || fact || step : step;
}

/** What its label leaves unsaid. */
function Signs({ row }: { row: Row }): ReactNode {
  const { state, notKept, errors, running, snoozedUntil } = row;
  const standing = standingOf(row);
  const hidesVerdict = standing === 'interrupted' || standing === 'question';
  if (!isWaiting(row)) return null;
  return (
    <>
      {hidesVerdict && <Verdict {...row} />}
      {notKept && (
        <span className="tag amber" title={notKept}>
          {row.isUnprotected ? 'No checkpoint' : 'Partial checkpoint'}
        </span>
      )}
      {errors > 0 && <span className="tag">{count(errors, 'problem')}</span>}
      {running ? (
        <Running names={running} isShort />
      ) : (
        state === 'resumed' && <span className="tag">Resumed</span>
      )}
      {snoozedUntil && (
        <span className="tag">
          <AlarmClock role="img" aria-label="Snoozed until" />
          {dayOrTime(snoozedUntil)}
        </span>
      )}
    </>
  );
}

export const TaskRow = memo(function TaskRow(props: TaskRowProps): ReactNode {
  const { row, position, top, isSelected, isActive, namesRepo, query, excerpt } = props;
  const { id, title, repo, branch, worktreeName } = row;
  const own = useTimely((now) => textOf(row, now));
  const isMarked = row.isTouched && !excerpt && !row.isLost && own === row.fact;
  const place = namesRepo ? (repo?.name ?? 'No repo') : (branch ?? worktreeName);
  const copy = (): void => {
    changeSelection({ kind: 'choose', key: id });
    copyPrompt(id);
  };
  return (
    <div
      role="row"
      id={`row-${id}`}
      className="row"
      data-id={id}
      data-state={row.state}
      data-badge={row.badge}
      data-active={isActive}
      aria-selected={isSelected}
      aria-rowindex={position}
      style={{ top }}
    >
      <StandingIcon row={row} />
      <div role="gridcell" className="row-line">
        <span className="row-title truncate" title={title}>
          {row.isPinned && isWaiting(row) && <Pin role="img" aria-label="Pinned" />}
          <Highlight text={title} query={query} />
        </span>
        {!namesRepo && <span className="visually-hidden">, in {repo?.name ?? 'no repo'},</span>}
        <span
          className="row-place truncate"
          data-repo={namesRepo}
          title={[repo?.name, branch, worktreeName && `in ${worktreeName}`].filter(Boolean).join(' · ')}
        >
          <Highlight text={place ?? ''} query={query} />
        </span>
        <Age time={row.time} isShort />
      </div>
      <div role="gridcell" className="row-line">
        <StandingWord row={row} />
        <span
          className={`row-text truncate grow ${isMarked ? 'amber toned' : ''}`}
          title={own === row.fact ? row.summary : own}
        >
          <Highlight text={(excerpt ?? own).replaceAll('`', '')} query={query} />
        </span>
        <Signs row={row} />
      </div>
      <div role="gridcell" className="row-copy">
        <CopyButton
          copyKey={id}
          tone="quiet"
          className="icon-only"
          aria-label={`Copy prompt: ${title}`}
          title="Copy prompt"
          tabIndex={isActive ? 0 : -1}
          disabled={!row.hasPrompt}
          onClick={copy}
        />
      </div>
    </div>
  );
});
