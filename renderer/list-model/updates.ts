// Takes in the engine's rows.
import { isOpen } from '../../shared/handoff';
import { verdictLabel } from '../../shared/verdict';
import { withoutVerdict, type Row, type RowUpdate } from '../../shared/rows';
import { tierOf } from '../../shared/tiers';
import { keys, refetch } from '../engine/queries';
import { announce } from '../state/feedback';
import { groupRows } from './groups';
import { selectWanted } from './navigation';
import { searchAgain } from './search';
import { relist, stopFollowingTop, useList } from './store';
import { homeOf } from './views';

let pieces: RowUpdate[] = [];
let hasWhole = false;

function verdictNews(row: Row, before: Row | undefined): string[] {
  if (!before || before.badge === 'checking' || row.badge === 'checking') return [];
  if (row.isLost && !before.isLost) return [`${row.title}: work lost`];
  return row.badge === before.badge
    ? []
    : [`${row.title}: ${verdictLabel(row.badge, row.basis, row.isObserved)}`];
}

/** A row that is checked again stays where it stood. */
const inPlace = (row: Row, before: Row | undefined): Row =>
  row.badge === 'checking' && before && isOpen(before.state)
    ? { ...row, lastTier: tierOf(before, Date.now()) }
    : row;

function setRows(all: Map<string, Row>): void {
  const { hasScanned, groups } = useList.getState();
  // Until the disk has been read, the order of repos is only the last run's.
  relist({ all, groups: groupRows(all.values(), hasScanned ? groups : []) });
}

/** The selection stays with a task whose row has got another id, as when its file now holds another task. */
function sameTask(selected: Row | undefined, all: Map<string, Row>, changed: Row[]): Row | undefined {
  if (!selected || useList.getState().selection.several.length > 0) return undefined;
  const now = all.get(selected.id);
  const isStillItsRow =
    now?.task === selected.task && (now.supersededBy === null || selected.supersededBy !== null);
  return isStillItsRow
    ? undefined
    : changed.find(({ task, supersededBy }) => task === selected.task && !supersededBy);
}

/** Returns whether the list has changed, since a large update comes in pieces. */
export function applyRows(update: RowUpdate): boolean {
  // A verdict can overtake the first whole list.
  hasWhole ||= update.isWhole;
  if (hasWhole) pieces.push(update);
  if (!hasWhole || !update.isLast) return false;
  const changed = pieces.splice(0).flatMap(({ rows }) => rows);
  const { all: before, hasScanned } = useList.getState();
  const all = new Map(update.isWhole ? [] : before);
  for (const row of changed) all.set(row.id, inPlace(row, before.get(row.id)));
  for (const id of update.removed) all.delete(id);

  if (hasScanned && before.size > 0 && changed.some(({ id }) => !before.has(id))) stopFollowingTop();
  const followed = sameTask(before.get(useList.getState().selection.key ?? ''), all, changed);
  const home = useList.getState().held?.home;
  setRows(all);
  if (followed && homeOf(followed) === home) relist({}, { kind: 'choose', key: followed.id });
  if (update.hasScanned && !hasScanned) useList.setState({ hasScanned: true });

  if (changed.some(({ id, revision }) => revision !== before.get(id)?.revision)) {
    searchAgain();
    void refetch(keys.excerpts);
  }
  const news = changed.flatMap((row) => verdictNews(row, before.get(row.id)));
  if (news.length > 0) announce(news.length > 3 ? `${news.length} verdicts changed` : news.join('. '));
  selectWanted();
  return true;
}

/** While the engine is down nobody watches the repos, so no verdict may stay on show. */
export function dropVerdicts(): void {
  // The rest of an update that was under way will not come.
  pieces = [];
  const rows = [...useList.getState().all.values()].map((row) => inPlace(withoutVerdict(row), row));
  setRows(new Map(rows.map((row) => [row.id, row])));
}
