import './list-pane.css';
import { CircleCheck, CircleDashed, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/wording';
import { narrow, NO_FILTERS, useView, type ViewName } from '../state/view';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';
import { chosenGroups, VIEWS } from '../list-model/model';
import type { ListModel } from '../list-model/use-list';
import { Rows } from './Rows';
import { SearchBar } from './SearchBar';

const NOTHING: Record<ViewName, [title: string, text: string]> = {
  open: ['Nothing is waiting', 'New handoffs appear here as your agents write them.'],
  drifted: ['Nothing has drifted', 'A handoff appears here when its repo moves on.'],
  questions: ['No questions', 'A handoff appears here when it waits on your answer.'],
  finished: ['Nothing looks finished', 'A handoff appears here when its branch has been merged.'],
  lost: ['No lost work', 'A handoff appears here if its uncommitted work disappears.'],
  done: ['Nothing is done yet', 'Select a handoff and press E to put it here.'],
};

function NothingListed({ list: { query, groups } }: { list: ListModel }): ReactNode {
  const view = useView((state) => state.view);
  const repoKey = useView((state) => state.repoKey);
  const isFiltered = useView(({ filters }) => Object.values(filters).some(Boolean));
  const awaitsVerdicts =
    (view === 'drifted' || view === 'finished' || view === 'lost') &&
    chosenGroups(groups, repoKey).some(({ rows }) =>
      rows.some((row) => VIEWS.open(row) && row.badge === 'checking'),
    );
  if (awaitsVerdicts) {
    return (
      <Empty icon={CircleDashed} title="Not known yet">
        <p>Some handoffs are still waiting for their verdict.</p>
      </Empty>
    );
  }
  if (!query && !isFiltered) {
    return (
      <Empty icon={CircleCheck} title={NOTHING[view][0]}>
        <p>{NOTHING[view][1]}</p>
      </Empty>
    );
  }
  return (
    <Empty icon={SearchX} title="No matches">
      <p>Search looks in titles, text, repos and branches.</p>
      <Button onClick={() => narrow({ query: '', filters: NO_FILTERS })}>Clear search and filters</Button>
    </Empty>
  );
}

export function ListPane({ list }: { list: ListModel }): ReactNode {
  return (
    <section className="list-pane" aria-label="List" data-query={list.query}>
      <SearchBar />
      {list.items.length > 0 ? <Rows list={list} /> : <NothingListed list={list} />}
      {list.otherMatches > 0 && (
        <p className="list-foot">
          {count(list.otherMatches, 'match', 'matches')} elsewhere.{' '}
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
