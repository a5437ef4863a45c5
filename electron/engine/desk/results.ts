// The last check of each handoff. None outlives the process.
import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { checkWithoutRepo, type Check } from '../check/check';
import type { Stage } from '../check/stages';
import { badgeOf } from '../check/standing';
import { NOTHING_STALE } from '../model/stale';
import type { Catalog } from '../tasks/catalog';
import type { Entry } from '../tasks/entry';

/** Most checks are done well within this, so a verdict does not flicker with each save. */
const OUTDATED_AFTER_MS = 700;

/** The verdict goes out before history is searched. So that no flag flickers, the last findings stand until then. */
function withLastFindings(check: Check, last: Check | null): Check {
  const kept = {
    removals: last?.removals ?? null,
    notKept: last?.notKept ?? null,
    absence: last?.absence ?? null,
    hasWorkLeft: last?.hasWorkLeft ?? false,
  };
  if (last?.drift.tree !== check.drift.tree || last.drift.branch !== check.drift.branch)
    return { ...check, ...kept };
  const { branchFacts, remote } = last;
  const isSameCommit = last.drift.now?.commit === check.drift.now?.commit;
  const { merge = null, pushed = null } = isSameCommit ? last : {};
  const stale = isSameCommit ? last.stale : last.stale && { ...last.stale, isUntouched: false };
  return { ...check, ...kept, work: check.work ?? last.work, branchFacts, remote, merge, pushed, stale };
}

interface Result {
  check: Check | null;
  beganAt: number;
  holders?: string[];
}

/** Whether every file that held uncommitted work still does. */
function keepsAll(before: string[] | undefined, now: string[] | undefined): boolean {
  const present = new Set(now);
  return Boolean(before && now && now.length >= before.length && before.every((each) => present.has(each)));
}

/** Where work has left the tree, a new label waits for the search, so that a wipe never shows as mere drift first. */
const mustWait = (early: Check, last: Check | null, hasKeptAll: boolean): boolean =>
  !last?.removals || (!hasKeptAll && badgeOf(early) !== badgeOf({ ...last, isOutdated: false }));

/** Most checks are whole with their verdict, and need not be told twice. */
const addsTo = (
  shown: Check | null,
  { drift, work, remote, merge, pushed, stale, absence, removals, notKept, hasWorkLeft }: Check,
): boolean =>
  shown?.drift !== drift ||
  shown.work !== work ||
  shown.hasWorkLeft !== hasWorkLeft ||
  drift.branch === 'changed' ||
  !isDeepStrictEqual(
    [
      shown.remote,
      shown.merge,
      shown.pushed,
      shown.stale ?? NOTHING_STALE,
      shown.absence,
      shown.removals,
      shown.notKept,
    ],
    [remote, merge, pushed, stale ?? NOTHING_STALE, absence, removals, notKept],
  );

export class Results extends EventEmitter<{ change: [ids: string[]] }> {
  private readonly byId = new Map<string, Result>();
  /** By folder, how many seen changes have waited too long for a check. */
  private readonly overdue = new Map<string | null, number>();

  constructor(private readonly catalog: Catalog) {
    super();
  }

  /** Null while there is none for this version of the handoff in this folder. */
  of(entry: Entry): Check | null {
    const check = this.byId.get(entry.id)?.check;
    if (check?.handoff !== entry.handoff || check.folder !== entry.folder) return checkWithoutRepo(entry);
    return this.overdue.get(entry.folder) ? { ...check, isOutdated: true } : check;
  }

  /** A slow check may end after a later one, as in the folder that a task has just left. It then counts for nothing. */
  add({ kind, checked, atStake, holders }: Stage, beganAt: number): void {
    const mayBeLost = new Set(atStake);
    const ids = checked.flatMap(({ entry, check }) => {
      const known = this.byId.get(entry.id);
      if ((known?.beganAt ?? 0) > beganAt) return [];
      const last = this.of(entry);
      const shown = kind === 'verdicts' ? withLastFindings(check, last) : check;
      const waits = mayBeLost.has(entry.id) && mustWait(shown, last, keepsAll(known?.holders, holders));
      this.byId.set(entry.id, {
        ...(waits
          ? { check: known?.check ?? null, beganAt: known?.beganAt ?? 0 }
          : { check: shown, beganAt }),
        holders: kind === 'verdicts' ? holders : known?.holders,
      });
      return !waits && (kind === 'verdicts' || addsTo(last, check)) ? entry.id : [];
    });
    if (ids.length > 0) this.emit('change', ids);
  }

  /** Tells of a change in the folder. Its results soon count as outdated, until the returned function is called. */
  noteChange(folder: string): () => void {
    let isOverdue = false;
    const count = (step: number): void => {
      isOverdue = step > 0;
      this.overdue.set(folder, (this.overdue.get(folder) ?? 0) + step);
      this.emit('change', this.catalog.byFolder.get(folder)?.map(({ id }) => id) ?? []);
    };
    const timer = setTimeout(() => count(1), OUTDATED_AFTER_MS).unref();
    return () => {
      clearTimeout(timer);
      if (isOverdue) count(-1);
    };
  }

  /** A check that is under way does not bring them back, since nothing would keep its result true. */
  forget(ids: string[]): void {
    const forgotten = ids.filter((id) => this.byId.get(id)?.check);
    for (const id of ids)
      if (this.catalog.entries.has(id)) this.byId.set(id, { check: null, beganAt: performance.now() });
      else this.byId.delete(id);
    if (forgotten.length > 0) this.emit('change', forgotten);
  }
}
