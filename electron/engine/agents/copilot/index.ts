import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { entriesOf, statOf } from '../../base/files';
import { isStillRunning } from '../../base/processes';
import type { Adapter, Home } from '../common/adapter';
import { currentHome } from '../common/home';
import { hookCommand, usualEvent } from '../common/hook';
import { ownFile } from '../common/own-file';
import { eventsOf } from './transcript';

const home: Home = { variable: 'COPILOT_HOME', usual: () => join(homedir(), '.copilot') };

const SESSION_FOLDER = 'session-state';
/** Under these names, its events have the usual fields. */
const EVENTS = ['SessionStart', 'UserPromptSubmit', 'Stop', 'SessionEnd'];

function hooks(): string {
  const line = hookCommand('copilot');
  const handlers = EVENTS.map((event) => [
    event,
    [{ type: 'command', bash: line, powershell: line, timeoutSec: 10 }],
  ]);
  return `${JSON.stringify({ version: 1, hooks: Object.fromEntries(handlers) as object }, null, 2)}\n`;
}

function isOpen(own: string, id: string): boolean | null {
  const folder = join(own, SESSION_FOLDER, id);
  const holders = entriesOf(folder).flatMap(({ name }) => {
    const pid = Number(/^inuse\.(\d+)\.lock$/.exec(name)?.[1]);
    return pid ? { pid, at: statOf(join(folder, name))?.mtimeMs ?? 0 } : [];
  });
  return holders.length > 0 ? holders.some(isStillRunning) : null;
}

export const copilot: Adapter = {
  id: 'copilot',
  label: 'Copilot CLI',
  config: ownFile({
    path: () => join(currentHome(home), 'hooks', 'handoff-desk.json'),
    kind: 'file of hooks',
    text: hooks,
    mark: ' hook copilot',
  }),
  hook: {
    read(input) {
      const event = usualEvent(input);
      // Only the end of a turn names the transcript.
      const own =
        event?.sessionId && join(currentHome(home), SESSION_FOLDER, event.sessionId, 'events.jsonl');
      return event && { ...event, transcript: event.transcript ?? own ?? null };
    },
    reply: (additionalContext) => ({ additionalContext }),
  },
  launchArguments: (prompt, outside) => ['-i', prompt, ...(outside ? ['--add-dir', outside] : [])],
  resumeArguments: (sessionId) => [`--resume=${sessionId}`],
  transcripts: {
    home,
    folder: SESSION_FOLDER,
    glob: '*/events.jsonl',
    eventsOf,
    idOf: (path) => basename(dirname(path)),
    editMarks: ['"fileEdits"'],
  },
  presence: { servers: ['mcp', 'app'], isOpen },
  syntax: { command: (group, name) => `/${group}-${name}`, skill: (name) => `/${name}` },
};
