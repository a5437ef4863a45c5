import { homedir } from 'node:os';
import { join } from 'node:path';
import { orNull, readRegular, readSmallText } from '../../base/files';
import { textIn } from '../../base/json';
import type { Adapter, Home } from '../common/adapter';
import { currentHome } from '../common/home';
import { usualEvent, usualProtocol } from '../common/hook';
import { memberOf } from '../common/json-edit';
import { jsonHooks } from '../common/json-hooks';
import { eventsOf, typedIn } from './transcript';

const home: Home = { variable: 'GEMINI_CLI_HOME', usual: homedir };

export const gemini: Adapter = {
  id: 'gemini',
  label: 'Gemini CLI',
  config: jsonHooks({
    agent: 'gemini',
    path: () => join(currentHome(home), '.gemini', 'settings.json'),
    timeouts: { SessionStart: 10_000, BeforeAgent: 10_000, AfterAgent: 10_000, SessionEnd: 10_000 },
    allowsComments: true,
    note: (root) =>
      memberOf(memberOf(root, 'hooksConfig'), 'enabled')?.value === false
        ? 'No hook runs while "hooksConfig.enabled" is false there.'
        : null,
  }),
  hook: {
    ...usualProtocol,
    read: (input) =>
      usualEvent({ ...input, prompt: typedIn(textIn(input.prompt) ?? '') }, { BeforeAgent: 'turn-start' }),
  },
  launchArguments: (prompt, outside) => [
    '-i',
    prompt,
    ...(outside ? ['--include-directories', outside] : []),
  ],
  resumeArguments: (sessionId) => ['--resume', sessionId],
  transcripts: {
    home,
    folder: join('.gemini', 'tmp'),
    glob: '*/chats/session-*.jsonl',
    eventsOf,
    idOf: (path) =>
      /"sessionId":"([^"]+)"/.exec(
        orNull(() => readRegular(path, Infinity, { end: 1000 }).toString()) ?? '',
      )?.[1],
    eventsBeside: (path) => [
      { kind: 'session', folder: readSmallText(join(path, '..', '..', '.project_root'))?.trim() },
    ],
    editMarks: ['"file_path"'],
  },
  presence: { servers: ['mcp'] },
  syntax: { command: (group, name) => `/${group}:${name}` },
};
