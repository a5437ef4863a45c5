// An agent's transcript: a JSON record on each line. It can run to gigabytes, so only its two ends are read.
import { eventsIn, type Sessions } from '../../agents/common/adapter';
import type { SessionEvent } from '../../agents/common/transcript';
import { readRegular, statOf } from '../../base/files';
import { linesIn, NEWLINE } from '../../base/text';

const USUAL_BYTES = 1 << 20;
const MAX_BYTES = 8 << 20;
/** To see how it ends. Each is tried when the one before did not reach far enough. */
const GLANCES = [16 << 10, 128 << 10, USUAL_BYTES, MAX_BYTES];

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

/** Whether its last turn ended at a limit. As a rule this takes the last few lines. */
export function endsAtLimit(path: string, size: number, sessions: Sessions): boolean {
  for (const bytes of GLANCES) {
    for (const line of tailOf(path, size, bytes).lines.reverse()) {
      const turn = eventsIn(line, sessions).findLast((event) => event.kind === 'turn');
      if (turn) return turn.stop !== undefined;
    }
    if (bytes >= size) break;
  }
  return false;
}

export interface Ends {
  /** Empty where the tail reaches back to the start. */
  head: SessionEvent[];
  tail: SessionEvent[];
  /** Whether something between the two went unread. */
  hasGap: boolean;
}

/** Each end is read until it holds a request. */
export function readEnds(path: string, sessions: Sessions): Ends {
  const size = statOf(path)?.size ?? 0;
  const read = (
    sliceWith: (bytes: number) => Slice,
    bytes = USUAL_BYTES,
  ): Slice & { events: SessionEvent[] } => {
    const slice = sliceWith(bytes);
    const events = slice.lines.flatMap((line) => eventsIn(line, sessions));
    const isEnough = bytes >= Math.min(size, MAX_BYTES) || events.some(({ kind }) => kind === 'request');
    return isEnough ? { ...slice, events } : read(sliceWith, MAX_BYTES);
  };
  const tail = read((bytes) => tailOf(path, size, bytes));
  const head = read((bytes) => sliceOf(path, 0, Math.min(bytes, tail.start), 'end'));
  return { head: head.events, tail: tail.events, hasGap: head.end < tail.start };
}
