import './rows.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useMemo,
  useRef,
  type MouseEvent,
  type ReactNode,
} from 'react';
import { showMenu } from '../commands/menu';
import { useCommands } from '../commands/use-commands';
import { call } from '../engine/call';
import { queries, queryClient } from '../engine/queries';
import { attempt } from '../state/feedback';
import { setView } from '../state/view';
import { Highlight } from '../text/Highlight';
import { HomePath } from '../ui/HomePath';
import { HandoffRow } from './HandoffRow';
import type { Item } from '../list-model/model';
import { LIST_ID, selectRow } from '../list-model/selection';
import type { ListModel } from '../list-model/use-list';

/** As in rows.css. Fixed heights let ten thousand rows be placed without measuring any. */
const heightOf = (item: Item | undefined): number => (item?.kind === 'repo' ? 34 : 78);
const REPORT_DELAY_MS = 40;

function offsetOf(items: Item[], key: string): number | null {
  let offset = 0;
  for (const item of items) {
    if (item.key === key) return offset;
    offset += heightOf(item);
  }
  return null;
}

const rowIdAt = ({ target }: MouseEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[role=row]')?.dataset.id;

export function Rows({ list }: { list: ListModel }): ReactNode {
  const { items, rows, selected, several, query } = list;
  const scroller = useRef<HTMLDivElement>(null);
  const selectedId = selected?.id ?? null;
  const selectedAt = items.findIndex(({ key }) => key === selectedId);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(items[index]),
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    // The selected row stays in the page, since focus and screen readers rest on it.
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), selectedAt])]
          .filter((index) => index >= 0)
          .sort((a, b) => a - b),
      [selectedAt],
    ),
    initialRect: { width: 0, height: window.innerHeight },
    overscan: 2,
    scrollPaddingStart: 34,
  });
  const shown = virtualizer.getVirtualItems();
  const shownIds = shown.flatMap(({ index }) => (items[index]?.kind === 'row' ? items[index].key : []));
  const excerpts = useQuery({
    ...queries.excerpts(shownIds, query),
    enabled: query !== '',
    placeholderData: keepPreviousData,
  }).data;
  const severalIds = useMemo(() => new Set(several.map(({ id }) => id)), [several]);

  // When rows come or go above, what is being read stays where it is.
  const before = useRef({ items, query });
  useLayoutEffect(() => {
    const element = scroller.current;
    const last = before.current;
    before.current = { items, query };
    if (!element || element.scrollTop === 0 || last.items === items) return;
    let offset = 0;
    const anchor = last.items.find((item) => (offset += heightOf(item)) > element.scrollTop);
    const now = anchor && last.query === query ? offsetOf(items, anchor.key) : null;
    if (now !== null) element.scrollTop += now - (offset - heightOf(anchor));
    else if (last.query !== query) element.scrollTop = 0;
  }, [items, query]);

  const scrollToSelection = useEffectEvent(() => selectedAt >= 0 && virtualizer.scrollToIndex(selectedAt));
  useEffect(() => void scrollToSelection(), [selectedId]);

  const visible = shownIds.join();
  useEffect(() => {
    const timer = setTimeout(
      () =>
        attempt(call('rows.shown', { visible: visible.split(',').filter(Boolean), selected: selectedId })),
      REPORT_DELAY_MS,
    );
    return () => clearTimeout(timer);
  }, [visible, selectedId]);

  const commands = useCommands();
  const latestCommands = useRef(commands);
  useLayoutEffect(() => void (latestCommands.current = commands));
  const onContextMenu = (event: MouseEvent): void => {
    const id = rowIdAt(event);
    if (!id) return;
    event.preventDefault();
    if (!severalIds.has(id)) selectRow(list, id, 'only');
    // Which commands apply is known once that handoff's detail is in and drawn.
    attempt(
      queryClient
        .ensureQueryData(queries.detail(id))
        .then(() => setTimeout(() => showMenu(latestCommands.current))),
    );
  };
  const onClick = (event: MouseEvent): void => {
    const id = rowIdAt(event);
    if (!id || (event.target as Element).closest('button')) return;
    const mode = event.shiftKey ? 'range' : event.metaKey || event.ctrlKey ? 'toggle' : 'only';
    selectRow(list, id, mode);
    if (mode === 'only') setView({ pane: 'detail' });
  };

  return (
    <div
      ref={scroller}
      id={LIST_ID}
      className="rows"
      role="grid"
      aria-label="Handoffs"
      aria-multiselectable
      aria-rowcount={rows.length}
      aria-activedescendant={selectedId ? `row-${selectedId}` : undefined}
      tabIndex={0}
      onClick={onClick}
      onContextMenu={onContextMenu}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() + 8 }}>
        {shown.map(({ index, start }) => {
          const item = items[index];
          if (item?.kind === 'row') {
            const { key, row, position, older, isUnfolded, isOlder } = item;
            const isSelected = severalIds.size > 0 ? severalIds.has(key) : key === selectedId;
            const excerpt = query ? (excerpts?.[key] ?? null) : null;
            return (
              <HandoffRow
                key={key}
                top={start}
                {...{ row, position, older, isUnfolded, isOlder, isSelected, query, excerpt }}
              />
            );
          }
          // Each row names its repo to a screen reader.
          return (
            <div key={item?.key} className="repo-head" style={{ top: start }} aria-hidden>
              <strong className="truncate">
                <Highlight text={item?.repo?.name ?? 'No repo'} query={query} />
              </strong>
              {item?.repo && <HomePath path={item.repo.path} className="muted grow" />}
            </div>
          );
        })}
      </div>
    </div>
  );
}
