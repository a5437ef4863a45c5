import { useQuery } from '@tanstack/react-query';
import { ListFilter, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { LOST_LABEL, verdictLabel } from '../../shared/verdict';
import { capitalize } from '../../shared/wording';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { SEARCH_INPUT_ID } from '../list-model/focus';
import { isFiltered, NO_FILTERS, type Filters } from '../list-model/items';
import { setFilters } from '../list-model/navigation';
import { search } from '../list-model/search';
import { useList } from '../list-model/store';
import { showError } from '../state/feedback';
import { setView, useView } from '../state/view';
import { IconButton } from '../ui/Button';

const VERDICTS: [value: string, label: string][] = [
  ['lost', LOST_LABEL],
  // In sync, Unchanged and No new commits.
  ['in-sync', 'No drift'],
  ...(['drifted', 'parked', 'finished', 'deleted', 'needs-decision', 'unknown'] as const).map(
    (badge): [string, string] => [badge, verdictLabel(badge)],
  ),
];

function Filter({
  name,
  options,
}: {
  name: keyof Filters;
  options: [value: string, label: string][];
}): ReactNode {
  const filters = useList((list) => list.filters);
  return (
    <select
      aria-label={capitalize(name)}
      value={filters[name]}
      data-set={filters[name] !== ''}
      onChange={({ target }) => setFilters({ ...filters, [name]: target.value })}
    >
      <option value="">{capitalize(name)}</option>
      {options.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}

function SearchInput(): ReactNode {
  const typed = useList((list) => list.typed);
  return (
    <label className="search grow">
      <Search aria-hidden />
      {/* An empty search on focus has the engine prepare its text before the first key. */}
      <input
        id={SEARCH_INPUT_ID}
        type="search"
        aria-label="Search"
        placeholder="Search"
        maxLength={200}
        value={typed}
        onChange={({ target }) => search(target.value)}
        onFocus={() => void call('rows.search', { query: '' }).catch(showError)}
      />
    </label>
  );
}

export function SearchBar(): ReactNode {
  const sources = useQuery({ ...queries.status(), select: (status) => status.sources }).data ?? [];
  const hasFilters = useList(({ filters }) => isFiltered(filters));
  const showsFilters = useView((state) => state.showsFilters) || hasFilters;
  const toggleFilters = (): void => {
    setView({ showsFilters: !showsFilters });
    if (hasFilters) setFilters(NO_FILTERS);
  };
  return (
    <div className="search-bar">
      <div>
        <SearchInput />
        <IconButton label="Filters" icon={ListFilter} aria-expanded={showsFilters} onClick={toggleFilters} />
      </div>
      {showsFilters && (
        <div className="filters">
          <Filter name="verdict" options={VERDICTS} />
          <Filter
            name="format"
            options={sources.filter(({ isOn }) => isOn).map(({ format, label }) => [format, label])}
          />
        </div>
      )}
    </div>
  );
}
