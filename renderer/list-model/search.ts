import { call } from '../engine/call';
import { showError } from '../state/feedback';
import { setView } from '../state/view';
import { relist, useList } from './store';

/** Ends when the last search that was asked for is listed, and all that waits for it has run. */
let queue: Promise<void> | null = null;

function enqueue(ready: Promise<() => void>): void {
  ready.catch(() => undefined);
  const last = (queue ?? Promise.resolve()).then(() => ready).then((step) => step());
  queue = last;
  last
    .catch((error: unknown) => {
      // What waited for a failed search is dropped, since it would act on another list.
      if (queue !== last) return;
      relist({ query: '', ranks: null, isEverywhere: false });
      showError(error);
    })
    .finally(() => queue === last && (queue = null));
}

/** A key that is pressed straight after typing acts on that search's list. */
export const afterSearch = (action: () => void): void =>
  queue ? enqueue(Promise.resolve(action)) : action();

async function ranksFor(query: string): Promise<Map<string, number>> {
  const ranks = new Map<string, number>();
  (await call('rows.search', { query })).forEach((ids, rank) => {
    for (const id of ids ? ids.split(',') : []) ranks.set(id, rank);
  });
  return ranks;
}

export function search(typed: string): void {
  const query = typed.trim();
  const isSame = query === useList.getState().typed.trim();
  useList.setState({ typed });
  setView({ pane: 'list' });
  if (isSame) return;
  if (query) enqueue(ranksFor(query).then((ranks) => () => relist({ query, ranks }, { kind: 'top' })));
  else afterSearch(() => relist({ query, ranks: null, isEverywhere: false }, { kind: 'widened' }));
}

/** For when the handoffs have changed under a search. */
export function searchAgain(): void {
  const query = useList.getState().typed.trim();
  if (query) enqueue(ranksFor(query).then((ranks) => () => relist({ query, ranks })));
}
