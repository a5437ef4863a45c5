import { LifeBuoy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Basis } from '../../shared/handoff';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';

interface VerdictProps {
  badge: Badge;
  basis?: Basis;
  isObserved?: boolean;
  isTouched?: boolean;
}

/** Colour is for what may stop the work. Drift has one only where it touches the task's files. */
export const toneOf = ({ badge, isTouched }: VerdictProps): string =>
  badge === 'needs-decision' ? 'red' : badge === 'drifted' && isTouched ? 'amber' : 'grey';

const TRIANGLE = 'M6 1.9 10.6 10H1.4Z';

/** A shape of its own for each verdict, so that colour is never the only sign. */
const SHAPES: Record<Badge, ReactNode> = {
  'in-sync': <circle cx="6" cy="6" r="3.6" />,
  drifted: <path d={TRIANGLE} />,
  'needs-decision': <rect x="2.2" y="2.2" width="7.6" height="7.6" rx="0.8" />,
  unknown: <path d="M6 1.4 10.6 6 6 10.6 1.4 6Z" />,
  checking: <circle cx="6" cy="6" r="4" strokeDasharray="2 2.2" />,
  parked: <path d="M4 2.8v6.4M8 2.8v6.4" strokeWidth="1.7" strokeLinecap="round" />,
  finished: <path d="M2 6.4 4.9 9.2 10 3.2" strokeWidth="1.7" strokeLinecap="round" />,
  deleted: <path d="m3 3 6 6M9 3 3 9" strokeWidth="1.5" strokeLinecap="round" />,
};

export function VerdictIcon(props: VerdictProps): ReactNode {
  const { badge, basis = 'fingerprint' } = props;
  const tone = badge === 'in-sync' ? 'green' : toneOf(props);
  const isSolid = badge === 'in-sync' ? basis === 'fingerprint' : tone !== 'grey';
  return (
    <svg
      className={`verdict-icon ${tone}`}
      viewBox="0 0 12 12"
      fill={isSolid ? 'currentColor' : 'none'}
      stroke="currentColor"
      strokeWidth="1.3"
      strokeLinejoin="round"
      aria-hidden
    >
      {SHAPES[badge]}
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

export function Verdict(props: VerdictProps): ReactNode {
  const { badge, basis, isObserved } = props;
  return (
    <span className={`verdict ${toneOf(props)}`}>
      <VerdictIcon {...props} />
      <span className="truncate">{verdictLabel(badge, basis, isObserved)}</span>
    </span>
  );
}
