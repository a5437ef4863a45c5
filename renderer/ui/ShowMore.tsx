import { useState, type ReactNode } from 'react';
import { count } from '../../shared/wording';
import { Button } from './Button';

/** The first `step` of many items, and a button for the next. */
export function useShowMore<T>(
  items: T[],
  step: number,
  noun: string,
  atLeast = 0,
): [shown: T[], button: ReactNode] {
  const [limit, setLimit] = useState(step);
  const shown = items.slice(0, Math.max(limit, atLeast));
  const button = shown.length < items.length && (
    <Button tone="quiet" className="show-more" onClick={() => setLimit(shown.length + Math.max(step, 100))}>
      Show more ({count(items.length - shown.length, noun)} left)
    </Button>
  );
  return [shown, button];
}
