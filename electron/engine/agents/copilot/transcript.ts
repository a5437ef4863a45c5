// Copilot CLI's events, by the schema that it ships.
import type { Ending } from '../../../../shared/handoff';
import { textIn, timeIn } from '../../base/json';
import {
  edited,
  endingIn,
  failed,
  fieldsOf,
  ran,
  recordsIn,
  said,
  turn,
  type Fields,
  type SessionEvent,
} from '../common/transcript';

const ENDINGS = new Map<unknown, Ending>([
  ['quota', 'usage-limit'],
  ['rate_limit', 'usage-limit'],
  ['context_limit', 'context-limit'],
]);

const place = ({ cwd, branch }: Fields, at: number): SessionEvent[] => [
  { kind: 'session', folder: textIn(cwd), branch: textIn(branch), branchSeenAt: at },
];

function ownEvents(type: unknown, data: Fields, at: number): SessionEvent[] {
  const id = String(data.toolCallId);
  switch (type) {
    case 'session.start':
    case 'session.resume':
      return place(fieldsOf(data.context), at);
    case 'session.context_changed':
      return place(data, at);
    case 'user.message': {
      // Skills and other agents speak as the user too.
      const text = (data.source ?? 'user') === 'user' && textIn(data.content);
      return text
        ? [{ kind: 'request', text, isMidTurn: data.delivery === 'steering' }, turn('open', at)]
        : [];
    }
    case 'assistant.message':
      return [
        ...said('reply', data.content),
        turn(recordsIn(data.toolRequests).length > 0 ? 'open' : 'closed', at),
      ];
    case 'tool.execution_start': {
      const isShell = data.toolName === 'bash' || data.toolName === 'powershell';
      return isShell ? ran(id, fieldsOf(data.arguments).command) : [];
    }
    case 'tool.execution_complete': {
      const { exitCode } = fieldsOf(data.shellExecution);
      const output = textIn(fieldsOf(data.result).content) ?? '';
      return [
        ...recordsIn(data.fileEdits).flatMap(({ path }) => edited(path)),
        { kind: 'result', id, code: typeof exitCode === 'number' ? exitCode : null, output },
      ];
    }
    case 'session.error': {
      const message = textIn(data.message) ?? '';
      const named = endingIn(message);
      return [failed(named === undefined ? ENDINGS.get(data.errorType) : named, message, at)];
    }
    case 'abort':
      return [turn('aborted', at)];
    case 'session.task_complete':
      return [turn('closed', at)];
    case 'session.shutdown':
      return [turn('saved', at)];
    case 'session.snapshot_rewind':
      return [{ kind: 'rewind', to: String(data.upToEventId) }, turn('closed', at)];
    case 'session.compaction_complete':
      return said('summary', data.summaryContent);
    case 'session.title_changed':
      return said('title', data.title);
    default:
      return [];
  }
}

export function eventsOf({ id, type, data, timestamp, agentId }: Fields): SessionEvent[] {
  const events = ownEvents(type, fieldsOf(data), timeIn(timestamp));
  // Of a subagent, only the edits are the session's.
  if (agentId) return events.filter(({ kind }) => kind === 'edit');
  return [{ kind: 'record', id: String(id) }, ...events];
}
