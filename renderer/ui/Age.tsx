import { useSyncExternalStore, type ReactNode } from 'react';
import { age } from '../../shared/wording';

const TICK_MS = 30_000;
const ticks = new EventTarget();
setInterval(() => ticks.dispatchEvent(new Event('tick')), TICK_MS);

function subscribe(onTick: () => void): () => void {
  ticks.addEventListener('tick', onTick);
  return () => ticks.removeEventListener('tick', onTick);
}

/** A text that depends on the time, kept current. */
export const useTimely = (textAt: (now: number) => string): string =>
  useSyncExternalStore(subscribe, () => textAt(Date.now()));

export function Age({ time, isShort }: { time: string; isShort?: boolean }): ReactNode {
  const text = useTimely((now) => age(time, now));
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

/** Such as "Tue 30 Dec, 15:00". The start of a day is just that day. */
export function dayAndTime(time: string): string {
  const date = new Date(time);
  const clock =
    date.getHours() + date.getMinutes() > 0 ? ({ hour: 'numeric', minute: '2-digit' } as const) : {};
  return date.toLocaleString(undefined, { weekday: 'short', day: 'numeric', month: 'short', ...clock });
}

/** The same where room is short: a time of today, or a day. */
export function dayOrTime(time: string): string {
  const date = new Date(time);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(
    undefined,
    isToday ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' },
  );
}
