import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { entriesOf, orNull, readSmallText, statOf } from '../../base/files';
import { parseJsonObject, textIn } from '../../base/json';
import type { Adapter, NotedProcess } from '../common/adapter';
import { usualProtocol } from '../common/hook';
import { memberOf } from '../common/json-edit';
import { jsonHooks } from '../common/json-hooks';
import { eventsOf, isRewound } from './transcript';

const folder = (): string => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude'));
const processFolder = (): string => join(folder(), 'sessions');

const TEMP_NAME = process.getuid ? `claude-${process.getuid()}` : 'claude';

function processIn(path: string): NotedProcess | null {
  const { pid, cwd, procStart } = parseJsonObject(readSmallText(path) ?? '');
  const folder = textIn(cwd);
  return folder
    ? { pid: Number(pid), folder, at: statOf(path)?.mtimeMs ?? 0, start: textIn(procStart) }
    : null;
}

export const claude: Adapter = {
  id: 'claude',
  label: 'Claude Code',
  config: jsonHooks({
    agent: 'claude',
    path: () => join(folder(), 'settings.json'),
    // It runs commands in Git Bash.
    windowsShell: 'posix',
    timeouts: { SessionStart: 10, UserPromptSubmit: 10, Stop: 10, StopFailure: 10, SessionEnd: 5 },
    note: (root) =>
      memberOf(root, 'disableAllHooks')?.value === true
        ? 'No hook runs while "disableAllHooks" is set there.'
        : null,
  }),
  hook: usualProtocol(),
  // The prompt first, or --add-dir takes it for another folder.
  launchArguments: (prompt, outside) => [prompt, ...(outside ? ['--add-dir', outside] : [])],
  sessions: {
    folder: () => join(folder(), 'projects'),
    glob: '*/*.jsonl',
    fileName: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl$/,
    eventsOf,
    isRewound,
    scratchpad: {
      glob: `${TEMP_NAME}/*/*/scratchpad`,
      of: (temp, transcript, sessionId) =>
        join(temp, TEMP_NAME, basename(dirname(transcript)), sessionId, 'scratchpad'),
    },
    resumeArguments: (sessionId) => ['--resume', sessionId],
  },
  presence: {
    servers: ['mcp', 'daemon'],
    signalFolder: processFolder,
    notedProcesses: () =>
      entriesOf(processFolder())
        .filter(({ name }) => /^\d+\.json$/.test(name))
        .flatMap(({ name }) => orNull(() => processIn(join(processFolder(), name))) ?? []),
  },
  syntax: {
    command: (group, name) => `/${group}-${name}`,
    skill: (name) => `/${name}`,
    pluginCommand: (plugin, name) => `/${plugin}:${name}`,
  },
};
