import { Activity } from 'lucide-react';
import type { ReactNode } from 'react';
import { runningText } from '../../shared/wording';

export function Running({ names, isShort }: { names: string; isShort?: boolean }): ReactNode {
  const text = runningText(names);
  return (
    <span className="running blue" title={isShort ? text : undefined}>
      <Activity aria-hidden />
      <span className={isShort ? 'visually-hidden' : undefined}>{text}</span>
    </span>
  );
}
