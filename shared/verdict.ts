import type { Basis, DriftState, Gate, Verdict } from './handoff';

/** A verdict, the wait for one, or a calm word that says more than the verdict does. */
export type Badge = Verdict | 'checking' | 'parked' | 'finished' | 'deleted';

export function verdictOf(
  drift: Pick<DriftState, 'branch' | 'head' | 'tree'>,
  isMidOperation: boolean,
): Verdict {
  const historyDiffers = drift.head === 'behind' || drift.head === 'rewritten' || drift.head === 'missing';
  if (isMidOperation || drift.branch === 'changed' || historyDiffers) return 'needs-decision';
  if (drift.head === 'ahead' || drift.tree === 'changed') return 'drifted';
  return drift.head === 'same' ? 'in-sync' : 'unknown';
}

const LABELS: Record<Badge, string> = {
  'in-sync': 'In sync',
  drifted: 'Drifted',
  'needs-decision': 'Needs decision',
  unknown: "Can't check",
  checking: 'Checking',
  parked: 'Parked',
  finished: 'Finished',
  deleted: 'Branch deleted',
};

export const LOST_LABEL = 'Work lost';

/** Only a fingerprint earns "In sync". */
export function verdictLabel(badge: Badge, basis: Basis = 'fingerprint', isObserved = false): string {
  if (badge === 'in-sync' && isObserved) return 'Unchanged';
  return badge === 'in-sync' && basis !== 'fingerprint' ? 'No new commits' : LABELS[badge];
}

export const hasDrifted = (badge: Badge): boolean => badge === 'drifted' || badge === 'needs-decision';

export function gatesAfter(gates: Gate[], badge: Badge): Gate[] {
  if (!hasDrifted(badge)) return gates;
  return gates.map((gate) =>
    gate.status === 'green' ? { ...gate, status: 'due', note: 'Was green before the repo drifted' } : gate,
  );
}
