// A transcript has a JSON record on each line. It can run to gigabytes, so only its two ends are read.
import { readRegular, statOf } from '../../base/files';
import { linesIn, NEWLINE } from '../../base/text';
import { eventsIn, turn, type Fields, type SessionEvent, type Turn } from '../common/transcript';

type EventsOf = (record: Fields) => SessionEvent[];

/** How many bytes are read at each end. */
export interface Reach {
  head: number;
  tail: number;
}

const MAX_BYTES = 8 << 20;
export const REACH = {
  /** To tell where it worked. */
  start: { head: 64 << 10, tail: 0 },
  row: { head: 1 << 20, tail: 4 << 20 },
  handoff: { head: 16 << 20, tail: 112 << 20 },
} satisfies Record<string, Reach>;
/** To see how it ends. Each is tried when the one before did not reach far enough. */
const GLANCES = [16 << 10, 128 << 10, 1 << 20, MAX_BYTES];

interface Slice {
  start: number;
  end: number;
  lines: Buffer[];
}

/** The whole lines among these bytes. `isCut` says at which side a line may be cut through. */
function sliceOf(path: string, start: number, end: number, isCut: 'start' | 'end' | null): Slice {
  const bytes = readRegular(path, Infinity, { start, end });
  const from = isCut === 'start' ? bytes.indexOf(NEWLINE) + 1 || bytes.length : 0;
  const to = isCut === 'end' ? bytes.lastIndexOf(NEWLINE) + 1 : bytes.length;
  return { start: start + from, end: start + to, lines: linesIn(bytes.subarray(from, to)) };
}

const tailOf = (path: string, size: number, bytes: number): Slice =>
  sliceOf(path, Math.max(size - bytes, 0), size, size > bytes ? 'start' : null);

/** From events that come newest first. It is `open`, `replied` or `closed`. */
export function lastTurnOf(events: Iterable<SessionEvent>): Turn | null {
  let left: Turn | undefined;
  let saves = 0;
  for (const event of events) {
    if (event.kind !== 'turn') continue;
    if (event.state === 'saved') saves++;
    else if (event.state === 'left' || event.state === 'aborted') left ??= event;
    else if (event.state === 'closed' || (!left && saves < 2)) return { ...event, isSaved: saves > 0 };
    else
      return { ...turn('closed', Math.max(event.at, left?.at ?? 0)), isAborted: left?.state === 'aborted' };
  }
  return null;
}

/** Its last turn, and its id if the last records have one. As a rule this takes a few lines. */
export function glanceAt(path: string, size: number, eventsOf: EventsOf): { last: Turn | null; id?: string } {
  let id: string | undefined;
  function* backwards(bytes: number): Generator<SessionEvent> {
    for (const line of tailOf(path, size, bytes).lines.reverse()) {
      const events = eventsIn(line, eventsOf);
      id ??= events.find((event) => event.kind === 'session')?.id;
      yield* events.reverse();
    }
  }
  for (const bytes of GLANCES) {
    const last = lastTurnOf(backwards(bytes));
    if (last || bytes >= size) return { last, id };
  }
  return { last: null, id };
}

/** Of the first `size` bytes. An end that holds no request is read further. */
export function readEnds(
  path: string,
  eventsOf: EventsOf,
  reach: Reach,
  size = statOf(path)?.size ?? 0,
): SessionEvent[] {
  const read = (sliceWith: (bytes: number) => Slice, bytes: number): Slice & { events: SessionEvent[] } => {
    const slice = sliceWith(bytes);
    const events = slice.lines.flatMap((line) => eventsIn(line, eventsOf));
    const isEnough =
      !reach.tail || bytes >= Math.min(size, MAX_BYTES) || events.some(({ kind }) => kind === 'request');
    return isEnough ? { ...slice, events } : read(sliceWith, MAX_BYTES);
  };
  const tail = read((bytes) => tailOf(path, size, bytes), reach.tail);
  const head = read((bytes) => sliceOf(path, 0, Math.min(bytes, tail.start), 'end'), reach.head);
  return [...head.events, ...(head.end < tail.start ? [{ kind: 'gap' } as const] : []), ...tail.events];
}
