import './rows.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { defaultRangeExtractor, useVirtualizer, type Range } from '@tanstack/react-virtual';
import { useCallback, useEffect, useMemo, useRef, type MouseEvent, type ReactNode } from 'react';
import { showRowMenu } from '../commands/menu';
import { call } from '../engine/call';
import { queries } from '../engine/queries';
import { LIST_ID } from '../list-model/focus';
import { changeSelection, selectedRow, useList } from '../list-model/store';
import { showError } from '../state/feedback';
import { setView } from '../state/view';
import { HomePath } from '../ui/HomePath';
import { FoldRow } from './FoldRow';
import { FOLD_PX, heightOf, HEADING_PX, useSteadyScroll } from './scroll';
import { TaskRow } from './TaskRow';

const REPORT_DELAY_MS = 40;

const keyAt = ({ target }: MouseEvent): string | undefined =>
  (target as Element).closest<HTMLElement>('[role=row]')?.dataset.id;

function onContextMenu(event: MouseEvent): void {
  const key = keyAt(event);
  if (!key) return;
  event.preventDefault();
  if (!useList.getState().selection.several.includes(key)) changeSelection({ kind: 'choose', key });
  showRowMenu();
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
  const scroller = useRef<HTMLDivElement>(null);
  const selectedAt = items.findIndex(({ key }) => key === selection.key);
  const footAt = items.at(-1)?.key === 'finished' ? items.length - 1 : -1;
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => heightOf(items[index]),
    getItemKey: useCallback((index: number) => items[index]?.key ?? index, [items]),
    // The selected row stays in the page, since focus and screen readers rest on it.
    rangeExtractor: useCallback(
      (range: Range) =>
        [...new Set([...defaultRangeExtractor(range), selectedAt, footAt])]
          .filter((index) => index >= 0)
          .sort((a, b) => a - b),
      [selectedAt, footAt],
    ),
    initialRect: { width: 0, height: window.innerHeight },
    overscan: 2,
    scrollPaddingStart: HEADING_PX,
    scrollPaddingEnd: FOLD_PX + 12,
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
      aria-label="Tasks"
      aria-multiselectable
      aria-rowcount={keys.length}
      aria-activedescendant={selection.key ? `row-${selection.key}` : undefined}
      tabIndex={0}
      onClick={onClick}
      onContextMenu={onContextMenu}
    >
      <div role="rowgroup" style={{ height: virtualizer.getTotalSize() + 14 }}>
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
            isSelected: several.size > 0 ? item.kind === 'row' && several.has(key) : isActive,
            position: keys.indexOf(key) + 1,
          };
          if (item.kind === 'fold')
            return <FoldRow key={key} item={item} {...common} top={index === footAt ? null : top} />;
          const { row, namesRepo } = item;
          const excerpt = query ? (excerpts?.[key] ?? null) : null;
          return <TaskRow key={key} {...{ ...common, row, namesRepo, query, excerpt }} />;
        })}
      </div>
    </div>
  );
}
