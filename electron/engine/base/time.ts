// Times as models and people type them. Date.parse is no help: it guesses, and differently by runtime.

export const DAY_MS = 86_400_000;

export interface WrittenTime {
  time: number;
  hasClock: boolean;
}

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH = `(${MONTHS.join('|')})[a-z]{0,6}\\.?`;

/** Hours east of UTC. IST is left out: India, Ireland and Israel all use it. */
const ZONES: Record<string, number> = {
  Z: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, BST: 1, CET: 1, CEST: 2, EET: 2, EEST: 3, MSK: 3, WAT: 1, SAST: 2, EAT: 3,
  EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, AKST: -9, AKDT: -8, HST: -10, BRT: -3, ART: -3,
  ICT: 7, SGT: 8, HKT: 8, AWST: 8, JST: 9, KST: 9, ACST: 9.5, ACDT: 10.5, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13,
}; // prettier-ignore

type Day = [year: number, month: number, day: number];

const monthNumber = (name = ''): number => MONTHS.indexOf(name.toLowerCase()) + 1;

const DATES: [RegExp, (match: string[]) => Day | null][] = [
  [
    /(?<!\d)(\d{4})(?:[-/.]| ?[年년]) ?(\d{1,2})(?:[-/.]| ?[月월]) ?(\d{1,2})(?!\d)(?: ?[日일])?/,
    ([, y, m, d]) => [Number(y), Number(m), Number(d)],
  ],
  [/(?<!\w)(20\d\d)(\d\d)(\d\d)(?=[T\s_-]|$)/, ([, y, m, d]) => [Number(y), Number(m), Number(d)]],
  [
    new RegExp(`(?<![\\d:])(\\d{1,2})(?:st|nd|rd|th|\\.)?[ -](?:of )?${MONTH},?[ -](\\d{4})`, 'i'),
    ([, d, m, y]) => [Number(y), monthNumber(m), Number(d)],
  ],
  [
    new RegExp(`\\b${MONTH} (\\d{1,2})(?:st|nd|rd|th)?,? (\\d{4})`, 'i'),
    ([, m, d, y]) => [Number(y), monthNumber(m), Number(d)],
  ],
  [
    /(?<!\d)(\d{1,2})([-/.])(\d{1,2})\2(\d{4})/,
    ([, first, mark, second, year]) => {
      const [a, b] = [Number(first), Number(second)];
      if (a > 12 || a === b || (mark === '.' && b <= 12)) return [Number(year), b, a];
      // 01/02/2026 is two dates, and a wrong guess is worse than none.
      return b > 12 ? [Number(year), a, b] : null;
    },
  ],
];

const CLOCK =
  /^(?:T|[,_-]? {0,3}(?:at |- |@ )?)(\d{1,2})([:.h-]?)(\d\d)(?:\2(\d\d)(?:[.,](\d+))?)?(?!\d) ?([ap]\.?m\b\.?)?/i;

/** Minutes east of UTC, or null where the text names no zone that we know. */
function offsetOf(zone: string, near: number): number | null {
  const numeric = /^(?:[A-Z]{3,4} ?\(?)?(?:UTC|GMT)? ?([+\u2212-])(\d{1,2})(?::?(\d\d))?(?!\d)/i.exec(zone);
  if (numeric) return (numeric[1] === '+' ? 1 : -1) * (Number(numeric[2]) * 60 + Number(numeric[3] ?? 0));
  const timeZone = /^[A-Za-z]+(?:\/[\w+-]+)+/.exec(zone)?.[0];
  if (!timeZone) {
    const hours = ZONES[/^[A-Z]+\b/i.exec(zone)?.[0].toUpperCase() ?? ''];
    return hours === undefined ? null : hours * 60;
  }
  try {
    const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    const at = (time: number): number => offsetOf(format.format(time).replace(/.*GMT/, 'GMT'), time) ?? 0;
    return at(near - at(near) * 60_000);
  } catch {
    return null;
  }
}

/** With no zone, or one that we do not know, the time is local. */
export function parseTime(written: string): WrittenTime | null {
  const text = written.slice(0, 200).replace(/\s+/g, ' ');
  for (const [pattern, toDay] of DATES) {
    const date = pattern.exec(text);
    if (!date) continue;
    const [year, month, day] = toDay(date) ?? [0, 0, 0];
    if (year < 1970 || new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1) return null;

    const rest = text.slice(date.index + date[0].length);
    const [clock, h, , minutes = '0', seconds = '0', fraction = '0', half] = CLOCK.exec(rest) ?? [];
    if (!clock || Number(h) > 23 || Number(minutes) > 59 || Number(seconds) > 60) {
      return { time: new Date(year, month - 1, day).getTime(), hasClock: false };
    }
    const hours = half ? (Number(h) % 12) + (/^p/i.test(half) ? 12 : 0) : Number(h);
    const parts = [
      year,
      month - 1,
      day,
      hours,
      Number(minutes),
      Number(seconds),
      Math.floor(Number(`0.${fraction}`) * 1000),
    ] as const;
    const offset = offsetOf(rest.slice(clock.length).replace(/^[\s(]+/, ''), Date.UTC(...parts));
    return {
      time: offset === null ? new Date(...parts).getTime() : Date.UTC(...parts) - offset * 60_000,
      hasClock: true,
    };
  }
  return null;
}

export interface Dating {
  writtenAt: string;
  isUndated: boolean;
}

/** `savedAt` stands in for a missing time. A bare day takes its clock from a save on that day. */
export function datingOf(written: WrittenTime | null | undefined, savedAt: number): Dating {
  const isSameDay =
    written &&
    !written.hasClock &&
    new Date(written.time).toDateString() === new Date(savedAt).toDateString();
  return {
    writtenAt: new Date(written && !isSameDay ? written.time : savedAt).toISOString(),
    isUndated: !written,
  };
}

/** By the first of `texts` that reads as a time. */
export const writtenTime = (texts: (string | null | undefined)[], savedAt: number): Dating =>
  datingOf(texts.map((text) => (text ? parseTime(text) : null)).find(Boolean), savedAt);
