import { readlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { entriesOf, orNull, readSmallText, statOf } from '../../base/files';
import { parseJsonObject, textIn } from '../../base/json';
import type { Adapter, Home, SessionProcess } from '../common/adapter';
import { currentHome } from '../common/home';
import { usualProtocol } from '../common/hook';
import { memberOf } from '../common/json-edit';
import { jsonHooks } from '../common/json-hooks';
import { eventsOf, isRewound } from './transcript';

const home: Home = { variable: 'CLAUDE_CONFIG_DIR', usual: () => join(homedir(), '.claude') };

const PROCESS_FOLDER = 'sessions';
const TEMP_NAME = process.getuid ? `claude-${process.getuid()}` : 'claude';

function processIn(path: string): SessionProcess | null {
  const { pid, cwd, procStart, sessionId, pidDomain } = parseJsonObject(readSmallText(path) ?? '');
  const [folder, domain] = [textIn(cwd), textIn(pidDomain)];
  if (!folder) return null;
  return {
    folder,
    pid: Number(pid),
    start: textIn(procStart),
    sessionId: textIn(sessionId),
    at: statOf(path)?.mtimeMs ?? 0,
    isForeign:
      domain?.startsWith('linux:') && !domain.endsWith(`${orNull(() => readlinkSync('/proc/self/ns/pid'))}`),
  };
}

function notedProcesses(own: string): SessionProcess[] {
  const folder = join(own, PROCESS_FOLDER);
  return entriesOf(folder)
    .filter(({ name }) => /^\d+\.json$/.test(name))
    .flatMap(({ name }) => orNull(() => processIn(join(folder, name))) ?? []);
}

export const claude: Adapter = {
  id: 'claude',
  label: 'Claude Code',
  config: jsonHooks({
    agent: 'claude',
    path: () => join(currentHome(home), 'settings.json'),
    timeouts: { SessionStart: 10, UserPromptSubmit: 10, Stop: 10, StopFailure: 10, SessionEnd: 5 },
    note: (root) =>
      memberOf(root, 'disableAllHooks')?.value === true
        ? 'No hook runs while "disableAllHooks" is set there.'
        : null,
  }),
  hook: usualProtocol,
  // The prompt first, or --add-dir takes it for another folder.
  launchArguments: (prompt, outside) => [prompt, ...(outside ? ['--add-dir', outside] : [])],
  resumeArguments: (sessionId) => ['--resume', sessionId],
  wakes: true,
  transcripts: {
    home,
    folder: 'projects',
    glob: '*/*.jsonl',
    fileName: /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}\.jsonl$/,
    eventsOf,
    editMarks: ['"file_path"', '"notebook_path"'],
    isRewound,
    scratchpad: {
      glob: `${TEMP_NAME}/*/*/scratchpad`,
      of: (temp, transcript, sessionId) =>
        join(temp, TEMP_NAME, basename(dirname(transcript)), sessionId, 'scratchpad'),
    },
  },
  presence: { servers: ['mcp', 'daemon'], signalFolder: PROCESS_FOLDER, notedProcesses },
  syntax: {
    command: (group, name) => `/${group}-${name}`,
    skill: (name) => `/${name}`,
    pluginCommand: (plugin, name) => `/${plugin}:${name}`,
  },
};
