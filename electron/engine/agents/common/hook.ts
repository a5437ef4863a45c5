// Our hook: how a shell is told to run it, and what it is told and answers.
import type { Moment } from '../../../../shared/history';
import { ownCommand } from '../../../common/own-command';
import { dataFolder } from '../../../common/paths';
import { findProgram } from '../../../common/programs';
import { powerShellString, shellWord, type Shell } from '../../../common/shell';
import { textIn } from '../../base/json';
import type { HookEvent, HookProtocol } from './adapter';
import { edited, endingIn, failed, fieldsOf, said, turn, type Fields, type SessionEvent } from './transcript';

/** An agent does not have the variables that we were started with. */
export const ownVariables = (): Record<string, string> =>
  process.env.HANDOFF_DESK_HOME ? { HANDOFF_DESK_HOME: dataFolder() } : {};

export const ownCommandLine = (shell: Shell): string =>
  ownCommand()
    .map((word) => shellWord(word, shell))
    .join(' ');

const settings = (shell: Shell): string =>
  Object.entries(ownVariables())
    .map(([name, value]) =>
      shell === 'posix'
        ? `export ${name}=${shellWord(value, shell)}; `
        : `$env:${name} = ${powerShellString(value)}; `,
    )
    .join('');

/** If this install or its Node has gone, the one on the PATH stands in. With neither, the agent is none the worse. */
export function hookCommand(agent: string, shell: Shell): string {
  const [own, other] = [`${ownCommandLine(shell)} hook ${agent}`, `handoff-desk hook ${agent}`];
  return shell === 'posix'
    ? `${settings(shell)}${own} || ${other} || true`
    : `${settings(shell)}try { & ${own} } catch { ${other} }; exit 0`;
}

/** Whichever install wrote it. A command of the user's own that calls us does not end like this. */
export const isHookCommand = (command: unknown): boolean =>
  typeof command === 'string' &&
  /(\|\| handoff-desk hook \w+ \|\| true|catch \{ handoff-desk hook \w+ \}; exit 0)$/.test(command);

/** What to type for `handoff-desk`, where that name alone would not do. */
export function spelledOut(): string | null {
  const variables = Object.entries(ownVariables()).map(
    ([name, value]) => `${name}=${shellWord(value, 'posix')} `,
  );
  const isOnPath = findProgram('handoff-desk') !== null;
  return isOnPath && variables.length === 0
    ? null
    : variables.join('') + (isOnPath ? 'handoff-desk' : ownCommandLine('posix'));
}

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
