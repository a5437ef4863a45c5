// Our command line as a shell must be told it.
import { ownCommand } from '../../../common/own-command';
import { dataFolder } from '../../../common/paths';
import { findProgram } from '../../../common/programs';
import { powerShellString, shellWord, type Shell } from '../../../common/shell';
import type { AgentId } from '../../model/agent';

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

/** On Windows, Claude Code runs commands in Git Bash. */
const shellOf = (agent: AgentId): Shell =>
  process.platform === 'win32' && agent !== 'claude' ? 'powershell' : 'posix';

/** If this install or its Node has gone, the one on the PATH stands in. With neither, the agent is none the worse. */
export function hookCommand(agent: AgentId): string {
  const shell = shellOf(agent);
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
