// Codex's records. The format is private and changes, so what we do not know is passed over.
import type { Ending } from '../../../../shared/handoff';
import { textIn, timeIn } from '../../base/json';
import {
  edited,
  failed,
  fieldsOf,
  said,
  textOfContent,
  turn,
  type Fields,
  type SessionEvent,
} from '../common/transcript';

/** An editor puts its open files before this line. */
const REQUEST_MARK = '## My request for Codex:';

function earlierOf({ history_base, forked_from_id }: Fields): SessionEvent[] {
  const { thread_id, end_byte_offset } = fieldsOf(history_base);
  const id = textIn(thread_id ?? forked_from_id);
  return id ? [{ kind: 'earlier', id, bytes: Number(end_byte_offset) || null }] : [];
}

/** Its commit is not taken: that is the one at the start, and the session may have made others. */
function startEvents(meta: Fields, at: number): SessionEvent[] {
  const { id, cwd, git, source } = meta;
  const branch = textIn(fieldsOf(git).branch);
  return [
    { kind: 'session', id: textIn(id), folder: textIn(cwd), branch, branchSeenAt: at },
    ...('subagent' in fieldsOf(source) ? [{ kind: 'subagent' } as const] : []),
    ...earlierOf(meta),
  ];
}

const request = (content: unknown): SessionEvent[] =>
  said('request', textOfContent(content).split(REQUEST_MARK).at(-1));

const edits = (changes: unknown): SessionEvent[] => Object.keys(fieldsOf(changes)).flatMap(edited);

function commandEvents({ id, call_id, command, exit_code, aggregated_output }: Fields): SessionEvent[] {
  const words = [command].flat().map(String);
  // A shell and its flags come before the command itself.
  const text = /^-(l?c|Command)$/.test(words.at(-2) ?? '') ? (words.at(-1) ?? '') : words.join(' ');
  const [own, code] = [String(id ?? call_id), typeof exit_code === 'number' ? exit_code : null];
  return [
    { kind: 'command', id: own, text },
    { kind: 'result', id: own, code, output: textIn(aggregated_output) ?? '' },
  ];
}

function itemEvents(item: Fields): SessionEvent[] {
  switch (item.type) {
    case 'UserMessage':
      return request(item.content);
    case 'AgentMessage':
      return said('reply', textOfContent(item.content));
    case 'FileChange':
      return item.status === 'completed' ? edits(item.changes) : [];
    case 'CommandExecution':
      return commandEvents(item);
    default:
      return [];
  }
}

function endingOf(info: unknown, message: string): Ending | null {
  if (info === 'context_window_exceeded') return 'context-limit';
  if (info === 'usage_limit_exceeded')
    return /^Quota exceeded|out of credits/i.test(message) ? 'credit' : 'usage-limit';
  if (typeof info === 'string') return /(spend_limit|budget)_exceeded$/.test(info) ? 'spend-limit' : null;
  const isTooLarge = Object.values(fieldsOf(info)).some((each) => fieldsOf(each).http_status_code === 413);
  return isTooLarge ? 'too-large' : null;
}

function withinTurn(payload: Fields): SessionEvent[] {
  switch (payload.type) {
    case 'item_completed':
      return itemEvents(fieldsOf(payload.item));
    case 'user_message':
      return request(payload.message);
    case 'agent_message':
      return said('reply', payload.message);
    case 'patch_apply_end':
      return payload.success ? edits(payload.changes) : [];
    case 'exec_command_end':
      return commandEvents(payload);
    default:
      return [];
  }
}

function turnEvents(payload: Fields, at: number): SessionEvent[] {
  switch (payload.type) {
    case 'task_started':
      return [turn('open', at)];
    case 'task_complete': {
      const { codex_error_info: info, message } = fieldsOf(payload.error);
      const text = textIn(message) ?? '';
      return [...said('reply', payload.last_agent_message), failed(endingOf(info, text), text, at)];
    }
    case 'turn_aborted':
      return [turn('closed', at)];
    case 'thread_rolled_back':
      return [{ kind: 'rollback', requests: Number(payload.num_turns) || 0 }, turn('closed', at)];
    case 'thread_goal_updated':
      return said('goal', fieldsOf(payload.goal).objective);
    case 'thread_name_updated':
      return said('name', payload.thread_name);
    default: {
      const events = withinTurn(payload);
      // A command in the background may end after its turn.
      return events.some(({ kind }) => kind !== 'command' && kind !== 'result')
        ? [...events, turn('open', at)]
        : events;
    }
  }
}

export function eventsOf({ type, payload, timestamp }: Fields): SessionEvent[] {
  const fields = fieldsOf(payload);
  if (type === 'session_meta') return startEvents(fields, timeIn(timestamp));
  if (type === 'turn_context') return [{ kind: 'session', folder: textIn(fields.cwd) }];
  if (type === 'compacted') return said('summary', fields.message);
  return type === 'event_msg' ? turnEvents(fields, timeIn(timestamp)) : [];
}
