import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Basis } from '../../shared/handoff';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';

export const TONES: Record<Badge, string> = {
  'in-sync': 'green',
  drifted: 'amber',
  'needs-decision': 'red',
  unknown: 'grey',
  checking: 'grey',
  parked: 'grey',
  finished: 'purple',
};

/** A shape of its own for each verdict, so that colour is never the only sign. */
const SHAPES: Record<Badge, ReactNode> = {
  'in-sync': <circle cx="6" cy="6" r="4" fill="currentColor" />,
  drifted: <path d="M6 1.9 10.6 10H1.4Z" fill="currentColor" />,
  'needs-decision': <rect x="2.2" y="2.2" width="7.6" height="7.6" rx="0.8" fill="currentColor" />,
  unknown: <path d="M6 1.4 10.6 6 6 10.6 1.4 6Z" />,
  checking: <circle cx="6" cy="6" r="4" strokeDasharray="2 2.2" />,
  parked: <path d="M4 2.6v6.8M8 2.6v6.8" strokeWidth="2" strokeLinecap="round" />,
  finished: <path d="M2 6.4 4.9 9.2 10 3.2" strokeWidth="1.8" strokeLinecap="round" />,
};

interface VerdictProps {
  badge: Badge;
  basis?: Basis;
  isObserved?: boolean;
}

export function VerdictIcon({ badge, basis = 'fingerprint' }: Omit<VerdictProps, 'isObserved'>): ReactNode {
  return (
    <svg
      className={`verdict-icon ${TONES[badge]}`}
      viewBox="0 0 12 12"
      fill="none"
      stroke="currentColor"
      strokeWidth="1.4"
      strokeLinejoin="round"
      aria-hidden
    >
      {badge === 'in-sync' && basis !== 'fingerprint' ? <circle cx="6" cy="6" r="4" /> : SHAPES[badge]}
    </svg>
  );
}

export const LostIcon = (): ReactNode => <LifeBuoy className="verdict-icon red" aria-hidden />;

export function Lost(): ReactNode {
  return (
    <span className="verdict red">
      <LostIcon />
      {LOST_LABEL}
    </span>
  );
}

export function Verdict({ badge, basis, isObserved }: VerdictProps): ReactNode {
  return (
    <span className={`verdict ${TONES[badge]}`}>
      <VerdictIcon badge={badge} basis={basis} />
      <span className="truncate">{verdictLabel(badge, basis, isObserved)}</span>
    </span>
  );
}
