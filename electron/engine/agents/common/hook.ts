// Our hook: how a shell is told to run it, and what it is told and answers.
import type { Moment } from '../../../../shared/history';
import { textIn } from '../../base/json';
import type { HookEvent, HookProtocol } from './adapter';
import { SHIM } from './shim';
import { edited, endingIn, failed, fieldsOf, said, turn, type Fields, type SessionEvent } from './transcript';

/**
 * The same on every machine, and sh, fish and PowerShell all read it. To an agent, another exit code would be an
 * error or even an order to stop, also where we are not installed.
 */
export const hookCommand = (agent: string, ...words: string[]): string =>
  `~/${SHIM} hook ${[agent, ...words].join(' ')}; exit 0`;

/** Earlier releases named an install, and ended in one of the last two ways. A user's own command does neither. */
export const isHookCommand = (command: unknown): boolean =>
  typeof command === 'string' &&
  (command.replace(/ hook [\w =-]+; exit 0$/, '') === `~/${SHIM}` ||
    /(\|\| handoff-desk hook \w+ \|\| true|catch \{ handoff-desk hook \w+ \}; exit 0)$/.test(command));

const START = 'SessionStart';

const USUAL_MOMENTS: Record<string, Moment | null> = {
  [START]: 'session-start',
  UserPromptSubmit: 'turn-start',
  PostToolUse: null,
  Rewind: null,
  SessionEnd: 'session-end',
};

/** Other reasons are given for a closed terminal too. */
const QUITS = ['prompt_input_exit', 'clear', 'logout', 'resume'];

function eventsAt(moment: Moment | null, input: Fields, at: number): SessionEvent[] {
  const [id, to, error] = [input.message_id, input.rewind_to, input.error].map(textIn);
  switch (moment) {
    case 'session-start':
      return [];
    case 'turn-start':
      return [
        ...(id ? [{ kind: 'record', id } as const] : []),
        ...said('request', input.prompt),
        turn('open', at),
      ];
    case 'turn-end':
      return [error ? failed(endingIn(error), error, at) : turn(input.is_aborted ? 'aborted' : 'closed', at)];
    case 'session-end':
      return QUITS.includes(String(input.reason)) ? [turn('left', at)] : [];
    case null:
      return to
        ? [{ kind: 'rewind', to }]
        : [...edited(fieldsOf(input.tool_input).file_path), turn('open', at)];
  }
}

/** Claude Code's, which other agents have taken over, some with their own names for events. Any other event ends a turn. */
export function usualEvent(input: Fields, ownMoments: Record<string, Moment | null> = {}): HookEvent | null {
  const name = textIn(input.hook_event_name);
  if (!name) return null;
  const known = new Map(Object.entries({ ...USUAL_MOMENTS, ...ownMoments })).get(name);
  const moment = known === undefined ? 'turn-end' : known;
  return {
    moment,
    folders: typeof input.cwd === 'string' ? [input.cwd] : [],
    sessionId: textIn(input.session_id) ?? null,
    transcript: textIn(input.transcript_path) ?? null,
    wantsNotice: moment === 'session-start' && input.source !== 'compact',
    // A subagent's turn is not the session's.
    events: input.agent_id ? [] : eventsAt(moment, input, Date.now()),
    pid: typeof input.pid === 'number' ? input.pid : undefined,
    isServer: input.is_server === true,
  };
}

export const usualProtocol: HookProtocol = {
  read: usualEvent,
  reply: (notice) => ({ hookSpecificOutput: { hookEventName: START, additionalContext: notice } }),
};
