import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import type { Adapter, Home } from '../common/adapter';
import { currentHome } from '../common/home';
import { usualProtocol } from '../common/hook';
import { plugin } from '../common/own-file';
import { eventsOf } from './transcript';

const home: Home = { variable: 'PI_CODING_AGENT_DIR', usual: () => join(homedir(), '.pi', 'agent') };

const EXTENSION = `
export default function (pi) {
  const about = ({ cwd, sessionManager }) => ({
    cwd,
    session_id: sessionManager.getSessionId(),
    transcript_path: sessionManager.getSessionFile(),
  });
  let notice;
  pi.on('session_start', ({ reason }, ctx) => {
    if (reason !== 'reload') notice = tell('SessionStart', about(ctx));
  });
  pi.on('before_agent_start', async ({ prompt }, ctx) => {
    await tell('UserPromptSubmit', { ...about(ctx), prompt });
    const content = await notice;
    notice = null;
    return content ? { message: { customType: 'handoff-desk', content, display: false } } : undefined;
  });
  pi.on('agent_settled', async ({ aborted }, ctx) => {
    await tell('Stop', { ...about(ctx), is_aborted: aborted });
  });
  pi.on('session_shutdown', async ({ reason }, ctx) => {
    if (reason !== 'reload') await tell('SessionEnd', { ...about(ctx), reason: reason === 'quit' ? 'other' : 'clear' });
  });
}
`;

export const pi: Adapter = {
  id: 'pi',
  label: 'Pi',
  config: plugin('pi', () => join(currentHome(home), 'extensions', 'handoff-desk.js'), EXTENSION),
  hook: usualProtocol,
  launchArguments: (prompt) => [prompt],
  resumeArguments: (sessionId) => ['--session', sessionId],
  transcripts: {
    home,
    folder: 'sessions',
    glob: '*/*.jsonl',
    eventsOf,
    idOf: (path) => /_(.+)\.jsonl$/.exec(basename(path))?.[1],
    editMarks: ['"toolCall"'],
  },
  presence: { servers: ['install', 'update', 'config'] },
  syntax: { command: (group, name) => `/${group}-${name}`, skill: (name) => `/skill:${name}` },
};
