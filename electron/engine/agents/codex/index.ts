import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Adapter } from '../common/adapter';
import { usualProtocol } from '../common/hook';
import { jsonHooks } from '../common/json-hooks';
import { eventsOf } from './transcript';

const folder = (): string => resolve(process.env.CODEX_HOME || join(homedir(), '.codex'));

export const codex: Adapter = {
  id: 'codex',
  label: 'Codex',
  config: jsonHooks({
    agent: 'codex',
    path: () => join(folder(), 'hooks.json'),
    windowsShell: 'powershell',
    timeouts: { SessionStart: 10, UserPromptSubmit: 10, Stop: 10, SessionEnd: 3 },
    note: () =>
      'Codex skips the hooks until you approve them: type /hooks in it, and again after any change.',
  }),
  hook: usualProtocol(),
  // It reads outside the repo as it is, and its --add-dir would grant write access.
  launchArguments: (prompt) => [prompt],
  sessions: {
    folder: () => join(folder(), 'sessions'),
    glob: '*/*/*/rollout-*.jsonl',
    fileName: /^rollout-.*\.jsonl$/,
    eventsOf,
    resumeArguments: (sessionId) => ['resume', sessionId],
  },
  presence: {
    servers: ['app-server', 'exec-server', 'mcp', 'mcp-server', 'daemon'],
    headless: 'exec',
    // Its locks outlast a closed terminal, so they say only when to look.
    signalFolder: () => join(folder(), 'thread-writer-locks'),
  },
  syntax: { command: (group, name) => `$${group}-${name}`, skill: (name) => `$${name}` },
};
