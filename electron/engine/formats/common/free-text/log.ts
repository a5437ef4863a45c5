// A handoff that is kept as a log, with a heading for each session or day.
import { DAY_MS } from '../../../base/time';
import { dateIn, headsAnEntry, isPassed } from './dates';
import { trailOf, type Outline, type Part } from './outline';

const SESSION = /^(?:session|round|iteration) #?(\d{1,3})\b(?! \d\d \d\d)/;

const dayOf = ({ heading }: Part): number | undefined => {
  const date = dateIn(heading);
  return date && isPassed(date) ? Math.floor(date.time / DAY_MS) : undefined;
};

/** Whether a part holds the plans of an entry that a later one has followed. */
export function outdatedIn({ parts, title }: Outline): (part: Part, line: number) => boolean {
  const others = parts.filter((part) => part !== title);
  const orders = [
    (part: Part): number | undefined => (headsAnEntry(part) ? dayOf(part) : undefined),
    (part: Part): number | undefined => Number(SESSION.exec(part.name)?.[1]) || undefined,
  ].map((placeOf) => {
    const places = new Map(others.flatMap((part) => (placeOf(part) ? [[part, placeOf(part) ?? 0]] : [])));
    const last = Math.max(...places.values());
    const startOf = (part: Part): number => part.lines[0]?.number ?? 0;
    const starts = [...places].map(([part, place]) => ({ line: startOf(part), isLast: place === last }));
    return { places, last, starts };
  });
  return (part, line) =>
    orders.some(({ places, last, starts }) => {
      const own = trailOf(part).flatMap((each) => places.get(each) ?? []);
      if (own.length > 0) return own.every((place) => place < last);
      // It stands between an older entry and the newest.
      const newest = starts.find(({ isLast }) => isLast)?.line ?? 0;
      return line < newest && (starts[0]?.line ?? Infinity) < line;
    });
}
