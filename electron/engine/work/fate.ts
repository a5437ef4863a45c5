// From what the searches found of one file to its fate.
import type { Doubt, FileFate, Holder } from '../model/work';
import type { Evidence } from './examiner';
import { amountsTo, HOLDING_SHARE, partsIn, type FileChange, type Parts } from './file-change';

/** A preferred place is named over a fuller one if it has this much of what that has. */
const PREFERRED_SHARE = 4 / 5;

/** All that is known of one file. */
export interface Trail {
  change: FileChange;
  /** From each search that met it, in order of preference. */
  evidence: Evidence[];
  /** How the file itself stands on disk to what it was. */
  onDisk: 'same' | 'changed' | 'absent';
  /** Why some place could not be searched whole. */
  doubt?: Doubt;
}

const FATES: Record<Holder['kind'], FileFate['fate']> = {
  tree: 'edited',
  index: 'edited',
  worktree: 'edited',
  commit: 'committed',
  stash: 'stashed',
  autostash: 'stashed',
  stray: 'lost',
};

export function findsOf({
  change,
  evidence,
}: Pick<Trail, 'change' | 'evidence'>): { holder: Holder; parts: Parts }[] {
  return evidence.flatMap(({ best }) => (best && amountsTo(HOLDING_SHARE, change, best.parts) ? best : []));
}

/** Whether no later search could change its fate. */
export const isFound = (trail: Trail): boolean =>
  findsOf(trail).some(({ parts }) => parts.length >= PREFERRED_SHARE * partsIn(trail.change));

export const isTouched = ({ evidence }: Trail): boolean => evidence.some((each) => each.isTouched);

export function fateOf(trail: Trail): FileFate {
  const { change, evidence, onDisk } = trail;
  const { file, text } = change;
  const result = (fate: FileFate['fate'], holder: Holder | null, found: number): FileFate => ({
    path: file.path,
    fate,
    holder,
    lines: text && { found, total: partsIn(change) },
  });

  const finds = findsOf(trail);
  const most = Math.max(...finds.map(({ parts }) => parts.length));
  const find = finds.find(({ parts }) => parts.length >= PREFERRED_SHARE * most);
  const inTree: Holder = { kind: 'tree' };
  if (onDisk === 'same' && (!find || find.holder.kind === 'tree'))
    return result('in-tree', inTree, partsIn(change));
  if (find?.holder.kind === 'tree')
    return { ...result('edited', inTree, find.parts.length), isMoved: onDisk === 'absent' };
  if (find) return result(FATES[find.holder.kind], find.holder, find.parts.length);

  const seen = [...new Set(evidence.flatMap((each) => [...each.seen]))];
  const { reworkedIn, best } =
    evidence.find((each) => each.reworkedIn && each.reworkedIn.kind !== 'stray') ?? {};
  if (reworkedIn) {
    const isMoved = reworkedIn.kind === 'tree' && onDisk === 'absent';
    return { ...result(FATES[reworkedIn.kind], reworkedIn, best?.parts.length ?? 0), isMoved };
  }
  const doubt: Doubt | undefined =
    (amountsTo(HOLDING_SHARE, change, seen) ? { kind: 'scattered' as const } : undefined) ??
    trail.doubt ??
    (evidence.some(({ isCapped }) => isCapped) ? { kind: 'cap' as const } : undefined) ??
    (file.kind === 'opaque' || (!change.isComparable && isTouched(trail))
      ? { kind: 'not-comparable' }
      : undefined);
  return doubt
    ? { ...result('unknown', null, 0), lines: null, doubt, isKept: file.isKept }
    : result('lost', null, seen.length);
}
