// What a session was asked, what it did and where.
import { isAbsolute, resolve } from 'node:path';
import { groupBy } from '../../../../shared/memo';
import { isInside } from '../../../common/paths';
import { localPath } from '../../../common/system/path-forms';
import { isFolder } from '../../base/files';
import { worktreeAround } from '../../repo/worktrees';
import type { EventOf, SessionEvent } from '../common/transcript';
import { editedWorktrees } from './edits';
import type { Reach } from './ends';
import { idOf, type SessionFile } from './files';
import { isAssent, isCheck } from './requests';
import { standingEvents } from './standing';

export interface Message {
  text: string;
  /** Set where it was typed while the agent worked. An `unread` one never reached it. */
  when?: 'mid-turn' | 'unread';
}

export interface LastCheck {
  command: string;
  result: Pick<EventOf<'result'>, 'code' | 'output'> | null;
  hasLaterEdits: boolean;
}

export interface Conversation extends Place {
  id: string | undefined;
  isSubagent: boolean;
  /** The user's name for it or else the agent's, and the goal that it was set. */
  name: string | undefined;
  goal: string | undefined;
  /** Null stands where some were not read. */
  messages: (Message | null)[];
  reply: string | undefined;
  /** The agent's last account of the session. It is current if no request has come since. */
  summary: { text: string; isRecap: boolean; isCurrent: boolean } | null;
  lastCheck: LastCheck | null;
  pullRequest: string | undefined;
  edits: string[];
  hasGap: boolean;
}

interface Place {
  startedIn: string | null;
  /** Where it edited most, or else where it ran. */
  folder: string | null;
  /** Null where it did not say, as for another worktree than its own. */
  branch: string | null;
  branchSeenAt: number | undefined;
}

const lastText = (events: SessionEvent[], kind: SessionEvent['kind']): string | undefined =>
  events.findLast((event): event is SessionEvent & { text: string } => event.kind === kind)?.text;

/** Those after the last of these kinds. */
const since = (events: SessionEvent[], ...kinds: SessionEvent['kind'][]): SessionEvent[] =>
  events.slice(events.findLastIndex(({ kind }) => kinds.includes(kind)) + 1);

function messagesOf(events: SessionEvent[]): (Message | null)[] {
  let lastGoal: string | undefined;
  const all = events.flatMap((event): (Message | null)[] => {
    if (event.kind === 'gap') return [null];
    if (event.kind === 'goal' && event.text !== lastGoal) return [{ text: (lastGoal = event.text) }];
    return event.kind === 'request'
      ? [{ text: event.text, when: event.isMidTurn ? 'mid-turn' : undefined }]
      : [];
  });
  const reminder = all.at(-1) === null && lastText(since(events, 'gap'), 'reminder');
  const unread = since(events, 'request', 'unqueued').flatMap((event): Message[] =>
    event.kind === 'queued' ? [{ text: event.text, when: 'unread' }] : [],
  );
  // One that came through two hooks, or was sent again, is there twice.
  return [...all, ...(reminder ? [{ text: reminder }] : []), ...unread].filter(
    (message, index, list) => index === 0 || message?.text !== list[index - 1]?.text,
  );
}

/** The last that says what to do. Undefined where that may lie in what was not read. */
export const lastRequestOf = ({ messages }: Conversation): string | undefined =>
  messages.findLast((message) => message === null || !isAssent(message.text))?.text;

export const firstRequestOf = ({ messages }: Conversation): string | undefined =>
  (messages.find((message) => message === null || !isAssent(message.text)) ?? messages[0])?.text;

function lastCheckOf(events: SessionEvent[]): LastCheck | null {
  const index = events.findLastIndex((event) => event.kind === 'command' && isCheck(event.text));
  const [command, ...later] = index < 0 ? [] : events.slice(index);
  if (command?.kind !== 'command' || later.some(({ kind }) => kind === 'gap')) return null;
  const result = later.find(
    (event): event is EventOf<'result'> => event.kind === 'result' && event.id === command.id,
  );
  return {
    command: command.text,
    result: result ?? null,
    hasLaterEdits: later.some(({ kind }) => kind === 'edit'),
  };
}

function editsOf(events: SessionEvent[]): string[] {
  let folder = '';
  const paths = events.flatMap((event) => {
    if (event.kind === 'session') folder = localPath(event.folder ?? folder);
    return event.kind !== 'edit'
      ? []
      : isAbsolute(folder)
        ? resolve(folder, localPath(event.path))
        : event.path;
  });
  return [...new Set(paths.reverse())].reverse();
}

/** Another worktree than its own, if it edited more files there. */
function otherWorktree(folder: string, edits: string[]): string | undefined {
  const own = worktreeAround(folder)?.root ?? folder;
  const editedIn = editedWorktrees();
  const rootOf = (path: string): string | undefined =>
    isInside(path, folder) && !isFolder(folder) ? own : editedIn(path);
  const byRoot = groupBy(edits.filter((path) => isAbsolute(path)).reverse(), rootOf);
  const count = (root: string): number => byRoot.get(root)?.length ?? 0;
  const most = [...byRoot.keys()].reduce(
    (best: string, root) => (root && count(root) > count(best) ? root : best),
    own,
  );
  return most === own ? undefined : most;
}

function placeOf(events: SessionEvent[], edits: string[]): Place {
  const noted = events.filter((event) => event.kind === 'session');
  const folders = noted.flatMap(({ folder }) => (folder && isAbsolute(folder) ? localPath(folder) : []));
  const [startedIn = null, last = null] = [folders[0], folders.at(-1)];
  const other = last && otherWorktree(last, edits);
  const { branch = null, branchSeenAt } = (!other && noted.findLast((event) => event.branch)) || {};
  return { startedIn, folder: other || last, branch, branchSeenAt };
}

export function readConversation(file: SessionFile, reach: Reach): Conversation {
  const { path, transcripts, home } = file;
  const own = standingEvents(file, reach);
  const id =
    idOf(file) ??
    own.findLast((event): event is EventOf<'session'> => event.kind === 'session' && Boolean(event.id))?.id;
  const events = [...((home && id && transcripts?.eventsBeside?.(path, home, id)) || []), ...own];
  const edits = editsOf(events);
  const summary = events.findLast((event) => event.kind === 'recap' || event.kind === 'summary') as
    | EventOf<'recap' | 'summary'>
    | undefined;
  return {
    ...placeOf(events, edits),
    id,
    edits,
    isSubagent: events.some(({ kind }) => kind === 'subagent'),
    name: lastText(events, 'name') ?? lastText(events, 'title'),
    goal: lastText(events, 'goal'),
    messages: messagesOf(events),
    reply: lastText(since(events, 'gap'), 'reply'),
    summary: summary
      ? {
          text: summary.text,
          isRecap: summary.kind === 'recap',
          isCurrent: since(events, 'request').includes(summary),
        }
      : null,
    lastCheck: lastCheckOf(events),
    pullRequest: lastText(events, 'pull-request'),
    hasGap: events.some(({ kind }) => kind === 'gap'),
  };
}
