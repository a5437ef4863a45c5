import { useQuery } from '@tanstack/react-query';
import { ListChecks, ListFilter, RefreshCw, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { verdictLabel } from '../../shared/verdict';
import { capitalize } from '../../shared/wording';
import { showMenu } from '../commands/menu';
import { SEARCH_INPUT_ID, useCommands } from '../commands/use-commands';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { attempt } from '../state/feedback';
import { narrow, NO_FILTERS, setView, useView, type Filters } from '../state/view';
import { IconButton } from '../ui/Button';

const VERDICTS = (['in-sync', 'drifted', 'parked', 'merged', 'needs-decision', 'unknown'] as const).map(
  (verdict): [string, string] => [verdict, verdictLabel(verdict)],
);
const STATES = ['pending', 'resumed', 'superseded', 'done', 'all'].map((state): [string, string] => [
  state,
  capitalize(state),
]);

function Filter({
  name,
  options,
}: {
  name: keyof Filters;
  options: [value: string, label: string][];
}): ReactNode {
  const filters = useView((state) => state.filters);
  return (
    <select
      aria-label={capitalize(name)}
      value={filters[name]}
      data-set={filters[name] !== ''}
      onChange={({ target }) => narrow({ filters: { ...filters, [name]: target.value } })}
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
  const query = useView((state) => state.query);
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
        value={query}
        onChange={({ target }) => narrow({ query: target.value })}
        onFocus={() => attempt(call('rows.search', { query: '' }))}
      />
    </label>
  );
}

export function SearchBar(): ReactNode {
  const commands = useCommands();
  const sources = useQuery({ ...queries.status(), select: (status) => status.sources }).data ?? [];
  const showsFilters = useView((state) => state.showsFilters || state.filters !== NO_FILTERS);
  const canTidy = commands.doneMerged.run ?? commands.doneSuperseded.run;
  return (
    <div className="search-bar">
      <div>
        <SearchInput />
        <IconButton
          label="Filters"
          icon={ListFilter}
          aria-expanded={showsFilters}
          onClick={() => setView({ showsFilters: !showsFilters, filters: NO_FILTERS })}
        />
        <IconButton
          label="Mark many done"
          icon={ListChecks}
          disabled={!canTidy}
          onClick={() => showMenu(commands, [['doneMerged', 'doneSuperseded']])}
        />
        <IconButton label="Refresh" icon={RefreshCw} onClick={() => commands.refresh.run?.()} />
      </div>
      {showsFilters && (
        <div className="filters">
          <Filter name="verdict" options={VERDICTS} />
          <Filter
            name="format"
            options={sources.filter(({ isOn }) => isOn).map(({ format, label }) => [format, label])}
          />
          <Filter name="state" options={STATES} />
        </div>
      )}
    </div>
  );
}
