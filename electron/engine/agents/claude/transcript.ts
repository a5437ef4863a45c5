// Claude Code's records. The format is private and changes, so what we do not know is passed over.
import { DETACHED, type Limit } from '../../../../shared/handoff';
import { isRecord, textIn, timeIn } from '../../base/json';
import { isoOrNull, resetIn, textOfContent, type Fields, type SessionEvent } from '../common/transcript';

/** Saved as the user's, but no request: a command such as /exit, a shell escape, or a note by the program. */
const NO_REQUEST = /^(<(command-name|local-command-\w+|bash-\w+|task-notification)>|\[Request interrupted)/;
const ADDED = /<(system-reminder|ide_\w+)>[^]{0,20000}?<\/\1>/g;
const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];

function requestIn(content: unknown): string {
  const text = textOfContent(content);
  const tagged = (tag: string): string => new RegExp(`<${tag}>([^]*?)</${tag}>`).exec(text)?.[1] ?? '';
  if (text.startsWith('<command-message>'))
    return `${tagged('command-name')} ${tagged('command-args')}`.trim();
  const typed = text.replace(ADDED, '').trim();
  return NO_REQUEST.test(typed) ? '' : typed;
}

const editsIn = (content: unknown): SessionEvent[] =>
  (Array.isArray(content) ? content : []).filter(isRecord).flatMap(({ name, input }): SessionEvent[] => {
    const isEdit = EDITING_TOOLS.includes(String(name)) && isRecord(input);
    const path = isEdit && textIn(input.file_path ?? input.notebook_path);
    return path ? [{ kind: 'edit', path }] : [];
  });

function limitOf({ error, apiError }: Fields, message: string): Limit | null {
  if (error === 'rate_limit' || apiError === 'usage_limit_reached') return 'usage';
  return error === 'invalid_request' && /^prompt is too long/i.test(message) ? 'context' : null;
}

function failureOf(record: Fields, message: string): SessionEvent {
  const limit = limitOf(record, message);
  const at = timeIn(record.timestamp);
  if (!limit || !at) return { kind: 'turn' };
  const stated = isRecord(record.quotaLimits)
    ? record.quotaLimits.resetsAt
    : /\|(\d{10})$/.exec(message)?.[1];
  return {
    kind: 'turn',
    stop: { limit, at, message, resetsAt: isoOrNull(timeIn(stated) || resetIn(message, at)) },
  };
}

function messageEvents(record: Fields, { content, model }: Fields): SessionEvent[] {
  if (record.type === 'user') {
    const text = record.isCompactSummary ? '' : requestIn(content);
    return text ? [{ kind: 'request', text }, { kind: 'turn' }] : [];
  }
  const text = textOfContent(content);
  if (record.isApiErrorMessage) return [failureOf(record, text)];
  // Such as the filler that merely opening a session can add.
  if (model === '<synthetic>') return [];
  return [...(text ? [{ kind: 'reply', text } as const] : []), ...editsIn(content), { kind: 'turn' }];
}

export function eventsOf(record: Fields): SessionEvent[] {
  const { type, message, gitBranch } = record;
  const reminder = type === 'last-prompt' && textIn(record.lastPrompt);
  if (reminder) return [{ kind: 'reminder', text: reminder }];
  if ((type !== 'user' && type !== 'assistant') || record.isSidechain || record.isMeta) return [];
  const events = isRecord(message) ? messageEvents(record, message) : [];
  const branch = gitBranch === 'HEAD' ? DETACHED : textIn(gitBranch);
  return events.length > 0
    ? [{ kind: 'session', id: textIn(record.sessionId), folder: textIn(record.cwd), branch }, ...events]
    : [];
}

/** Its records form a tree. The first request after a rewind has the same parent as the one that it takes back. */
export function isRewound(records: Fields[], since: number): boolean {
  const requests = records.filter(
    (record) => record.type === 'user' && eventsOf(record).some(({ kind }) => kind === 'request'),
  );
  const next = requests.findIndex(({ timestamp }) => (timeIn(timestamp) || 0) >= since);
  const parent = requests[next]?.parentUuid;
  return parent !== undefined && requests.slice(0, next).some(({ parentUuid }) => parentUuid === parent);
}
