import { call } from '../engine/call';
import { showError } from '../state/feedback';
import { dropWaitingKeys, inTurn } from '../state/in-turn';
import { setView } from '../state/view';
import type { SelectionEvent } from './selection';
import { relist, useList } from './store';

const NO_SEARCH = { query: '', ranks: null, isEverywhere: false };

/** The engine is asked at once. A key that is pressed straight after typing acts on that search's list. */
function list(query: string, event?: SelectionEvent): void {
  const show = call('rows.search', { query }).then(
    (found) => () => {
      const ranks = new Map<string, number>();
      found.forEach((ids, rank) => ids && ids.split(',').forEach((id) => ranks.set(id, rank)));
      relist({ query, ranks }, event);
    },
    (error: unknown) => () => {
      dropWaitingKeys();
      relist(NO_SEARCH);
      showError(error);
    },
  );
  inTurn(async () => (await show)());
}

export function search(typed: string): void {
  const query = typed.trim();
  const isSame = query === useList.getState().typed.trim();
  useList.setState({ typed });
  setView({ pane: 'list' });
  if (isSame) return;
  if (query) list(query, { kind: 'top' });
  else inTurn(() => relist(NO_SEARCH, { kind: 'widened' }));
}

/** For when the handoffs have changed under a search. */
export function searchAgain(): void {
  const query = useList.getState().typed.trim();
  if (query) list(query);
}
