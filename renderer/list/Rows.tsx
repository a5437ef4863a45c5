import './rows.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useEffect, useMemo, useRef, type MouseEvent, type ReactNode } from 'react';
import { showMenu } from '../commands/menu';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { LIST_ID } from '../list-model/focus';
import { changeSelection, selectedRow, useList } from '../list-model/store';
import { showError } from '../state/feedback';
import { setView } from '../state/view';
import { HomePath } from '../ui/HomePath';
import { DormantRow } from './DormantRow';
import { HandoffRow } from './HandoffRow';
import { heightOf, HEADING_PX, useSteadyScroll } from './scroll';

const REPORT_DELAY_MS = 40;

const keyAt = ({ target }: MouseEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[role=row]')?.dataset.id;

function onContextMenu(event: MouseEvent): void {
  const key = keyAt(event);
  if (!key) return;
  event.preventDefault();
  if (!useList.getState().selection.several.includes(key)) changeSelection({ kind: 'choose', key });
  showMenu();
}

function onClick(event: MouseEvent): void {
  const key = keyAt(event);
  if (!key || (event.target as Element).closest('button')) return;
  const mode = event.shiftKey ? 'range' : event.metaKey || event.ctrlKey ? 'toggle' : undefined;
  changeSelection({ kind: 'choose', key, mode });
  if (!mode) setView({ pane: 'detail' });
}

/** The engine checks what is in sight first. */
function useReport(visibleIds: string[], selected: string | null): void {
  const visible = visibleIds.join();
  useEffect(() => {
    const report = (): void =>
      void call('rows.shown', { visible: visible.split(',').filter(Boolean), selected }).catch(showError);
    const timer = setTimeout(report, REPORT_DELAY_MS);
    return () => clearTimeout(timer);
  }, [visible, selected]);
}

export function Rows(): ReactNode {
  const list = useList();
  const { items, keys, selection, query } = list;
  const showsQuestion = list.view === 'questions';
  const scroller = useRef<HTMLDivElement>(null);
  const selectedAt = items.findIndex(({ key }) => key === selection.key);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(items[index], showsQuestion),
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
    scrollPaddingStart: HEADING_PX,
  });
  const shown = virtualizer.getVirtualItems();
  const shownIds = shown.flatMap(({ index }) => (items[index]?.kind === 'row' ? items[index].key : []));
  const excerpts = useQuery({
    ...queries.excerpts(shownIds, query),
    enabled: query !== '',
    placeholderData: keepPreviousData,
  }).data;
  const several = useMemo(() => new Set(selection.several), [selection.several]);
  useSteadyScroll(scroller, list, () => selectedAt >= 0 && virtualizer.scrollToIndex(selectedAt));
  useReport(shownIds, selectedRow(list)?.id ?? null);

  return (
    <div
      ref={scroller}
      id={LIST_ID}
      className="rows"
      role="grid"
      aria-label="Handoffs"
      aria-multiselectable
      aria-rowcount={keys.length}
      aria-activedescendant={selection.key ? `row-${selection.key}` : undefined}
      tabIndex={0}
      onClick={onClick}
      onContextMenu={onContextMenu}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() + 8 }}>
        {shown.map(({ index, start: top }) => {
          const item = items[index];
          if (!item) return null;
          const { key } = item;
          if (item.kind === 'heading') {
            // Each row names its repo to a screen reader.
            return (
              <div key={key} className="list-heading" style={{ top }} aria-hidden>
                <strong className="truncate">{item.label}</strong>
                {item.path && <HomePath path={item.path} className="muted grow" />}
              </div>
            );
          }
          const isActive = key === selection.key;
          const common = {
            top,
            isActive,
            isSelected: isActive || several.has(key),
            position: keys.indexOf(key) + 1,
          };
          if (item.kind === 'dormant') return <DormantRow key={key} item={item} {...common} />;
          const { row, older, isUnfolded, namesRepo } = item;
          return (
            <HandoffRow
              key={key}
              isNested={item.parent !== null}
              excerpt={query ? (excerpts?.[key] ?? null) : null}
              {...{ ...common, row, older, isUnfolded, namesRepo, showsQuestion, query }}
            />
          );
        })}
      </div>
    </div>
  );
}
