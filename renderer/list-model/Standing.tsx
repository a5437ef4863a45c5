// A row's label: a shape and a word.
import {
  Check,
  CircleCheck,
  Hourglass,
  LifeBuoy,
  MessageCircleQuestion,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '../../shared/rows';
import { LOST_LABEL, verdictLabel, type Badge } from '../../shared/verdict';
import { count } from '../../shared/wording';
import { standingOf, type Standing } from './views';
import { toneOf, VerdictIcon } from '../ui/Verdict';

const OTHERS: Record<Exclude<Standing, Badge>, [label: string, tone: string, icon: LucideIcon]> = {
  lost: [LOST_LABEL, 'red', LifeBuoy],
  interrupted: ['Interrupted', 'blue', Hourglass],
  question: ['Question', 'blue', MessageCircleQuestion],
  done: ['Done', 'grey', CircleCheck],
  superseded: ['Superseded', 'grey', Check],
};

const isBadge = (standing: Standing): standing is Badge => !(standing in OTHERS);

export function StandingIcon({ row }: { row: Row }): ReactNode {
  const standing = standingOf(row);
  if (isBadge(standing)) return <VerdictIcon {...row} />;
  const [, tone, Icon] = OTHERS[standing];
  return <Icon className={`verdict-icon ${tone}`} aria-hidden />;
}

export function StandingWord({ row }: { row: Row }): ReactNode {
  const standing = standingOf(row);
  const [label, tone] = isBadge(standing)
    ? [verdictLabel(standing, row.basis, row.isObserved), toneOf(row)]
    : OTHERS[standing];
  const isSeveral = standing === 'question' && row.questions > 1;
  return <span className={`verdict ${tone}`}>{isSeveral ? count(row.questions, 'question') : label}</span>;
}

export function StandingLabel({ row }: { row: Row }): ReactNode {
  return (
    <span className="verdict">
      <StandingIcon row={row} />
      <StandingWord row={row} />
    </span>
  );
}
