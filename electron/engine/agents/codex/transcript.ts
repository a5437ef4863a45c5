// Codex's records. The format is private and changes, so what we do not know is passed over.
import type { Limit } from '../../../../shared/handoff';
import { isRecord, textIn, timeIn } from '../../base/json';
import { isoOrNull, resetIn, textOfContent, type Fields, type SessionEvent } from '../common/transcript';

const LIMITS = new Map<unknown, Limit>([
  ['usage_limit_exceeded', 'usage'],
  ['context_window_exceeded', 'context'],
]);
/** An editor puts its open files before this line. */
const REQUEST_MARK = '## My request for Codex:';

/** Its commit is not taken: that is the one at the start, and the session may have made others. */
function startEvents({ id, cwd, git, source }: Fields, at: number): SessionEvent[] {
  const branch = isRecord(git) ? textIn(git.branch) : undefined;
  const start: SessionEvent = {
    kind: 'session',
    id: textIn(id),
    folder: textIn(cwd),
    branch,
    branchSeenAt: at,
  };
  return isRecord(source) && 'subagent' in source ? [start, { kind: 'subagent' }] : [start];
}

function said(kind: 'request' | 'reply', content: unknown): SessionEvent[] {
  const whole = textOfContent(content);
  const text = kind === 'request' ? whole.split(REQUEST_MARK).at(-1)?.trim() : whole;
  return text ? [{ kind, text }, { kind: 'turn' }] : [];
}

const edits = (changes: unknown): SessionEvent[] =>
  Object.keys(isRecord(changes) ? changes : {}).map((path) => ({ kind: 'edit', path }));

function itemEvents({ type, content, changes, status }: Fields): SessionEvent[] {
  if (type === 'FileChange') return status === 'completed' ? edits(changes) : [];
  return type === 'UserMessage'
    ? said('request', content)
    : type === 'AgentMessage'
      ? said('reply', content)
      : [];
}

function endOf(error: unknown, at: number): SessionEvent {
  const limit = isRecord(error) && LIMITS.get(error.codex_error_info);
  if (!limit || !at) return { kind: 'turn' };
  const message = textIn(error.message) ?? '';
  return { kind: 'turn', stop: { limit, at, message, resetsAt: isoOrNull(resetIn(message, at)) } };
}

function turnEvents(payload: Fields, at: number): SessionEvent[] {
  switch (payload.type) {
    case 'item_completed':
      return isRecord(payload.item) ? itemEvents(payload.item) : [];
    case 'user_message':
      return said('request', payload.message);
    case 'agent_message':
      return said('reply', payload.message);
    case 'patch_apply_end':
      return payload.success ? edits(payload.changes) : [];
    case 'task_complete':
      return [...said('reply', payload.last_agent_message), endOf(payload.error, at)];
    case 'task_started':
    case 'turn_aborted':
      return [{ kind: 'turn' }];
    default:
      return [];
  }
}

export function eventsOf({ type, payload, timestamp }: Fields): SessionEvent[] {
  if (!isRecord(payload)) return [];
  if (type === 'session_meta') return startEvents(payload, timeIn(timestamp));
  if (type === 'turn_context') return [{ kind: 'session', folder: textIn(payload.cwd) }];
  return type === 'event_msg' ? turnEvents(payload, timeIn(timestamp)) : [];
}
