import {
  AlarmClock,
  CircleCheck,
  GitCompareArrows,
  GitMerge,
  Hourglass,
  Inbox,
  LifeBuoy,
  MessageCircleQuestion,
  Split,
  type LucideIcon,
} from 'lucide-react';
import type { ViewName } from '../list-model/views';

export const VIEW_ICONS: Record<ViewName, LucideIcon> = {
  open: Inbox,
  lost: LifeBuoy,
  interrupted: Hourglass,
  questions: MessageCircleQuestion,
  decision: Split,
  drifted: GitCompareArrows,
  finished: GitMerge,
  snoozed: AlarmClock,
  done: CircleCheck,
};
