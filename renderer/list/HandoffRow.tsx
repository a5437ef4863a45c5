import {
  ChevronDown,
  ChevronRight,
  CircleAlert,
  CircleCheck,
  FolderGit,
  Hourglass,
  MessageCircleQuestion,
} from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { isOpen, isWaiting, type Limit } from '../../shared/handoff';
import type { Row } from '../../shared/views';
import { count, limitLabel, resetText } from '../../shared/wording';
import { copyPrompt } from '../commands/actions';
import { setUnfolded, setView } from '../state/view';
import { Highlight } from '../text/Highlight';
import { Age, useTimely } from '../ui/Age';
import { CopyButton } from '../ui/Button';
import { Running } from '../ui/Running';
import { Lost, Verdict } from '../ui/Verdict';

interface HandoffRowProps {
  row: Row;
  position: number;
  top: number;
  older: number;
  isUnfolded: boolean;
  isOlder: boolean;
  isSelected: boolean;
  query: string;
  excerpt: string | null;
}

/** Any other verdict says more than the stop does. */
const showsStop = ({ state, isLost, badge }: Row): boolean =>
  isOpen(state) && !isLost && (badge === 'in-sync' || badge === 'checking');

function Stop({ row: { resetsAt, branch }, limit }: { row: Row; limit: Limit }): ReactNode {
  const text = useTimely((now) => (resetsAt ? resetText(resetsAt, now) : (branch ?? '')));
  return (
    <>
      <span className="verdict blue">
        <Hourglass className="verdict-icon" aria-hidden />
        {limitLabel(limit)}
      </span>
      <span className="truncate grow" title={text}>
        {text}
      </span>
    </>
  );
}

function Standing({ row }: { row: Row }): ReactNode {
  if (row.isLost) {
    return (
      <>
        <Lost />
        <span className="truncate grow" title={row.summary}>
          {row.summary}
        </span>
      </>
    );
  }
  // Nothing watches a done handoff's repo, so a verdict here could be stale.
  if (row.state === 'done' || (row.state === 'superseded' && row.badge === 'checking')) {
    return (
      <>
        <span className="verdict grey">
          <CircleCheck className="verdict-icon" aria-hidden />
          {row.state === 'done' ? 'Done' : 'Superseded'}
        </span>
        <span className="truncate grow">{row.branch}</span>
      </>
    );
  }
  if (row.limit && showsStop(row)) return <Stop row={row} limit={row.limit} />;
  const context = row.badge === 'in-sync' || row.badge === 'checking' ? row.branch : row.summary;
  return (
    <>
      <Verdict badge={row.badge} basis={row.basis} isObserved={row.isObserved} />
      <span className="truncate grow">{context}</span>
    </>
  );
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

export const HandoffRow = memo(function HandoffRow({
  row,
  position,
  top,
  older,
  isUnfolded,
  isOlder,
  isSelected,
  query,
  excerpt,
}: HandoffRowProps): ReactNode {
  const tabIndex = isSelected ? 0 : -1;
  const fold = (): void => {
    if (isUnfolded) setView({ selectedId: row.id });
    setUnfolded(row.id, !isUnfolded);
  };
  return (
    <div
      role="row"
      id={`row-${row.id}`}
      className="row"
      data-id={row.id}
      data-state={row.state}
      data-older={isOlder}
      aria-selected={isSelected}
      aria-rowindex={position}
      style={{ top }}
    >
      <div role="gridcell" className="row-title truncate" title={row.title}>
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
          onClick={() => copyPrompt(row.id)}
        >
          Copy
        </CopyButton>
      </div>
      <div role="gridcell" className="row-line">
        <Standing row={row} />
        {row.running && isWaiting(row) && <Running names={row.running} isShort />}
        <Counts row={row} />
        <Age time={row.time} isShort />
      </div>
      <div role="gridcell" className="row-line">
        <span className="truncate grow">
          <Highlight
            text={(excerpt ?? row.nextStep ?? 'We found no next step').replaceAll('`', '')}
            query={query}
          />
        </span>
        {row.worktreeName && (
          <span className="row-worktree" title={`In the worktree ${row.worktreeName}`}>
            <FolderGit aria-hidden />
            <span className="truncate">{row.worktreeName}</span>
          </span>
        )}
        {row.limit && !showsStop(row) && <span className="tag">{limitLabel(row.limit)}</span>}
        {row.state === 'resumed' && <span className="tag">Resumed</span>}
        {(row.isLost ? row.supersededBy : row.state === 'superseded' && row.badge !== 'checking') && (
          <span className="tag">Superseded</span>
        )}
        {older > 0 && (
          <button
            type="button"
            className="row-older"
            aria-expanded={isUnfolded}
            tabIndex={tabIndex}
            onClick={fold}
          >
            {older} older
            {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          </button>
        )}
      </div>
    </div>
  );
});
