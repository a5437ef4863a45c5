import './list-pane.css';
import { CircleCheck, CircleDashed, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isAwake } from '../../shared/tiers';
import { count } from '../../shared/wording';
import { rowsIn } from '../list-model/groups';
import { isFiltered } from '../list-model/items';
import { goTo, searchEverywhere } from '../list-model/navigation';
import { useList } from '../list-model/store';
import { homeOf, type ViewName } from '../list-model/views';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { CutOff } from './CutOff';
import { Rows } from './Rows';
import { SearchBar } from './SearchBar';
import { SourcesOff } from './SourcesOff';

const NOTHING: Record<ViewName, [title: string, text: string]> = {
  open: ['Nothing is waiting', 'A task appears here when an agent writes a handoff.'],
  snoozed: ['Nothing is snoozed', 'Select a task and press S to hide it until a later day.'],
  done: ['Nothing is done yet', 'Select a task and press E to mark it done.'],
};

function NothingListed(): ReactNode {
  const { view, repoKey, filters, query, groups } = useList();
  const rows = rowsIn(groups, repoKey);
  if (filters.verdict && rows.some((row) => isAwake(row) && row.badge === 'checking')) {
    return (
      <Empty icon={CircleDashed} title="Not known yet">
        <p>Some tasks are still being checked.</p>
      </Empty>
    );
  }
  if (query || isFiltered(filters)) {
    return (
      <Empty icon={SearchX} title="No matches">
        <p>Search looks in titles, text, repos and branches.</p>
        <SourcesOff />
        <Button onClick={() => goTo(view, repoKey)}>Clear search and filters</Button>
      </Empty>
    );
  }
  const snoozed = view === 'open' ? rows.filter((row) => homeOf(row) === 'snoozed').length : 0;
  return (
    <Empty icon={CircleCheck} title={NOTHING[view][0]}>
      <p>{NOTHING[view][1]}</p>
      <SourcesOff />
      {snoozed > 0 && <Button onClick={() => goTo('snoozed')}>Show {snoozed} snoozed</Button>}
    </Empty>
  );
}

export function ListPane(): ReactNode {
  const query = useList((list) => list.query);
  const isEmpty = useList(({ items }) => items.length === 0);
  const elsewhere = useList(({ ranks, keys, isEverywhere }) =>
    ranks && !isEverywhere ? ranks.size - keys.length : 0,
  );
  return (
    <section className="list-pane" aria-label="List" data-query={query}>
      <SearchBar />
      {isEmpty ? <NothingListed /> : <Rows />}
      <CutOff />
      {elsewhere > 0 && (
        <p className="list-foot">
          {count(elsewhere, 'match', 'matches')} elsewhere.{' '}
          <button type="button" className="link" onClick={searchEverywhere}>
            Search everything
          </button>
        </p>
      )}
    </section>
  );
}
