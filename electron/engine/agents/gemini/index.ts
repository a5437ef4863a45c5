import { homedir } from 'node:os';
import { resolve } from 'node:path';
import type { Adapter } from '../common/adapter';
import { usualProtocol } from '../common/hook';
import { memberOf } from '../common/json-edit';
import { jsonHooks } from '../common/json-hooks';

export const gemini: Adapter = {
  id: 'gemini',
  label: 'Gemini CLI',
  config: jsonHooks({
    agent: 'gemini',
    path: () => resolve(process.env.GEMINI_CLI_HOME || homedir(), '.gemini', 'settings.json'),
    windowsShell: 'powershell',
    timeouts: { SessionStart: 10_000, BeforeAgent: 10_000, AfterAgent: 10_000, SessionEnd: 10_000 },
    allowsComments: true,
    note: (root) =>
      memberOf(memberOf(root, 'hooksConfig'), 'enabled')?.value === false
        ? 'No hook runs while "hooksConfig.enabled" is false there.'
        : null,
  }),
  hook: usualProtocol({ BeforeAgent: 'turn-start' }),
  launchArguments: (prompt, outside) => [
    '-i',
    prompt,
    ...(outside ? ['--include-directories', outside] : []),
  ],
  presence: { servers: ['mcp'] },
  syntax: { command: (group, name) => `/${group}:${name}` },
};
