// What the readers of transcripts share.
import { isRecord } from '../../base/json';
import { DAY_MS, parseTime } from '../../base/time';
import type { Stop } from '../../model/handoff';

/** What a record tells us. Most tell nothing. */
export type SessionEvent =
  | { kind: 'request' | 'reply'; text: string }
  /** The agent's own note of the last request, which may be cut short. */
  | { kind: 'reminder'; text: string }
  | { kind: 'edit'; path: string }
  | { kind: 'session'; id?: string; folder?: string; branch?: string; branchSeenAt?: number }
  /** It is a subagent's, which the user cannot resume. */
  | { kind: 'subagent' }
  /** A turn began, went on or ended. `stop` is set if it ended at a limit. */
  | { kind: 'turn'; stop?: Stop & { message: string } };

export type Fields = Record<string, unknown>;

/** The text of a message, which is a string or a list of blocks. */
export function textOfContent(content: unknown): string {
  const blocks: unknown[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  return blocks
    .flatMap((block) =>
      isRecord(block) && /^text$/i.test(String(block.type)) && typeof block.text === 'string'
        ? block.text
        : [],
    )
    .join('\n')
    .trim();
}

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
