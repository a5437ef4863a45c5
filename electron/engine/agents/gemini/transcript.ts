// Gemini CLI's records. A message is written again each time that it changes.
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
  withoutTagged,
  type Fields,
  type SessionEvent,
} from '../common/transcript';

/** Without what the program and hooks put before and after it. */
export const typedIn = (text: string): string => withoutTagged(text, /<(\/?)((?:session|hook)_context)>/g);

function toolEvents({ id, name, args, status, result }: Fields): SessionEvent[] {
  const { file_path, command } = fieldsOf(args);
  if (name === 'write_file' || name === 'replace') return status === 'success' ? edited(file_path) : [];
  if (name !== 'run_shell_command') return [];
  const output = textIn(fieldsOf(fieldsOf(recordsIn(result)[0]?.functionResponse).response).output) ?? '';
  const code = status === 'success' ? Number(/^Exit Code: (\d+)$/m.exec(output)?.[1] ?? 0) : null;
  return [...ran(id, command), { kind: 'result', id: String(id), code, output }];
}

function messageEvents({ type, content, toolCalls }: Fields, at: number): SessionEvent[] {
  const text = textOfContent(content);
  switch (type) {
    case 'user': {
      const typed = said('request', typedIn(text));
      return typed.length > 0 ? [...typed, turn('open', at)] : [];
    }
    case 'gemini': {
      const calls = recordsIn(toolCalls);
      return [
        ...said('reply', text),
        ...calls.flatMap(toolEvents),
        turn(calls.length > 0 ? 'open' : 'replied', at),
      ];
    }
    case 'error':
      return text.startsWith('[API Error') ? [failed(endingIn(text), text, at)] : [];
    default:
      return text === 'Request cancelled.' ? [turn('aborted', at)] : [];
  }
}

export function eventsOf(record: Fields): SessionEvent[] {
  const [id, to] = [record.id, record.$rewindTo].map(textIn);
  if (to) return [{ kind: 'rewind', to }];
  if (id) return [{ kind: 'record', id }, ...messageEvents(record, timeIn(record.timestamp))];
  if (record.kind === 'subagent') return [{ kind: 'subagent' }];
  return said('title', fieldsOf(record.$set).summary);
}
