// Claude Code's records. The format is private and changes, so what we do not know is passed over.
import { DETACHED, type Ending } from '../../../../shared/handoff';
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

/** Saved as the user's, but no request: a command such as /exit, a shell escape, or a note by the program or a teammate. */
const NO_REQUEST =
  /^(<(command-name|local-command-\w+|bash-\w+|task-notification|teammate-message)[> ]|\[Request interrupted)/;
const LEAVES_TURN = /^(<local-command-stdout>|\[Request interrupted)/;
const ADDED_TAG = /<(\/?)(system-reminder|ide_\w{1,40})>/g;
const EDITING_TOOLS = ['Edit', 'MultiEdit', 'Write', 'NotebookEdit'];
const LEAD = 'team-lead';

function requestIn(text: string): string {
  const tagged = (tag: string): string => text.split(`<${tag}>`, 2)[1]?.split(`</${tag}>`, 1)[0] ?? '';
  if (text.startsWith('<command-message>'))
    return `${tagged('command-name')} ${tagged('command-args')}`.trim();
  const typed = withoutTagged(text, ADDED_TAG);
  return NO_REQUEST.test(typed) ? '' : typed;
}

function toolEvents({ type, id, name, input, tool_use_id: used, content, is_error }: Fields): SessionEvent[] {
  const { file_path, notebook_path, command, run_in_background } = fieldsOf(input);
  if (type === 'tool_result') {
    const output = textOfContent(content);
    const code = is_error ? Number(/^Exit code (\d+)/.exec(output)?.[1]) || null : 0;
    return [{ kind: 'result', id: String(used), code, output }];
  }
  if (EDITING_TOOLS.includes(String(name))) return edited(file_path ?? notebook_path);
  return (name === 'Bash' || name === 'PowerShell') && !run_in_background ? ran(id, command) : [];
}

function endingOf({ error, apiError }: Fields, message: string): Ending | null | undefined {
  const named = endingIn(message);
  if (apiError === 'request_too_large') return 'too-large';
  if (error === 'billing_error') return named === 'spend-limit' ? named : 'credit';
  if (error === 'rate_limit' || apiError === 'usage_limit_reached')
    return named === undefined ? 'usage-limit' : named;
  return error === 'invalid_request' || error === 'max_output_tokens' ? named : null;
}

function userEvents(record: Fields, { content }: Fields, at: number): SessionEvent[] {
  const text = textOfContent(content);
  if (record.isCompactSummary) return said('summary', text);
  if (LEAVES_TURN.test(text)) return [turn('left', at)];
  const events = [...recordsIn(content).flatMap(toolEvents), ...said('request', requestIn(text))];
  return events.length > 0 ? [...events, turn('open', at)] : [];
}

function assistantEvents(
  record: Fields,
  { content, model, stop_reason }: Fields,
  at: number,
): SessionEvent[] {
  const text = textOfContent(content);
  if (record.isApiErrorMessage) {
    const reset = fieldsOf(record.quotaLimits).resetsAt ?? /\|(\d{10})$/.exec(text)?.[1];
    return [failed(endingOf(record, text), text, at, timeIn(reset))];
  }
  // Such as the filler that merely opening a session can add.
  if (model === '<synthetic>') return [];
  const blocks = recordsIn(content);
  const goesOn = stop_reason === 'tool_use' || blocks.some(({ type }) => type === 'tool_use');
  const state = goesOn ? 'open' : stop_reason ? 'closed' : text ? 'replied' : 'open';
  return [...said('reply', text), ...blocks.flatMap(toolEvents), turn(state, at)];
}

function typedMidTurn({ type, commandMode, prompt, isMeta }: Fields, at: number): SessionEvent[] {
  const text =
    type === 'queued_command' && commandMode === 'prompt' && !isMeta && requestIn(textOfContent(prompt));
  return text ? [{ kind: 'request', text, isMidTurn: true }, turn('open', at)] : [];
}

function ownEvents(record: Fields, at: number): SessionEvent[] {
  switch (record.type) {
    case 'user':
      return userEvents(record, fieldsOf(record.message), at);
    case 'assistant':
      return assistantEvents(record, fieldsOf(record.message), at);
    case 'attachment':
      return typedMidTurn(fieldsOf(record.attachment), at);
    case 'system':
      if (record.subtype === 'turn_duration') return [turn('left', at)];
      return record.subtype === 'away_summary' ? said('recap', record.content) : [];
    case 'queue-operation': {
      if (record.operation !== 'enqueue') return [{ kind: 'unqueued' }];
      return said('queued', requestIn(textOfContent(record.content)).replace(/^[/!][^]*/, ''));
    }
    case 'cost-state':
      return [turn('saved', at)];
    case 'last-prompt':
      return said('reminder', record.lastPrompt);
    case 'custom-title':
      return said('name', record.customTitle);
    case 'ai-title':
      return said('title', record.aiTitle);
    case 'pr-link':
      return said('pull-request', record.prUrl);
    default:
      return [];
  }
}

export function eventsOf(record: Fields): SessionEvent[] {
  const { uuid, parentUuid, logicalParentUuid, gitBranch, teamName, agentName = LEAD } = record;
  if (record.isSidechain) return [];
  const own = record.isMeta ? [] : ownEvents(record, timeIn(record.timestamp));
  const events: SessionEvent[] = [];
  // A compaction begins a new tree, and names the old one's end.
  const orphan = record.subtype === 'compact_boundary' ? undefined : null;
  const parent = parentUuid === null ? (textIn(logicalParentUuid) ?? orphan) : textIn(parentUuid);
  if (typeof uuid === 'string') events.push({ kind: 'record', id: uuid, parent });
  if (record.message && own.some((event) => event.kind === 'turn' && event.state !== 'left')) {
    const branch = gitBranch === 'HEAD' ? DETACHED : textIn(gitBranch);
    events.push({ kind: 'session', id: textIn(record.sessionId), folder: textIn(record.cwd), branch });
    if (teamName && agentName !== LEAD) events.push({ kind: 'subagent' });
  }
  return [...events, ...own];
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
