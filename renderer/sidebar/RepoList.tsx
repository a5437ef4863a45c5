import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ReactNode } from 'react';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';
import { VIEWS, worstOpen, type Group } from '../list-model/model';
import { narrow, useView } from '../state/view';
import { LostIcon, VerdictIcon } from '../ui/Verdict';

const ITEM_PX = 30;

/** A repo's handoffs may have any basis, and only a fingerprint earns "In sync". */
const labelOf = (worst: Badge, hasLost: boolean): string =>
  hasLost ? LOST_LABEL : worst === 'in-sync' ? 'No drift' : verdictLabel(worst);

export function RepoList({ groups }: { groups: Group[] }): ReactNode {
  const current = useView(({ repoKey }) => repoKey);
  const scroller = useRef<HTMLDivElement>(null);
  const repos = useMemo(
    () =>
      groups
        .map((group) => ({ ...group, ...worstOpen(group), hasLost: group.rows.some(VIEWS.lost) }))
        .filter(({ open, key }) => open > 0 || key === current),
    [groups, current],
  );
  const virtualizer = useVirtualizer({
    count: repos.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ITEM_PX,
    overscan: 3,
  });
  return (
    <>
      {repos.length > 0 && <h2 className="side-heading">Repos</h2>}
      <div ref={scroller} className="side-repos">
        <div style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().flatMap(({ index, start }) =>
            repos.slice(index, index + 1).map(({ key, repo, open, worst, hasLost }) => (
              <button
                key={key}
                type="button"
                className="side-item"
                style={{ top: start }}
                title={`${repo?.path ?? 'No repo'}: ${labelOf(worst, hasLost)}`}
                aria-current={current === key}
                onClick={() => narrow({ view: 'open', repoKey: key })}
              >
                {hasLost ? <LostIcon /> : <VerdictIcon badge={worst} />}
                <span className="side-label">{repo?.name ?? 'No repo'}</span>{' '}
                <span className="visually-hidden">{labelOf(worst, hasLost)}</span>{' '}
                <span className="side-count">{open}</span>
              </button>
            )),
          )}
        </div>
      </div>
    </>
  );
}
