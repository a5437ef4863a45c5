import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/wording';
import { DORMANT_LABEL, type DormantItem } from '../list-model/items';
import { setUnfolded } from '../list-model/navigation';

interface DormantRowProps {
  item: DormantItem;
  position: number;
  top: number;
  isSelected: boolean;
  isActive: boolean;
}

export function DormantRow({ item, position, top, isSelected, isActive }: DormantRowProps): ReactNode {
  const { key, repo, rows, isUnfolded, namesRepo } = item;
  const name = repo?.name ?? 'No repo';
  return (
    <div
      role="row"
      id={`row-${key}`}
      className="dormant"
      data-id={key}
      data-active={isActive}
      aria-selected={isSelected}
      aria-rowindex={position}
      style={{ top }}
    >
      <div role="gridcell">
        <button
          type="button"
          aria-expanded={isUnfolded}
          tabIndex={-1}
          onClick={() => setUnfolded(key, !isUnfolded)}
        >
          {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          <strong className={namesRepo ? 'truncate' : 'visually-hidden'}>{name}</strong>{' '}
          {namesRepo ? count(rows.length, 'handoff') : `${rows.length} ${DORMANT_LABEL.toLowerCase()}`}
        </button>
      </div>
    </div>
  );
}
