import type { Push } from '../../shared/api/page';
import { verdictLabel } from '../../shared/verdict';
import type { Row, RowUpdate } from '../../shared/views';
import { announce, toast } from '../state/feedback';
import { openDialog, reveal } from '../state/view';
import { setHealth } from './health';
import { keys, queryClient, refetch, type Rows } from './queries';

let pieces: RowUpdate[] = [];
let wantedId: string | null = null;

function verdictNews(row: Row, before: Row | undefined): string[] {
  if (!before || before.badge === 'checking' || row.badge === 'checking') return [];
  if (row.isLost && !before.isLost) return [`${row.title}: work lost`];
  return row.badge === before.badge
    ? []
    : [`${row.title}: ${verdictLabel(row.badge, row.basis, row.isObserved)}`];
}

function applyRows(update: RowUpdate): void {
  pieces.push(update);
  if (!update.isLast) return;
  const before = queryClient.getQueryData<Rows>(keys.rows);
  const rows = new Map(update.isWhole ? [] : before);
  const news: string[] = [];
  let mayMatchOtherwise = false;
  for (const row of pieces.flatMap((piece) => piece.rows)) {
    news.push(...verdictNews(row, before?.get(row.id)));
    mayMatchOtherwise ||= row.revision !== before?.get(row.id)?.revision;
    rows.set(row.id, row);
  }
  for (const id of update.removed) rows.delete(id);
  pieces = [];
  queryClient.setQueryData(keys.rows, rows);
  if (mayMatchOtherwise) void refetch(keys.search);
  if (news.length > 0) announce(news.length > 3 ? `${news.length} verdicts changed` : news.join('. '));
  if (wantedId) select(wantedId);
}

/** Brings a handoff into view, as soon as its row is here. */
export function select(id: string): void {
  const row = queryClient.getQueryData<Rows>(keys.rows)?.get(id);
  wantedId = row ? null : id;
  if (row) reveal(row);
}

/** `onRows` is called after each whole update of the rows, and when none is to be expected. */
export function followPushes(onRows: () => void): void {
  window.desk.onPush((json) => {
    const push = JSON.parse(json) as Push;
    if (push.kind === 'rows') {
      // A verdict can overtake the first whole list, and its row would then be selected as the only one.
      if (!push.update.isWhole && !queryClient.getQueryData(keys.rows)) return;
      applyRows(push.update);
      if (push.update.isLast) onRows();
    } else if (push.kind === 'health') {
      // The rest of an update that was under way will not come.
      pieces = [];
      setHealth(push.health);
      onRows();
    } else if (push.kind === 'checked') void refetch(keys.handoff(push.id));
    else if (push.kind === 'select') select(push.id);
    else if (push.kind === 'import') openDialog({ kind: 'restore', id: push.id, isImport: true });
    else if (push.kind === 'message') toast(push.text);
    else if (push.kind === 'status') {
      queryClient.setQueryData(keys.status, push.status);
      void queryClient.invalidateQueries({ queryKey: keys.settings });
    } else window.dispatchEvent(new CustomEvent('command', { detail: push.command }));
  });
}
