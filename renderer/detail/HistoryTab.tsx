import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CircleAlert, History } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { COMMANDS } from '../../shared/commands';
import { inOrder, type CheckpointView, type Step } from '../../shared/history';
import { capitalize, count, shortSha } from '../../shared/wording';
import { diffLines } from '../changes/diff-lines';
import { FileCard } from '../changes/FileCard';
import { rescue } from '../commands/actions';
import { queries } from '../engine/queries';
import { openDialog } from '../state/view';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { useShowMore } from '../ui/ShowMore';
import { RevisionItem } from './RevisionItem';
import './history.css';
import { HistoryItem } from './HistoryItem';

const CHECKPOINTS_PER_STEP = 30;
const FILES_PER_STEP = 20;

const TONES: Partial<Record<Step['status'], string>> = { added: 'green', modified: 'amber', moved: 'blue' };

function Steps({ id }: { id: string }): ReactNode {
  const { data: steps, error } = useQuery(queries.steps(id));
  const [shown, more] = useShowMore(steps ?? [], FILES_PER_STEP, 'file');
  if (error) return <p className="note">{error.message}</p>;
  return (
    shown.length > 0 && (
      <div>
        <ul>
          {shown.map(({ path, status }, index) => (
            <FileCard
              key={path}
              path={path}
              aside={<span className={`tag ${TONES[status] ?? ''}`}>{capitalize(status)}</span>}
              startsOpen={shown.length === 1}
              query={queries.stepDiff(id, index, path)}
              toLines={diffLines}
            />
          ))}
        </ul>
        {more}
      </div>
    )
  );
}

function Checkpoint({
  checkpoint,
  isBeforeLoss,
}: {
  checkpoint: CheckpointView;
  isBeforeLoss: boolean;
}): ReactNode {
  const { id, at, label, summary, files, commit, isBaseline, cause } = checkpoint;

  return (
    <HistoryItem
      {...{ label, summary, at }}
      tags={
        <>
          {isBaseline && cause !== 'handoff' && <span className="tag">Handoff</span>}
          {isBeforeLoss && <span className="tag red">Before the loss</span>}
        </>
      }
    >
      <p className="note">
        {files > 0 ? count(files, 'uncommitted file') : 'Nothing was uncommitted'}
        {commit && (
          <>
            {' '}
            on <span className="mono">{shortSha(commit)}</span>
          </>
        )}{' '}
        · <span className="mono">{id}</span>
      </p>
      {files > 0 && (
        <div className="buttons">
          {commit && (
            <Button onClick={() => openDialog({ kind: 'restore', id, source: 'checkpoint' })}>
              {COMMANDS.restore.label}
            </Button>
          )}
          <Button onClick={() => rescue(id, 'files')}>{COMMANDS.rescueFiles.label}</Button>
          <Button onClick={() => rescue(id, 'patch')}>{COMMANDS.rescuePatch.label}</Button>
        </div>
      )}
      <Steps id={id} />
    </HistoryItem>
  );
}

/** `lost` is the last checkpoint before a loss. */
export function HistoryTab({ id, lost }: { id: string; lost: string | undefined }): ReactNode {
  const [limit, setLimit] = useState(CHECKPOINTS_PER_STEP);
  const { data: history, error } = useQuery({
    ...queries.history(id, limit),
    placeholderData: keepPreviousData,
  });
  if (error)
    return (
      <Empty icon={CircleAlert} title="The history could not be read">
        <p>{error.message}</p>
      </Empty>
    );
  if (!history) return <p className="note">Reading…</p>;
  const { note } = history;
  const items = inOrder(history);
  if (items.length === 0)
    return (
      <Empty icon={History} title="No checkpoints yet">
        <p>{note}</p>
      </Empty>
    );
  return (
    <div>
      <ul aria-label="History">
        {items
          .slice(0, limit)
          .map((each) =>
            'dropped' in each ? (
              <RevisionItem key={each.id} revision={each} />
            ) : (
              <Checkpoint key={each.id} checkpoint={each} isBeforeLoss={each.id === lost} />
            ),
          )}
      </ul>
      {items.length > limit && (
        <Button tone="quiet" className="show-more" onClick={() => setLimit(limit + CHECKPOINTS_PER_STEP)}>
          Show more ({items.length - limit} left)
        </Button>
      )}
      {note && <p className="note history-note">{note}</p>}
    </div>
  );
}
