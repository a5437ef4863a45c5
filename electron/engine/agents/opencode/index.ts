// opencode has plugins in place of hooks. Ours passes its events to the same command.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { ownCommand } from '../../../common/own-command';
import type { Adapter, HookConfig } from '../common/adapter';
import { ownVariables, usualProtocol } from '../common/hook';

const FIRST_LINE = '// Written by `handoff-desk connect opencode`. Add `--remove` to take it out.';

const plugin = (): string => `${FIRST_LINE}
import { execFile } from 'node:child_process';

const [PROGRAM, ...ARGS] = ${JSON.stringify([...ownCommand(), 'hook', 'opencode'])};
const VARIABLES = ${JSON.stringify(ownVariables())};

export const HandoffDesk = async ({ directory }) => {
  // Whatever goes wrong, the session goes on without a notice.
  const tell = (name, id) =>
    new Promise((resolve) => {
      const options = { env: { ...process.env, ...VARIABLES }, timeout: 10000, killSignal: 'SIGKILL' };
      const { stdin } = execFile(PROGRAM, ARGS, options, (_, output) => resolve(output));
      stdin.on('error', () => {}).end(JSON.stringify({ hook_event_name: name, cwd: directory, session_id: id }));
    })
      .then((output) => JSON.parse(output).hookSpecificOutput.additionalContext)
      .catch(() => null);
  const notices = new Map();
  const start = (id) => notices.get(id) ?? notices.set(id, tell('SessionStart', id)).get(id);

  return {
    event: async ({ event: { type, properties } }) => {
      // A subagent's session is told nothing.
      if (type === 'session.created' && properties.info.parentID) notices.set(properties.info.id, '');
      else if (type === 'session.created') await start(properties.info.id);
      else if (type === 'session.idle') await tell('Stop', properties.sessionID);
    },
    'chat.message': async ({ sessionID }) => {
      await tell('UserPromptSubmit', sessionID);
    },
    'experimental.chat.system.transform': async ({ sessionID }, output) => {
      const notice = sessionID && (await start(sessionID));
      if (notice) output.system.push(notice);
    },
  };
};
`;

const isOurs = (text: string | null): boolean => text?.includes(FIRST_LINE) ?? false;

const config: HookConfig = {
  path: () =>
    resolve(
      process.env.XDG_CONFIG_HOME || join(homedir(), '.config'),
      'opencode',
      'plugins',
      'handoff-desk.js',
    ),
  added(text) {
    if (text !== null && !isOurs(text)) throw new Error('it is a plugin that we did not write');
    return plugin();
  },
  removed: (text) => (isOurs(text) ? null : text),
  describe: () => ({ what: 'this plugin', text: plugin() }),
};

export const opencode: Adapter = {
  id: 'opencode',
  label: 'opencode',
  config,
  hook: usualProtocol(),
  launchArguments: (prompt) => ['--prompt', prompt],
  presence: { servers: ['serve', 'web', 'mcp'] },
  syntax: { command: (group, name) => `/${group}-${name}` },
};
