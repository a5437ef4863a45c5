// Our hook: how a shell is told to run it, and what it is told and answers.
import * as z from 'zod/mini';
import type { Moment } from '../../../../shared/history';
import { ownCommand } from '../../../common/own-command';
import { dataFolder } from '../../../common/paths';
import { findProgram } from '../../../common/programs';
import { powerShellString, shellWord, type Shell } from '../../../common/shell';
import { orNull } from '../../base/files';
import type { HookProtocol } from './adapter';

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
export function hookCommand(agent: string, windowsShell: Shell): string {
  const shell = process.platform === 'win32' ? windowsShell : 'posix';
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
const eventSchema = z.object({
  hook_event_name: z.string(),
  cwd: z.nullish(z.string()),
  session_id: z.nullish(z.string()),
  transcript_path: z.nullish(z.string()),
});

const USUAL_MOMENTS: Record<string, Moment> = {
  [START]: 'session-start',
  UserPromptSubmit: 'turn-start',
  SessionEnd: 'session-end',
};

/** Claude Code's, which other agents have taken over, some with their own names for events. Any other event ends a turn. */
export const usualProtocol = (ownMoments: Record<string, Moment> = {}): HookProtocol => ({
  read(input) {
    const event = orNull(() => eventSchema.parse(JSON.parse(input)));
    const moments = new Map(Object.entries({ ...USUAL_MOMENTS, ...ownMoments }));
    return (
      event && {
        folder: event.cwd ?? null,
        sessionId: event.session_id ?? null,
        transcript: event.transcript_path || null,
        moment: moments.get(event.hook_event_name) ?? 'turn-end',
      }
    );
  },
  reply: (notice) => ({ hookSpecificOutput: { hookEventName: START, additionalContext: notice } }),
});
