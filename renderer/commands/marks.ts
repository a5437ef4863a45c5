// What the user can say of a task, and undo.
import { groupBy } from '../../shared/memo';
import type { Detail } from '../../shared/detail';
import type { Row } from '../../shared/rows';
import type { FoldedTier } from '../../shared/tiers';
import { clip, count } from '../../shared/wording';
import { call } from '../engine/call';
import { detailOf } from '../engine/queries';
import { selectUndone } from '../list-model/navigation';
import { changeSelection, checkedRows, sendAway } from '../list-model/store';
import { foldLabel, homeOf } from '../list-model/views';
import { attemptChange } from '../state/undo';
import { openDialog } from '../state/view';
import { dayAndTime } from '../ui/Age';
import { rescue } from './actions';

const UNRESCUED = 'Lost work has not been rescued';

/** The changes that are on their way, each with its row, so that asking twice does it once. */
const changing = new Set<string>();

const nameOf = (rows: Row[]): string =>
  rows.length === 1 ? `“${clip(rows[0]?.title ?? '', 60)}”` : count(rows.length, 'task');

const idsOf = (rows: Row[]): string[] => rows.map(({ id }) => id);

interface Change<T> {
  run: (ids: string[]) => Promise<T>;
  undo: (ids: string[], result: T) => Promise<unknown>;
  /** What was done, and the same after "Undo". */
  words: (name: string) => [message: string, what: string];
  /** Set where the rows stay in the list. */
  stays?: boolean;
  /** Set where it may come to change only some of the rows. */
  changed?: (result: T) => Row[];
}

function change<T>(asked: Row[], { run, undo, words, stays, changed }: Change<T>): void {
  const keyOf = (id: string): string => words(id)[1];
  const rows = asked.filter(({ id }) => !changing.has(keyOf(id)));
  const ids = idsOf(rows);
  const [first] = rows;
  if (!first) return;
  for (const id of ids) changing.add(keyOf(id));
  const work = run(ids).finally(() => ids.forEach((id) => changing.delete(keyOf(id))));
  const changedBy = (result: T): Row[] => changed?.(result) ?? rows;
  changeSelection({ kind: 'one' });
  if (!stays) sendAway(ids);
  const isBack = (row: Row): boolean => homeOf(row) === homeOf(first);
  attemptChange(work, {
    message: (result) => words(nameOf(changedBy(result)))[0],
    what: words(nameOf(rows))[1],
    isChange: (result) => changedBy(result).length > 0,
    undo: (result) =>
      undo(ids, result).then(() => (rows.length === 1 ? selectUndone(first.id, isBack) : undefined)),
  });
}

const doneWords = (name: string): [string, string] => [`Marked ${name} done`, `marking ${name} done`];

function setDone(rows: Row[], isDone: boolean): void {
  change(rows, {
    run: (ids) => call('handoff.setState', { targets: ids, state: isDone ? 'done' : 'open' }),
    undo: (ids) => call('handoff.setState', { targets: ids, state: isDone ? 'not-done' : 'done' }),
    words: isDone ? doneWords : (name) => [`Reopened ${name}`, `reopening ${name}`],
  });
}

export function markDone(row: Row, isDone: boolean): void {
  if (row.hasNoHandoff) return dismissLoss(row);
  if (!row.isLost || !isDone) return setDone([row], isDone);
  openDialog({
    kind: 'confirm',
    title: UNRESCUED,
    text: `${nameOf([row])} lost uncommitted work. Once done, it leaves the list, and its checkpoint is kept for 30 days.`,
    action: 'Mark done anyway',
    onConfirm: () => setDone([row], true),
  });
}

/** Shows the list first. */
export function markManyDone(title: string, rows: Row[], isDone = true): void {
  openDialog({
    kind: 'bulk',
    title,
    action: isDone ? 'Mark done' : 'Reopen',
    rows: rows.filter(({ state }) => (state === 'done') !== isDone),
    onConfirm: (chosen) => setDone(chosen, isDone),
  });
}

/** Finished tasks go in one step. The others may hold work that is wanted, so they are listed first. */
export function clearFold(tier: FoldedTier, rows: Row[]): void {
  if (tier !== 'finished') return markManyDone(foldLabel(tier, rows.length), rows);
  change(rows, {
    run: async (ids) => {
      // One that is being checked again may turn out not to be finished.
      const finished = (await checkedRows(ids)).filter(
        ({ badge, isLost }) => badge === 'finished' && !isLost,
      );
      if (finished.length > 0) await call('handoff.setState', { targets: idsOf(finished), state: 'done' });
      return finished;
    },
    undo: (_, finished) => call('handoff.setState', { targets: idsOf(finished), state: 'not-done' }),
    changed: (finished) => finished,
    words: doneWords,
  });
}

