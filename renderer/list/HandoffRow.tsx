import {
  AlarmClock,
  ChevronDown,
  ChevronRight,
  CircleAlert,
  FolderGit,
  GitBranch,
  MessageCircleQuestion,
  Pin,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isOpen, isWaiting } from '../../shared/handoff';
import { hasDrifted, verdictLabel } from '../../shared/verdict';
import type { Row } from '../../shared/rows';
import { count, ENDING_LABELS } from '../../shared/wording';
import { copyPrompt } from '../commands/actions';
import { setUnfolded } from '../list-model/navigation';
import { changeSelection } from '../list-model/store';
import { standingOf } from '../list-model/views';
import { Highlight } from '../text/Highlight';
import { Age, dayOrTime } from '../ui/Age';
import { CopyButton } from '../ui/Button';
import { Running } from '../ui/Running';
import { TONES } from '../ui/Verdict';
import { Fact, StandingLabel } from './Standing';

interface HandoffRowProps {
  row: Row;
  position: number;
  top: number;
  older: number;
  isUnfolded: boolean;
  isNested: boolean;
  isSelected: boolean;
  /** Whether the keys are on it, which among several selected rows is one. */
  isActive: boolean;
  namesRepo: boolean;
  showsQuestion: boolean;
  query: string;
  excerpt: string | null;
}

function Counts({ row: { questions, errors } }: { row: Row }): ReactNode {
  const counts = [
    { amount: questions, noun: 'question', tone: 'blue', Icon: MessageCircleQuestion },
    { amount: errors, noun: 'problem', tone: 'red', Icon: CircleAlert },
  ];
  return counts.map(
    ({ amount, noun, tone, Icon }) =>
      amount > 0 && (
        <span key={noun} className={`row-count ${tone}`} title={count(amount, noun)}>
          <Icon aria-hidden />
          {amount}
          <span className="visually-hidden"> {amount === 1 ? noun : `${noun}s`}</span>
        </span>
      ),
  );
}

/** What the row's label leaves unsaid. */
function Tags({ row }: { row: Row }): ReactNode {
  const { badge, ending, state, isLost, supersededBy, snoozedUntil } = row;
  const standing = standingOf(row);
  const isSuperseded = isLost ? supersededBy !== null : state === 'superseded' && standing !== 'superseded';
  return (
    <>
      {standing === 'interrupted' && (hasDrifted(badge) || badge === 'unknown' || badge === 'parked') && (
        <span className={`tag ${TONES[badge]}`}>{verdictLabel(badge)}</span>
      )}
      {ending && !snoozedUntil && (standing !== 'interrupted' || row.resetsAt) && (
        <span className="tag">{ENDING_LABELS[ending]}</span>
      )}
      {row.notKept && isWaiting(row) && (
        <span className="tag amber" title={row.notKept}>
          {row.isUnprotected ? (
            'Not kept'
          ) : (
            <>
              Not all kept<span className="visually-hidden">. {row.notKept}</span>
            </>
          )}
        </span>
      )}
      {state === 'resumed' && <span className="tag">Resumed</span>}
      {isSuperseded && <span className="tag">Superseded</span>}
      {snoozedUntil && isOpen(state) && (
        <span className="tag">
          <AlarmClock role="img" aria-label="Snoozed until" />
          {dayOrTime(snoozedUntil)}
        </span>
      )}
    </>
  );
}

/** A step's sub-bullets become clauses, and its code loses its fences. */
const onOneLine = (step: string): string =>
  step
    .replace(/^\s*(```|~~~).*/gm, '')
    .replace(/([:.;]?)\s*\n\s*[-*+] /g, (_, mark: string) => `${mark || ';'} `);

function lineOf({ hasNoHandoff, isUnprotected, notKept, nextStep, ending }: Row): string {
  if (hasNoHandoff) return 'Rescue it, or dismiss it as meant.';
  const otherwise =
    ending === 'shutdown'
      ? 'Its last turn was finished, and its work is uncommitted'
      : 'We found no next step';
  return (isUnprotected && notKept) || (nextStep ? onOneLine(nextStep) : otherwise);
}

function Place({ row, namesRepo, query }: Pick<HandoffRowProps, 'row' | 'namesRepo' | 'query'>): ReactNode {
  const { repo, branch, worktreeName } = row;
  return (
    <span className="row-place grow">
      {namesRepo && (
        <strong className="truncate" aria-hidden>
          <Highlight text={repo?.name ?? 'No repo'} query={query} />
        </strong>
      )}
      {branch && (
        <span title={`On the branch ${branch}`}>
          <GitBranch aria-hidden />
          <span className="truncate">
            <Highlight text={branch} query={query} />
          </span>
        </span>
      )}
      {worktreeName && (
        <span className="row-worktree" title={`In the worktree ${worktreeName}`}>
          <FolderGit aria-hidden />
          <span className="truncate">{worktreeName}</span>
        </span>
      )}
    </span>
  );
}

export const HandoffRow = memo(function HandoffRow(props: HandoffRowProps): ReactNode {
  const { row, position, top, older, isUnfolded, isNested, isSelected, showsQuestion, query, excerpt } =
    props;
  const tabIndex = props.isActive ? 0 : -1;
  const asks = showsQuestion && row.question !== null;
  const text = (asks ? row.question : excerpt) ?? lineOf(row);
  const copy = (): void => {
    changeSelection({ kind: 'choose', key: row.id });
    copyPrompt(row.id);
  };
  return (
    <div
      role="row"
      id={`row-${row.id}`}
      className="row"
      data-id={row.id}
      data-state={row.state}
      data-active={props.isActive}
      data-nested={isNested}
      data-tall={showsQuestion}
      aria-selected={isSelected}
      aria-rowindex={position}
      style={{ top }}
    >
      <div role="gridcell" className="row-title truncate" title={row.title}>
        {row.isPinned && isWaiting(row) && <Pin role="img" aria-label="Pinned" />}
        <Highlight text={row.title} query={query} />
        <span className="visually-hidden">, in {row.repo?.name ?? 'no repo'},</span>
      </div>
      <div role="gridcell" className="row-copy">
        <CopyButton
          copyKey={row.id}
          className="small"
          aria-label={`Copy prompt: ${row.title}`}
          tabIndex={tabIndex}
          disabled={!row.hasPrompt}
          onClick={copy}
        >
          Copy
        </CopyButton>
      </div>
      <div role="gridcell" className="row-line">
        <StandingLabel row={row} />
        <Fact row={row} />
      </div>
      <div role="gridcell" className="row-line row-text">
        <span className={asks ? 'row-question grow' : 'truncate grow'}>
          <Highlight text={text.replaceAll('`', '')} query={query} />
        </span>
        {older > 0 && (
          <button
            type="button"
            className="row-older"
            aria-expanded={isUnfolded}
            tabIndex={tabIndex}
            onClick={() => setUnfolded(row.id, !isUnfolded)}
          >
            {older} older
            {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          </button>
        )}
      </div>
      <div role="gridcell" className="row-line">
        <Place {...props} />
        <Tags row={row} />
        {row.running && isWaiting(row) && <Running names={row.running} isShort />}
        <Counts row={row} />
        <Age time={row.time} isShort />
      </div>
    </div>
  );
});
