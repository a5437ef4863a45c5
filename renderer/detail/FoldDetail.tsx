import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FoldedTier } from '../../shared/tiers';
import { clearFold } from '../commands/marks';
import { clearLabel } from '../list/FoldRow';
import type { FoldItem } from '../list-model/items';
import { select } from '../list-model/navigation';
import { foldLabel } from '../list-model/views';
import { Button } from '../ui/Button';
import { useShowMore } from '../ui/ShowMore';

const TASKS_PER_STEP = 30;

const LEADS: Record<FoldedTier, string> = {
  finished: 'Each was merged or pushed, or its handoff says that it is done.',
  deleted: 'The branch was deleted, and we found no merge of it. Select a task to get its commits back.',
  dormant: 'Nobody has worked on these. They are still checked, and lost work brings one back to the top.',
};

export function FoldDetail({ item }: { item: FoldItem }): ReactNode {
  const { key, rows } = item;
  const [shown, more] = useShowMore(rows, TASKS_PER_STEP, 'task');
  return (
    <>
      <div className="toolbar">
        <Button tone="primary" icon={Check} onClick={() => clearFold(key, rows)}>
          {clearLabel(item)}
        </Button>
      </div>
      <div className="detail-scroll">
        <div className="detail-body">
          <div className="title">
            <h2>{foldLabel(key, rows.length)}</h2>
            <p>{LEADS[key]}</p>
          </div>
          <ul className="lines">
            {shown.map(({ id, title, repo, fact }) => (
              <li key={id} className="wraps">
                <button type="button" className="folded-task" onClick={() => select(id)}>
                  {title}
                </button>
                <span className="note">
                  {[repo?.name, key === 'finished' && fact].filter(Boolean).join(' · ')}
                </span>
              </li>
            ))}
          </ul>
          {more}
        </div>
      </div>
    </>
  );
}
