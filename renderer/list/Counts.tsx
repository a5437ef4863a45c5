import './counts.css';
import { useMemo, type ReactNode } from 'react';
import { grouped } from '../../shared/wording';
import { rowsIn } from '../list-model/groups';
import { narrow } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { awaitsVerdicts, countOf, VIEWS, type ViewName } from '../list-model/views';
import { VIEW_ICONS } from './view-icons';

const COUNTED: [view: ViewName, tone: string][] = [
  ['lost', 'red'],
  ['interrupted', 'blue'],
  ['questions', 'blue'],
  ['finished', 'purple'],
];

/** Where to begin. Each count is a filter of the list below it. */
export function Counts(): ReactNode {
  const current = useList(({ view }) => view);
  const groups = useList((list) => list.groups);
  const repoKey = useList((list) => list.repoKey);
  const counts = useMemo(() => {
    const rows = rowsIn(groups, repoKey);
    return COUNTED.map(([view, tone]) => {
      const amount = countOf(view, rows);
      return { view, tone, amount, isUnknown: amount === 0 && awaitsVerdicts(view, rows) };
    });
  }, [groups, repoKey]);
  return (
    <div className="counts" role="group" aria-label="Counts">
      {counts.map(({ view, tone, amount, isUnknown }) => {
        const Icon = VIEW_ICONS[view];
        return (
          <button
            key={view}
            type="button"
            className={amount > 0 ? tone : 'grey'}
            title={isUnknown ? 'Not known until the checks are in' : undefined}
            aria-pressed={current === view}
            onClick={() => narrow({ view: current === view ? 'open' : view })}
          >
            <strong>
              <Icon aria-hidden />
              {isUnknown ? '–' : grouped(amount)}
            </strong>{' '}
            <span>{VIEWS[view].label}</span>
          </button>
        );
      })}
    </div>
  );
}
