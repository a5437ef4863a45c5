// opencode has plugins in place of hooks. Version 1 calls `server`, and version 2 `setup`.
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Adapter } from '../common/adapter';
import { usualProtocol } from '../common/hook';
import { plugin } from '../common/own-file';

const PLUGIN = `
function sessionsIn(cwd, is_server, isSubagent) {
  const notices = new Map();
  const subagents = new Set();
  const inTurn = new Set();
  // Other folders' sessions, and those of subagents, are passed over.
  const tellOf = (session_id, name, fields) =>
    notices.has(session_id) && !subagents.has(session_id) && tell(name, { cwd, is_server, session_id, ...fields });
  const begin = async (id) => {
    if (await isSubagent(id).catch(() => false)) subagents.add(id);
    return tellOf(id, 'SessionStart');
  };
  const notice = (id) => notices.get(id) ?? notices.set(id, begin(id)).get(id);
  return {
    tellOf,
    notice,
    async ask(id, message_id, prompt) {
      await notice(id);
      inTurn.add(id);
      await tellOf(id, 'UserPromptSubmit', { message_id, prompt });
    },
    async stop(id, error) {
      if (inTurn.delete(id)) await tellOf(id, 'Stop', { error: error && (error.name ?? error.type) + ': ' + (error.data ?? error).message });
    },
    use(id, tool, input) {
      const file_path = /edit|write|patch/.test(tool) && (input?.filePath ?? input?.path);
      if (!file_path) return;
      inTurn.add(id);
      tellOf(id, 'PostToolUse', { tool_input: { file_path } });
    },
    end: () => Promise.all([...notices.keys()].map((id) => tellOf(id, 'SessionEnd'))),
  };
}

export default {
  id: 'handoff-desk',

  async server({ directory, client }) {
    const isSubagent = async (id) => (await client.session.get({ path: { id } })).data.parentID;
    const { tellOf, notice, ask, stop, use, end } = sessionsIn(directory, false, isSubagent);
    const asked = new Set();
    const errors = new Map();
    return {
      async event({ event: { type, properties } }) {
        const { sessionID, messageID, error } = properties;
        if (type === 'session.error') errors.set(sessionID, error);
        else if (type === 'session.idle') await stop(sessionID, errors.get(sessionID));
        else if (type === 'message.removed' && asked.delete(messageID))
          await tellOf(sessionID, 'Rewind', { rewind_to: messageID });
      },
      async 'chat.message'({ sessionID }, { message, parts }) {
        asked.add(message.id);
        errors.delete(sessionID);
        await ask(sessionID, message.id, parts.flatMap(({ text, synthetic }) => (synthetic ? [] : (text ?? []))).join('\\n'));
      },
      'tool.execute.after': async ({ sessionID, tool, args }) => use(sessionID, tool, args),
      async 'experimental.chat.system.transform'({ sessionID }, { system }) {
        const text = sessionID && (await notice(sessionID));
        if (text) system.push(text);
      },
      dispose: end,
    };
  },

  async setup({ location, session, tool, event }) {
    // Version 1 calls this too, with less.
    if (!location) return undefined;
    const isSubagent = async (sessionID) => (await session.get({ sessionID })).parentID;
    const { tellOf, notice, ask, stop, use, end } = sessionsIn(location.directory, true, isSubagent);
    await session.hook('prompt', ({ sessionID, messageID, prompt }) => ask(sessionID, messageID, prompt.text));
    // It waits for these two. Its events may not arrive before it ends.
    await session.hook('experimental.idle', ({ sessionID }) => stop(sessionID));
    await session.hook('retry', ({ sessionID, error, decision }) => (decision.retry ? undefined : stop(sessionID, error)));
    await session.hook('context', async ({ sessionID, system }) => {
      const text = await notice(sessionID);
      if (text) system.push({ type: 'text', text });
    });
    await tool.hook('execute.after', ({ sessionID, tool, input }) => use(sessionID, tool, input));
    const follow = async () => {
      for await (const { type, data } of event.subscribe()) {
        if (type === 'session.revert.committed') tellOf(data.sessionID, 'Rewind', { rewind_to: data.to });
        else if (/^session\\.execution\\.(succeeded|failed|interrupted)$/.test(type) && data.reason !== 'shutdown')
          stop(data.sessionID, data.error);
      }
    };
    follow().catch(() => {});
    return async () => void (await end());
  },
};
`;

const folder = (): string => resolve(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');

export const opencode: Adapter = {
  id: 'opencode',
  label: 'opencode',
  config: plugin('opencode', () => join(folder(), 'plugins', 'handoff-desk.js'), PLUGIN),
  hook: usualProtocol,
  launchArguments: (prompt) => ['--prompt', prompt],
  resumeArguments: (sessionId) => ['--session', sessionId],
  presence: { servers: ['serve', 'service', 'web', 'mcp', 'acp'], missesEnds: true },
  syntax: { command: (group, name) => `/${group}-${name}` },
};
