import { useSyncExternalStore, type ReactNode } from 'react';
import { age } from '../../shared/wording';

const TICK_MS = 30_000;
const ticks = new EventTarget();
setInterval(() => ticks.dispatchEvent(new Event('tick')), TICK_MS);

function subscribe(onTick: () => void): () => void {
  ticks.addEventListener('tick', onTick);
  return () => ticks.removeEventListener('tick', onTick);
}

export function Age({ time, isShort }: { time: string; isShort?: boolean }): ReactNode {
  const text = useSyncExternalStore(subscribe, () => age(time, Date.now()));
  // The exact time only on hover: formatting one is slow, and a list shows many.
  return (
    <time
      dateTime={time}
      onMouseEnter={({ currentTarget }) => (currentTarget.title = new Date(time).toLocaleString())}
    >
      {isShort ? text.replace(/ ago$|^just /, '') : text}
    </time>
  );
}