export function pin(row: Row, isPinned: boolean): void {
  changeSelection({ kind: 'moving' });
  change([row], {
    stays: true,
    run: () => call('handoff.pin', { id: row.id, isPinned }),
    undo: () => call('handoff.pin', { id: row.id, isPinned: !isPinned }),
    words: (name) =>
      isPinned ? [`Pinned ${name}`, `pinning ${name}`] : [`Unpinned ${name}`, `unpinning ${name}`],
  });
}

/** With no time, it wakes them. */
export function snooze(rows: Row[], until: string | null): void {
  change(rows, {
    run: (ids) => call('rows.snooze', { ids, until }),
    undo: async () => {
      for (const [before, alike] of groupBy(rows, ({ snoozedUntil }) => snoozedUntil))
        await call('rows.snooze', { ids: idsOf(alike), until: before });
    },
    words: (name) =>
      until
        ? [`Snoozed ${name} until ${dayAndTime(until)}`, `snoozing ${name}`]
        : [`Woke ${name}`, `waking ${name}`],
  });
}

export function wake(rows: Row[]): void {
  if (rows.length === 1) return snooze(rows, null);
  openDialog({
    kind: 'bulk',
    title: 'Wake these?',
    action: 'Wake',
    rows,
    onConfirm: (chosen) => snooze(chosen, null),
  });
}

export function keepOpen(row: Row): void {
  change([row], {
    stays: true,
    run: () => call('handoff.keepOpen', { id: row.id, isKeptOpen: true }),
    undo: () => call('handoff.keepOpen', { id: row.id, isKeptOpen: false }),
    words: (name) => [`Kept ${name} open`, `keeping ${name} open`],
  });
}

export function accept(row: Row): void {
  change([row], {
    stays: true,
    run: () => call('handoff.accept', { target: row.id, isAccepted: true }),
    undo: () => call('handoff.accept', { target: row.id, isAccepted: false }),
    words: (name) => [`Accepted the repo as it is for ${name}`, `accepting the repo for ${name}`],
  });
}

export function dismissLoss(row: Row): void {
  change([row], {
    stays: !row.hasNoHandoff,
    run: async () => {
      const { loss } = await detailOf(row.id);
      await call('handoff.dismissLoss', { target: row.id, isDismissed: true });
      return loss?.checkpoint;
    },
    undo: (_, checkpoint) => call('handoff.dismissLoss', { target: row.id, isDismissed: false, checkpoint }),
    words: (name) => [`Dismissed the loss in ${name}`, `dismissing the loss in ${name}`],
  });
}

export function hide(row: Row): void {
  const onConfirm = (): void =>
    change([row], {
      run: () => call('handoff.hide', { target: row.id, isHidden: true }),
      undo: (_, { place }) => call('places.toggle', { id: place }),
      words: (name) => [`Hid ${name}. Settings > Places shows it again`, `hiding ${name}`],
    });
  if (!row.isLost) return onConfirm();
  openDialog({
    kind: 'confirm',
    title: UNRESCUED,
    text: `${nameOf([row])} lost uncommitted work. While it is hidden, nothing reminds you of that.`,
    action: 'Hide anyway',
    onConfirm,
  });
}

function unrescuedWork({ isLost, summary }: Row, { work, snapshot, drift }: Detail): string | undefined {
  const after = 'Without the handoff, its checkpoint is kept for only 30 days.';
  if (isLost) return `Its lost work has not been rescued: ${summary}. ${after}`;
  if (!snapshot) return undefined;
  if (!drift) return `We have not yet checked whether its uncommitted work is safe. ${after}`;
  const isAtRisk = !work || ((work.fate === 'lost' || work.fate === 'unknown') && !work.settled);
  return isAtRisk ? `Some of its uncommitted work may be only in our checkpoint. ${after}` : undefined;
}

export function trash(row: Row, detail: Detail): void {
  const { id } = row;
  const warning = unrescuedWork(row, detail);
  const as = detail.snapshot?.files ? 'files' : 'patch';
  openDialog({
    kind: 'confirm',
    title: 'Move to Trash?',
    text: `${nameOf([row])} goes to the system's trash, where you can get it back. Its repo is not touched.`,
    warning,
    other: warning && detail.snapshot ? { label: 'Rescue first…', run: () => rescue(id, as) } : undefined,
    action: warning ? 'Move to Trash anyway' : 'Move to Trash',
    onConfirm: () =>
      change([row], {
        run: () => call('handoff.trash', { id }),
        undo: () => call('handoff.untrash', { id }),
        words: (name) => [`Moved ${name} to the Trash`, `moving ${name} to the Trash`],
      }),
  });
}
