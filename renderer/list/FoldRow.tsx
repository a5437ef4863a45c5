import { ChevronDown, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { clearFold } from '../commands/marks';
import type { FoldItem } from '../list-model/items';
import { setUnfolded } from '../list-model/navigation';
import { foldLabel } from '../list-model/views';
import { Button } from '../ui/Button';

interface FoldRowProps {
  item: FoldItem;
  position: number;
  /** Null for the list's last line, which stays in sight at its foot. */
  top: number | null;
  isSelected: boolean;
  isActive: boolean;
}

export const clearLabel = ({ key, rows }: FoldItem): string =>
  `Mark ${rows.length > 1 ? 'all ' : ''}done${key === 'finished' ? '' : '…'}`;

export function FoldRow({ item, position, top, isSelected, isActive }: FoldRowProps): ReactNode {
  const { key, rows, isUnfolded } = item;
  return (
    <div
      role="row"
      id={`row-${key}`}
      className="fold"
      data-id={key}
      data-active={isActive}
      data-last={top === null}
      aria-selected={isSelected}
      aria-rowindex={position}
      style={{ top: top ?? undefined }}
    >
      <div role="gridcell" className="grow">
        <button
          type="button"
          className="fold-toggle"
          aria-expanded={isUnfolded}
          tabIndex={-1}
          onClick={() => setUnfolded(key, !isUnfolded)}
        >
          {isUnfolded ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
          <span className="truncate">{foldLabel(key, rows.length)}</span>
        </button>
      </div>
      {key === 'finished' && (
        <div role="gridcell">
          <Button
            tone="quiet"
            className="small"
            tabIndex={isActive ? 0 : -1}
            disabled={rows.every(({ badge }) => badge === 'checking')}
            onClick={() => clearFold(key, rows)}
          >
            {clearLabel(item)}
          </Button>
        </div>
      )}
    </div>
  );
}
