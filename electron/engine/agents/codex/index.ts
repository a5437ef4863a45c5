import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { statOf } from '../../base/files';
import { argumentsOf, lockHolder } from '../../base/processes';
import { lastLines } from '../../base/text';
import type { Adapter, Home } from '../common/adapter';
import { currentHome } from '../common/home';
import { usualProtocol } from '../common/hook';
import { jsonHooks } from '../common/json-hooks';
import { eventsIn, said, type SessionEvent } from '../common/transcript';
import { eventsOf } from './transcript';

const home: Home = { variable: 'CODEX_HOME', usual: () => join(homedir(), '.codex') };

const SERVERS = ['app-server', 'exec-server', 'mcp', 'mcp-server', 'daemon'];
const LOCK_FOLDER = 'thread-writer-locks';
const INDEX_BYTES = 1 << 20;

const namesOf = (own: string, id: string): SessionEvent[] =>
  lastLines(join(own, 'session_index.jsonl'), INDEX_BYTES)
    .filter((line) => line.includes(id))
    .flatMap((line) => eventsIn(line, ({ thread_name }) => said('name', thread_name)));

/** The file outlasts a closed terminal. So does the lock on it where Codex's daemon has the thread, and any terminal may join that. */
function isOpen(own: string, id: string, isInTurn: boolean): boolean | null {
  const lock = statOf(join(own, LOCK_FOLDER, `${id}.lock`));
  const holder = lock ? lockHolder(lock.ino) : undefined;
  if (!holder) return holder === null ? false : null;
  return isInTurn || !SERVERS.includes(argumentsOf(holder)[1] ?? '') || null;
}

export const codex: Adapter = {
  id: 'codex',
  label: 'Codex',
  config: jsonHooks({
    agent: 'codex',
    path: () => join(currentHome(home), 'hooks.json'),
    timeouts: { SessionStart: 10, UserPromptSubmit: 10, Stop: 10, SessionEnd: 3 },
    note: () =>
      'Codex skips the hooks until you approve them: type /hooks in it, and again after any change.',
  }),
  hook: usualProtocol,
  // It reads outside the repo as it is, and its --add-dir would grant write access.
  launchArguments: (prompt) => [prompt],
  resumeArguments: (sessionId) => ['resume', sessionId],
  transcripts: {
    home,
    folder: 'sessions',
    glob: '*/*/*/rollout-*.jsonl',
    fileName: /^rollout-.*\.jsonl$/,
    eventsOf,
    // A thread's later files add an id of their own.
    idOf: (path) => /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/.exec(basename(path))?.[0],
    spansFiles: true,
    eventsBeside: (_, own, id) => namesOf(own, id),
    editMarks: ['"changes"'],
  },
  presence: {
    servers: SERVERS,
    headless: 'exec',
    signalFolder: LOCK_FOLDER,
    isOpen,
  },
  syntax: { command: (group, name) => `$${group}-${name}`, skill: (name) => `$${name}` },
};
