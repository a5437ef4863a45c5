// What the readers of transcripts share.
import type { Ending } from '../../../../shared/handoff';
import { orNull } from '../../base/files';
import { isRecord, textIn } from '../../base/json';
import { DAY_MS, parseTime } from '../../base/time';

/** Why a turn could not go on. */
interface Failure {
  ending: Ending;
  message: string;
  resetsAt: string | null;
}

/**
 * Where a turn stands. `replied` is a reply that may or may not be its last. After `left` the user has stopped it or
 * quit, which ends a turn and takes no failure back. `aborted` is the same from an agent that also writes it when its
 * terminal closes. `saved` is written as a session ends, and twice if the user quit.
 */
export interface Turn {
  kind: 'turn';
  state: 'open' | 'replied' | 'closed' | 'left' | 'aborted' | 'saved';
  at: number;
  failure?: Failure;
  /** Set for a session's last turn, where the session was seen to end after it. */
  isSaved?: boolean;
  /** Set for one that is closed only since it was aborted. */
  isAborted?: boolean;
}

/** What a record tells us. Most tell nothing. */
export type SessionEvent =
  | Turn
  | { kind: 'request'; text: string; isMidTurn?: boolean }
  /** `reminder` is the agent's note of the last request, which may be cut short. `queued` is one that it has not read yet. */
  | { kind: 'reply' | 'reminder' | 'queued' | 'goal' | 'pull-request'; text: string }
  /** The agent's account of where it stands, and of what a compaction took away. */
  | { kind: 'recap' | 'summary'; text: string }
  /** The user's name for the session, and the agent's. */
  | { kind: 'name' | 'title'; text: string }
  | { kind: 'unqueued' }
  | { kind: 'edit'; path: string }
  | { kind: 'command'; id: string; text: string }
  /** `code` is null where it did not run to its end. */
  | { kind: 'result'; id: string; code: number | null; output: string }
  | { kind: 'session'; id?: string; folder?: string; branch?: string; branchSeenAt?: number }
  /** It is a subagent's or a teammate's, which the user does not resume. */
  | { kind: 'subagent' }
  /** The events that follow are this record's. With `parent`, the records form a tree. */
  | { kind: 'record'; id: string; parent?: string | null }
  /** Takes back that record and all after it, or the last few requests. */
  | { kind: 'rewind'; to: string }
  | { kind: 'rollback'; requests: number }
  /** The session goes on from the file with that id, of which so many bytes count. */
  | { kind: 'earlier'; id: string; bytes: number | null }
  /** Something went unread here. */
  | { kind: 'gap' };

export type EventOf<Kind extends SessionEvent['kind']> = SessionEvent & { kind: Kind };

type TextKind = Exclude<Extract<SessionEvent, { text: string }>['kind'], 'command'>;

/** None for what is blank, or no text. */
export function said(kind: TextKind, value: unknown): SessionEvent[] {
  const text = textIn(value);
  return text ? [{ kind, text }] : [];
}

export const turn = (state: Turn['state'], at: number): Turn => ({ kind: 'turn', state, at });

export function edited(value: unknown): SessionEvent[] {
  const path = textIn(value);
  return path ? [{ kind: 'edit', path }] : [];
}

export function ran(id: unknown, command: unknown): SessionEvent[] {
  const text = textIn(command);
  return text ? [{ kind: 'command', id: String(id), text }] : [];
}

export const fieldsOf = (value: unknown): Fields => (isRecord(value) ? value : {});

export const recordsIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);

/** None where the JSON is half written, or damaged. */
export const fieldsIn = (json: Buffer | string): Fields =>
  fieldsOf(orNull((): unknown => JSON.parse(json.toString().trim())));

export const eventsIn = (line: Buffer, eventsOf: (record: Fields) => SessionEvent[]): SessionEvent[] =>
  orNull(() => eventsOf(fieldsIn(line))) ?? [];

export type Fields = Record<string, unknown>;

/** The text of a message, which is a string or a list of blocks. */
export function textOfContent(content: unknown): string {
  const blocks: unknown[] = Array.isArray(content) ? content : [{ type: 'text', text: content }];
  return blocks
    .flatMap((block) =>
      isRecord(block) &&
      (block.type === undefined || block.type === 'text' || block.type === 'Text') &&
      typeof block.text === 'string'
        ? block.text
        : [],
    )
    .join('\n')
    .trim();
}

/** Without what lies between a pair of `tags`, which gives a slash and a name. It takes one pass, since a pattern for a whole pair would start over at each tag. */
export function withoutTagged(text: string, tags: RegExp): string {
  let [typed, from] = ['', 0];
  const opened = new Map<string | undefined, number>();
  for (const { 0: tag, 1: slash, 2: name, index } of text.matchAll(tags)) {
    const start = opened.get(name);
    if (!slash) opened.set(name, start ?? index);
    else if (start !== undefined) {
      typed += text.slice(from, start);
      from = index + tag.length;
      opened.clear();
    }
  }
  return (typed + text.slice(from)).trim();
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

/** The first that fits. A busy server can sound like a limit, and stops nothing for good. */
const FAILURES: [RegExp, Ending | null][] = [
  [/not your usage limit|overloaded|temporarily limiting|no capacity available/i, null],
  [/credit balance|(insufficient|out of|not enough) (credits?|balance|funds)|payment required/i, 'credit'],
  [/spend(ing)?[ _]limit|budget[ _]exceeded/i, 'spend-limit'],
  [/(request|payload|entity)[ _]too[ _]large/i, 'too-large'],
  [
    /prompt is too long|context[ _-]?(window|length|limit|overflow)|token count.{0,30} exceeds/i,
    'context-limit',
  ],
  [/usage[ _]limit|quota|rate[ _-]?limit|hit your (\w+ )?limit/i, 'usage-limit'],
];

/** Undefined where the words name no cause that we know. */
export const endingIn = (message: string): Ending | null | undefined =>
  FAILURES.find(([pattern]) => pattern.test(message.slice(0, 2000)))?.[1];

/** A turn that ended in an error. Only with an `ending` can the session not go on. */
export function failed(ending: Ending | null | undefined, message: string, at: number, reset = 0): Turn {
  if (!ending || !at) return turn('closed', at);
  const resetsAt = reset || resetIn(message, at);
  return {
    ...turn('closed', at),
    failure: { ending, message, resetsAt: resetsAt ? new Date(resetsAt).toJSON() : null },
  };
}
