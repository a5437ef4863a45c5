import { useVirtualizer } from '@tanstack/react-virtual';
import { useMemo, useRef, type ReactNode } from 'react';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';
import { groupBy } from '../../shared/memo';
import { worstOpen, type Group } from '../list-model/groups';
import { narrow } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { useView } from '../state/view';
import { LostIcon, VerdictIcon } from '../ui/Verdict';

const ITEM_PX = 30;

/** A repo's handoffs may have any basis, and only a fingerprint earns "In sync". */
const labelOf = (worst: Badge, hasLost: boolean): string =>
  hasLost ? LOST_LABEL : worst === 'in-sync' ? 'No drift' : verdictLabel(worst);

const sortKey = ({ repo }: Group): string => (repo ? `0${repo.name.toLowerCase()} ${repo.path}` : '1');

/** By name, so that nothing but a new repo moves one. Repos of the same name show the folder that they are in. */
function inOrder(groups: Group[]): (Group & { name: string })[] {
  const namesakes = groupBy(groups, ({ repo }) => repo?.name);
  return groups
    .map((group) => {
      const { repo } = group;
      const isAlone = namesakes.get(repo?.name)?.length === 1;
      const name = isAlone ? repo?.name : repo?.path.split(/[\\/]/).slice(-2).join('/');
      return { ...group, name: name ?? 'No repo', order: sortKey(group) };
    })
    .sort((a, b) => (a.order < b.order ? -1 : 1));
}

export function RepoList({ groups }: { groups: Group[] }): ReactNode {
  const current = useList(({ repoKey }) => repoKey);
  const showsLeftBehind = useView((state) => state.showsLeftBehind);
  const scroller = useRef<HTMLDivElement>(null);
  const repos = useMemo(
    () =>
      inOrder(groups)
        .map((group) => ({ ...group, ...worstOpen(group), hasLost: group.rows.some(({ isLost }) => isLost) }))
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
            repos.slice(index, index + 1).map(({ key, repo, name, open, worst, hasLost }) => (
              <button
                key={key}
                type="button"
                className="side-item"
                style={{ top: start }}
                title={`${repo?.path ?? 'No repo'}: ${labelOf(worst, hasLost)}`}
                aria-current={current === key && !showsLeftBehind}
                onClick={() => narrow({ view: 'open', repoKey: key })}
              >
                {hasLost ? <LostIcon /> : <VerdictIcon badge={worst} />}
                <span className="side-label">{name}</span>{' '}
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
