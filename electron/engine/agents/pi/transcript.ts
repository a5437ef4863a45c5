// Pi's session entries, by its documented format.
import { textIn, timeIn } from '../../base/json';
import {
  edited,
  endingIn,
  failed,
  fieldsOf,
  ran,
  recordsIn,
  said,
  textOfContent,
  turn,
  type Fields,
  type SessionEvent,
} from '../common/transcript';

function toolEvents({ id, name, arguments: input }: Fields): SessionEvent[] {
  const { path, command } = fieldsOf(input);
  if (name === 'edit' || name === 'write') return edited(path);
  return name === 'bash' || name === 'powershell' ? ran(id, command) : [];
}

function messageEvents(message: Fields, at: number): SessionEvent[] {
  const { role, content, stopReason, toolCallId, isError } = message;
  const text = textOfContent(content);
  if (role === 'user') return [...said('request', text), turn('open', at)];
  if (role === 'toolResult') {
    const code = isError ? Number(/exited with code (\d+)$/.exec(text.slice(-100))?.[1]) || null : 0;
    return [{ kind: 'result', id: String(toolCallId), code, output: text }, turn('open', at)];
  }
  if (role !== 'assistant') return [];
  const error = textIn(message.errorMessage) ?? '';
  if (stopReason === 'error') return [failed(endingIn(error), error, at)];
  const state = stopReason === 'toolUse' ? 'open' : stopReason === 'aborted' ? 'aborted' : 'closed';
  return [...said('reply', text), ...recordsIn(content).flatMap(toolEvents), turn(state, at)];
}

export function eventsOf({
  type,
  id,
  parentId,
  timestamp,
  cwd,
  message,
  summary,
  name,
}: Fields): SessionEvent[] {
  if (type === 'session') return [{ kind: 'session', id: textIn(id), folder: textIn(cwd) }];
  return [
    { kind: 'record', id: String(id), parent: parentId === null ? null : textIn(parentId) },
    ...(type === 'message' ? messageEvents(fieldsOf(message), timeIn(timestamp)) : []),
    ...(type === 'compaction' ? said('summary', summary) : []),
    ...(type === 'session_info' ? said('name', name) : []),
  ];
}
