// A session as it stands: without the turns that were taken back, and with those in the files that it goes on from.
import { orNull, statOf } from '../../base/files';
import type { SessionEvent } from '../common/transcript';
import { readEnds, type Reach } from './ends';
import { idOf, transcriptPaths, type SessionFile } from './files';

const MAX_FILES = 20;
/** These are about the whole session, so no rewind takes them back. */
const LASTING = new Set<SessionEvent['kind']>([
  'name',
  'title',
  'pull-request',
  'subagent',
  'gap',
  'session',
]);

const opensTurn = (event: SessionEvent): boolean => event.kind === 'request' && !event.isMidTurn;

/** In a tree, what lies between a record and its parent is another branch. Calls made at once branch too, but ask nothing. */
function onLastBranch(events: SessionEvent[]): SessionEvent[] {
  const places = new Map<string, number>();
  const parents: (number | undefined)[] = [];
  let gap: number | undefined;
  events.forEach((event, index) => {
    if (event.kind === 'gap') gap = index;
    if (event.kind !== 'record') return;
    if (event.parent !== undefined)
      parents[index] = event.parent === null ? -1 : (places.get(event.parent) ?? gap);
    places.set(event.id, index);
  });
  const isOff = new Array<boolean>(events.length).fill(false);
  for (let index = events.length - 1; index > 0;) {
    const parent = parents[index] ?? index - 1;
    let from = parent + 1;
    // The parent's own events come first.
    while (from < index && events[from]?.kind !== 'record') from++;
    while (from < index && !opensTurn(events[from] as SessionEvent)) from++;
    isOff.fill(true, from, index);
    index = parent;
  }
  return events.filter(({ kind }, index) => !isOff[index] || LASTING.has(kind));
}

function withoutWithdrawn(events: SessionEvent[]): SessionEvent[] {
  const [kept, lasting]: [SessionEvent[], SessionEvent[]] = [[], []];
  const places = new Map<string, number>();
  const requests: number[] = [];
  let gap: number | undefined;
  let isInTurn = false;
  const cutAt = (place = kept.length): void => {
    for (const event of kept.splice(place)) {
      if (event.kind === 'record') places.delete(event.id);
      else if (LASTING.has(event.kind)) lasting.push(event);
    }
    while ((requests.at(-1) ?? -1) >= place) requests.pop();
  };
  for (const event of events) {
    // Within a turn it is the agent that takes back a request which has failed. The user still wants that.
    if (event.kind === 'rewind' && !isInTurn) cutAt(places.get(event.to) ?? gap);
    else if (event.kind === 'rollback' && event.requests > 0)
      cutAt(Math.max(requests.at(-event.requests) ?? requests[0] ?? 0, gap ?? 0));
    else if (event.kind === 'record' && !places.has(event.id)) places.set(event.id, kept.length);
    else if (event.kind === 'request') requests.push(kept.length);
    else if (event.kind === 'turn') isInTurn = event.state === 'open';
    else if (event.kind === 'gap') gap = kept.length + 1;
    kept.push(event);
  }
  return [...lasting, ...kept];
}

const firstRequest = (events: SessionEvent[]): SessionEvent | undefined =>
  events.find(({ kind }) => kind === 'request');

function withEarlier(
  file: SessionFile,
  reach: Reach,
  size: number | undefined,
  left: number,
): SessionEvent[] {
  const { path, transcripts, eventsOf } = file;
  const own = readEnds(path, eventsOf, reach, size);
  const { id = idOf(file), bytes = null } = own.find((event) => event.kind === 'earlier') ?? {};
  const isIt = (other: string): boolean => other.endsWith(`${id}.jsonl`);
  const mayHaveEarlier = left > 0 && id && !isIt(path) && transcripts?.spansFiles;
  const earlierPath = mayHaveEarlier && transcriptPaths(transcripts).find(isIt);
  const earlierSize = Math.min(bytes ?? Infinity, (earlierPath && statOf(earlierPath)?.size) || 0);
  const earlier =
    earlierPath && orNull(() => withEarlier({ ...file, path: earlierPath }, reach, earlierSize, left - 1));
  if (!earlier) return own;
  // Where it does not say how much of that counts, only the first request surely does.
  const first = firstRequest(earlier);
  if (bytes) return [...earlier.filter(({ kind }) => kind !== 'subagent'), ...own];
  return first && JSON.stringify(first) !== JSON.stringify(firstRequest(own))
    ? [first, { kind: 'gap' }, ...own]
    : own;
}

export const standingEvents = (file: SessionFile, reach: Reach): SessionEvent[] =>
  withoutWithdrawn(onLastBranch(withEarlier(file, reach, undefined, reach.tail ? MAX_FILES : 0)));
