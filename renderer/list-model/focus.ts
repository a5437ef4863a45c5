export const LIST_ID = 'handoffs';
export const SEARCH_INPUT_ID = 'search';

/** Where no list is drawn, the focus rests on the page, and the keys still work. */
export function focusList(options?: FocusOptions): void {
  const list = document.getElementById(LIST_ID);
  if (document.activeElement !== list && document.activeElement instanceof HTMLElement)
    document.activeElement.blur();
  list?.focus(options);
}
