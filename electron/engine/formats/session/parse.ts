// From the two ends of a transcript to a handoff. Its document quotes the session, and adds nothing.
import { basename, isAbsolute } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isInside, lastName, repoRelative } from '../../../common/paths';
import { shortLine } from '../../../common/secrets';
import type { SessionAgent } from '../../agents';
import type { SessionEvent } from '../../agents/common/transcript';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { blank, bullets, codeSpan, warning } from '../common/parts';
import { resumedPathIn } from '../common/prompts';
import { readEnds, type Ends } from './ends';

const MAX_TITLE_CHARS = 120;
const MAX_QUOTED_CHARS = 6000;
/** Besides the first. */
const MAX_LATER_REQUESTS = 10;
const MAX_FILES = 100;
const MAX_OPENING_CHARS = 1200;
/** It goes into a command line. */
const SESSION_ID = /^\w[\w-]*$/;

const textsOf = (events: SessionEvent[], kind: 'request' | 'reply' | 'reminder'): string[] =>
  events.flatMap((event) => (event.kind === kind ? stripVTControlCharacters(event.text) : []));

/** It is cut between words, since half a secret no longer looks like one. */
function cut(text: string): string {
  if (text.length <= MAX_QUOTED_CHARS) return text;
  const start = text.slice(0, MAX_QUOTED_CHARS);
  const end = Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n'), MAX_QUOTED_CHARS / 2);
  return `${start.slice(0, end)} […]`;
}

const quote = (text: string): string => cut(text).replace(/\r\n?/g, '\n').replace(/^/gm, '> ');

/** The first, and the last few. Null stands where some were left out or not read. */
function requestsOf({ head, tail, hasGap }: Ends): (string | null)[] {
  const [early, late] = [textsOf(head, 'request'), textsOf(tail, 'request')];
  const last = hasGap && late.length === 0 ? textsOf(tail, 'reminder').slice(-1) : late;
  const [first = null, ...later] = hasGap ? [early[0] ?? null, ...last] : [...early, ...late];
  const hasOmitted = hasGap || later.length > MAX_LATER_REQUESTS;
  return [...(first ? [first] : []), ...(hasOmitted ? [null] : []), ...later.slice(-MAX_LATER_REQUESTS)];
}

function documentOf(ends: Ends, folder: string | null, message: string | undefined): string {
  const { head, tail, hasGap } = ends;
  const events = [...head, ...tail];
  const requests = requestsOf(ends).map((text, index) =>
    text === null
      ? 'Some of the session is left out here. The transcript has all of it.'
      : `${index === 0 ? 'First' : 'Later'}, the user asked:\n\n${quote(text)}`,
  );
  const reply = textsOf(hasGap ? tail : events, 'reply').at(-1);
  const paths = [...new Set(events.flatMap((event) => (event.kind === 'edit' ? event.path : [])))];
  const files = paths
    .slice(-MAX_FILES)
    .map((path) =>
      codeSpan(shortLine(folder && isInside(path, folder) ? repoRelative(folder, path) : path, 500)),
    );
  const isPartial = files.length > 0 && (hasGap || paths.length > files.length);
  const sections = {
    Requests: requests.join('\n\n'),
    'Last reply': reply && quote(reply),
    'Files that it edited': bullets(files) + (isPartial ? '\n\nThere may be more.' : ''),
    'How it stopped': message && quote(message),
  };
  return Object.entries(sections)
    .flatMap(([heading, text]) => (text ? `## ${heading}\n\n${text}\n` : []))
    .join('\n');
}

/** Our own prompts all open alike, so a session that began with one is named after its handoff. */
function titleOf(request: string): string {
  const path = resumedPathIn(request);
  return shortLine(path ? `Resume ${lastName(path)}` : cut(request), MAX_TITLE_CHARS);
}

export function parseSession(file: HandoffFile, agent: SessionAgent): Parsed<never> {
  file.watch(file.path);
  const ends = readEnds(file.path, agent.sessions);
  const events = [...ends.head, ...ends.tail];
  const noted = events.filter((event) => event.kind === 'session');
  const folders = noted.flatMap(({ folder }) => (folder && isAbsolute(folder) ? folder : []));
  const { branch = null, branchSeenAt } = noted.findLast((event) => event.branch) ?? {};
  const id = noted.findLast((event) => event.id)?.id ?? '';
  if (!SESSION_ID.test(id)) throw new Error(`it holds no session of ${agent.label}`);

  const stop = ends.tail.findLast((event) => event.kind === 'turn')?.stop;
  const requests = requestsOf(ends);
  const [first, last] = [requests[0], requests.at(-1)];
  const [startedIn = null, folder = null] = [folders[0], folders.at(-1)];
  return {
    ...blank(first ? titleOf(first) : basename(file.path, '.jsonl')),
    writtenAt: new Date(stop?.at ?? file.savedAt).toISOString(),
    folder,
    recorded: { branch, commit: null, fingerprint: null },
    branchSeenAt,
    nextStep: last ? cut(last) : null,
    session: {
      agent: agent.id,
      id,
      startedIn,
      opening: shortLine(cut(first ?? ''), MAX_OPENING_CHARS),
      stop: stop ? { limit: stop.limit, at: stop.at, resetsAt: stop.resetsAt } : null,
    },
    // Each stop is a handoff of its own, whatever bookkeeping follows it.
    identity: `${id} ${stop?.at ?? 'ended'}`,
    ownState: stop ? undefined : 'done',
    isNoHandoff: events.some(({ kind }) => kind === 'subagent'),
    problems: stop
      ? []
      : [warning('not-interrupted', null, 'The last turn of this session did not end at a limit.')],
    passesOwnChecker: true,
    document: documentOf(ends, startedIn, stop?.message),
  };
}
