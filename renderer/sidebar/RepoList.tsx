import { useVirtualizer } from '@tanstack/react-virtual';
import { FolderGit2 } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { LOST_LABEL, verdictLabel } from '../../shared/verdict';
import type { Group } from '../list-model/groups';
import { goTo } from '../list-model/navigation';
import { listedRepos, type Sign } from '../list-model/repos';
import { useList } from '../list-model/store';
import { useView } from '../state/view';
import { LostIcon, VerdictIcon } from '../ui/Verdict';

const ITEM_PX = 30;

const SIGNS: Record<Sign | 'none', [label: string, icon: ReactNode]> = {
  lost: [LOST_LABEL, <LostIcon />],
  decision: [verdictLabel('needs-decision'), <VerdictIcon badge="needs-decision" />],
  touched: ['A task’s files changed', <VerdictIcon badge="drifted" isTouched />],
  drifted: [verdictLabel('drifted'), <VerdictIcon badge="drifted" />],
  unknown: [verdictLabel('unknown'), <VerdictIcon badge="unknown" />],
  checking: [verdictLabel('checking'), <VerdictIcon badge="checking" />],
  none: ['No drift', null],
};

export function RepoList({ groups }: { groups: Group[] }): ReactNode {
  const current = useList(({ repoKey }) => repoKey);
  const showsLeftBehind = useView((state) => state.showsLeftBehind);
  const scroller = useRef<HTMLDivElement>(null);
  const repos = useMemo(() => listedRepos(groups, current, Date.now()), [groups, current]);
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
          {virtualizer.getVirtualItems().map(({ index, start }) => {
            const repo = repos[index];
            if (!repo) return null;
            const { key, name, path, live, sign } = repo;
            const [label, icon] = SIGNS[sign ?? 'none'];
            return (
              <button
                key={key}
                type="button"
                className="side-item"
                style={{ top: start }}
                title={`${path ?? name}: ${label}`}
                aria-current={current === key && !showsLeftBehind}
                onClick={() => goTo('open', key)}
              >
                <FolderGit2 aria-hidden />
                <span className="side-label">{name}</span> {icon}
                <span className="visually-hidden">{label}</span> <span className="side-count">{live}</span>
              </button>
            );
          })}
        </div>
      </div>
    </>
  );
}
