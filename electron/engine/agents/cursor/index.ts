// Cursor's editor and its command line. Both also run the hooks of Claude Code, with their own fields.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Moment } from '../../../../shared/history';
import { textIn } from '../../base/json';
import type { Adapter, HookEvent } from '../common/adapter';
import { usualEvent } from '../common/hook';
import { jsonHooks } from '../common/json-hooks';
import type { Fields } from '../common/transcript';

const MOMENTS: Record<string, Moment | null> = {
  sessionStart: 'session-start',
  beforeSubmitPrompt: 'turn-start',
  afterFileEdit: null,
  stop: 'turn-end',
  sessionEnd: 'session-end',
};

function read(input: Fields): HookEvent | null {
  const { hook_event_name, conversation_id, generation_id, workspace_roots, file_path, reason } = input;
  const usual = {
    ...input,
    session_id: conversation_id ?? input.session_id,
    tool_input: { file_path },
    reason: reason === 'window_close' || reason === 'error' ? 'other' : 'prompt_input_exit',
  };
  const event = usualEvent(usual, MOMENTS);
  // On Windows a root is the path of a URL, as in /c:/code.
  const roots = [workspace_roots].flat().flatMap((root) => textIn(root)?.replace(/^\/(?=[a-z]:)/i, '') ?? []);
  return (
    event && {
      ...event,
      folders: roots.length > 0 ? roots : event.folders,
      isServer: true,
      key: JSON.stringify([event.moment ?? hook_event_name, generation_id]),
    }
  );
}

export const cursor: Adapter = {
  id: 'cursor',
  label: 'Cursor',
  program: 'cursor-agent',
  config: jsonHooks({
    agent: 'cursor',
    path: () => join(homedir(), '.cursor', 'hooks.json'),
    timeouts: Object.fromEntries(Object.keys(MOMENTS).map((event) => [event, 10])),
    isFlat: true,
  }),
  hook: {
    read,
    reply: (notice) => ({ additional_context: notice }),
    claims: (input) => 'cursor_version' in input,
  },
  launchArguments: (prompt) => [prompt],
  resumeArguments: (sessionId) => ['--resume', sessionId],
  presence: { servers: ['mcp', 'acp', 'worker'], missesEnds: true },
  syntax: { command: (group, name) => `/${group}-${name}`, skill: (name) => `/${name}` },
};
