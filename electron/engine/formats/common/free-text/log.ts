// A handoff that is kept as a log, with a heading for each session or day.
import { DAY_MS } from '../../../base/time';
import { dateIn, headsAnEntry, isPassed } from './dates';
import { trailOf, type Outline, type Part } from './outline';

function dayOf(part: Part): number | null {
  const date = headsAnEntry(part) ? dateIn(part.heading) : null;
  return date && isPassed(date) ? Math.floor(date.time / DAY_MS) : null;
}

const sessionOf = ({ name }: Part): number | null =>
  Number(/^(?:session|round|iteration) #?(\d{1,3})\b(?! \d\d \d\d)/.exec(name)?.[1]) || null;

const startOf = (part: Part | undefined): number => part?.lines[0]?.number ?? 0;

function outdatedBy(placeOf: (part: Part) => number | null, parts: Part[]): (part: Part) => boolean {
  const places = new Map<Part, number>();
  for (const part of parts) {
    const place = placeOf(part);
    if (place !== null) places.set(part, place);
  }
  const last = Math.max(...places.values());
  const entries = [...places.keys()];
  const newest = entries.find((entry) => places.get(entry) === last);
  return (part) => {
    const own = trailOf(part).flatMap((each) => places.get(each) ?? []);
    if (own.length > 0) return own.every((place) => place < last);
    // It stands between an older entry and the newest.
    return startOf(entries[0]) < startOf(part) && startOf(part) < startOf(newest);
  };
}

/** Whether a part holds the plans of an entry that a later one has followed. */
export function outdatedIn({ parts, title }: Outline): (part: Part) => boolean {
  const others = parts.filter((part) => part !== title);
  const tests = [dayOf, sessionOf].map((placeOf) => outdatedBy(placeOf, others));
  return (part) => tests.some((isOutdated) => isOutdated(part));
}
