import './list-pane.css';
import { CircleCheck, CircleDashed, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/wording';
import { rowsIn } from '../list-model/groups';
import { isFiltered, NO_FILTERS } from '../list-model/items';
import { narrow } from '../list-model/navigation';
import { search } from '../list-model/search';
import { useList } from '../list-model/store';
import { awaitsVerdicts, countOf, VIEWS, type ViewName } from '../list-model/views';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { Counts } from './Counts';
import { CutOff } from './CutOff';
import { Rows } from './Rows';
import { SearchBar } from './SearchBar';

const NOTHING: Record<ViewName, [title: string, text: string]> = {
  open: ['Nothing is waiting', 'New handoffs appear here as your agents write them.'],
  lost: ['No lost work', 'A handoff appears here if its uncommitted work disappears.'],
  interrupted: ['No session is waiting', 'A session appears here when it is cut off, or a limit stops it.'],
  questions: ['No questions', 'A handoff appears here when it waits on your answer.'],
  decision: ['Nothing needs a decision', 'A handoff appears here when its history no longer matches.'],
  drifted: ['Nothing has drifted', 'A handoff appears here when its repo moves on.'],
  finished: ['Nothing looks finished', 'A handoff appears here when its branch has been merged.'],
  snoozed: ['Nothing is snoozed', 'Select a handoff and press S to put it aside until a later day.'],
  done: ['Nothing is done yet', 'Select a handoff and press E to put it here.'],
};

function clear(): void {
  search('');
  narrow({ filters: NO_FILTERS });
}

function NothingListed(): ReactNode {
  const { view, repoKey, filters, query, groups } = useList();
  const rows = rowsIn(groups, repoKey);
  if (awaitsVerdicts(view, rows)) {
    return (
      <Empty icon={CircleDashed} title="Not known yet">
        <p>Some handoffs are still waiting for their verdict.</p>
      </Empty>
    );
  }
  if (query || isFiltered(filters)) {
    return (
      <Empty icon={SearchX} title="No matches">
        <p>Search looks in titles, text, repos and branches.</p>
        <Button onClick={clear}>Clear search and filters</Button>
      </Empty>
    );
  }
  const snoozed = countOf(
    view,
    rows.filter(VIEWS.snoozed.holds).map((row) => ({ ...row, snoozedUntil: null })),
  );
  return (
    <Empty icon={CircleCheck} title={NOTHING[view][0]}>
      <p>{NOTHING[view][1]}</p>
      {snoozed > 0 && <Button onClick={() => narrow({ view: 'snoozed' })}>Show {snoozed} snoozed</Button>}
    </Empty>
  );
}

export function ListPane(): ReactNode {
  const query = useList((list) => list.query);
  const isEmpty = useList(({ items }) => items.length === 0);
  const elsewhere = useList(({ ranks, keys }) => (ranks ? ranks.size - keys.length : 0));
  return (
    <section className="list-pane" aria-label="List" data-query={query}>
      <SearchBar />
      <Counts />
      {isEmpty ? <NothingListed /> : <Rows />}
      <CutOff />
      {elsewhere > 0 && (
        <p className="list-foot">
          {count(elsewhere, 'match', 'matches')} elsewhere.{' '}
          <button
            type="button"
            className="link"
            onClick={() => narrow({ view: 'open', repoKey: null, filters: { ...NO_FILTERS, state: 'all' } })}
          >
            Search everything
          </button>
        </p>
      )}
    </section>
  );
}
