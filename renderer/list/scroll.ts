import { useEffectEvent, useLayoutEffect, useRef, type RefObject } from 'react';
import type { Item } from '../list-model/items';
import type { ListState } from '../list-model/store';

export const HEADING_PX = 28;
export const FOLD_PX = 32;
const ROW_PX = 47;

/** As in rows.css. Fixed heights let ten thousand rows be placed without measuring any. */
export const heightOf = (item: Item | undefined): number =>
  item?.kind === 'row' ? ROW_PX : item?.kind === 'fold' ? FOLD_PX : HEADING_PX;

function offsetOf(
  { items }: ListState,
  isWanted: (item: Item, end: number) => boolean,
): [Item, number] | null {
  let offset = 0;
  for (const item of items) {
    const end = offset + heightOf(item);
    if (isWanted(item, end)) return [item, offset];
    offset = end;
  }
  return null;
}

/** When rows come or go above, what is being read stays where it is. The selection is followed when it moves. */
export function useSteadyScroll(
  scroller: RefObject<HTMLElement | null>,
  list: ListState,
  showSelection: () => void,
): void {
  const before = useRef(list);
  const settle = useEffectEvent(() => {
    const element = scroller.current;
    const last = before.current;
    before.current = list;
    if (!element) return;
    const isOtherList = (['query', 'view', 'repoKey', 'filters', 'sort'] as const).some(
      (key) => last[key] !== list[key],
    );
    const isPinMoved =
      last.all.get(list.selection.key ?? '')?.isPinned !== list.all.get(list.selection.key ?? '')?.isPinned;
    if (isOtherList) element.scrollTop = 0;
    else if (element.scrollTop > 0 && last.items !== list.items) {
      const [anchor, then = 0] = offsetOf(last, (_, end) => end > element.scrollTop) ?? [];
      const [, now = then] = offsetOf(list, ({ key }) => key === anchor?.key) ?? [];
      element.scrollTop += now - then;
    }
    if (isOtherList || isPinMoved || last === list || last.selection.key !== list.selection.key)
      showSelection();
  });
  useLayoutEffect(() => settle(), [list.items, list.selection.key]);

  // A message at the bottom takes room from the list, and must not push the selection out of sight.
  const onShrink = useEffectEvent((element: HTMLElement, heightBefore: number) => {
    const [, top = -1] = offsetOf(list, ({ key }) => key === list.selection.key) ?? [];
    if (top >= element.scrollTop && top < element.scrollTop + heightBefore) showSelection();
  });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    let height = 0;
    const observer = new ResizeObserver(() => {
      const before = height;
      height = element.clientHeight;
      // The list's own measure of its height follows a frame later.
      if (height < before) requestAnimationFrame(() => onShrink(element, before));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);
}
