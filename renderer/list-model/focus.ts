export const LIST_ID = 'handoffs';
export const SEARCH_INPUT_ID = 'search';

/** Where no list is drawn, the focus rests on the page, and the keys still work. */
export function focusList(options?: FocusOptions): void {
  const list = document.getElementById(LIST_ID);
  if (document.activeElement !== list && document.activeElement instanceof HTMLElement)
    document.activeElement.blur();
  list?.focus(options);
}

/** When what had the focus leaves the page, the list takes it, so that Tab and a screen reader go on from there. */
export function keepFocusOffBody(): void {
  new MutationObserver(() => {
    if (document.activeElement !== document.body) return;
    document.getElementById(LIST_ID)?.focus({ preventScroll: true, focusVisible: false });
  }).observe(document.body, { childList: true, subtree: true });
}
