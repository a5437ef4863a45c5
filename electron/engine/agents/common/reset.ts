// When a limit resets, from the sentence that the agent showed.
import { DAY_MS, parseTime } from '../../base/time';

const CLOCK =
  /(?:resets?|try again)(?: at| on)? (?:([a-z]{3,9} \d{1,2})(?:st|nd|rd|th)?,? (?:(\d{4}),? )?(?:at )?)?(\d{1,2})(:\d\d)? ?([ap]m)(?: (\([\w/+-]+\)))?/i;
const WAIT =
  /(?:resets?|try again) in (?=\d+ [dhm])(?:(\d+) days? ?)?(?:(\d+) hours? ?)?(?:(\d+) minutes?)?/i;
/** The sentence gives its time to the minute. */
const SLACK_MS = 60_000;

/** A time without its day or year is the next such time after `saidAt`. */
export function resetIn(sentence: string, saidAt: number): number | null {
  const text = sentence.slice(0, 1000).replace(/\s+/g, ' ');
  const [wait, days = 0, hours = 0, minutes = 0] = WAIT.exec(text) ?? [];
  if (wait) return saidAt + ((Number(days) * 24 + Number(hours)) * 60 + Number(minutes)) * 60_000;

  const [clock, day, year, hour, minute = ':00', half, zone = ''] = CLOCK.exec(text) ?? [];
  if (!clock) return null;
  const thisYear = new Date(saidAt).getFullYear();
  const dates = day
    ? (year ? [year] : [thisYear, thisYear + 1]).map((each) => `${day} ${each}`)
    : [-1, 0, 1, 2].map((offset) => new Date(saidAt + offset * DAY_MS).toISOString().slice(0, 10));
  const times = dates.flatMap((date) => parseTime(`${date} ${hour}${minute} ${half} ${zone}`)?.time ?? []);
  return times.find((time) => time > saidAt - SLACK_MS) ?? null;
}

export const isoOrNull = (time: number | null): string | null => (time ? new Date(time).toJSON() : null);
