// Which agents are running, and where. A file that an agent left behind counts only while its process lives.
import { join } from 'node:path';
import { checkoutAround } from '../git/layout';
import { agentFolder, type AgentId } from '../model/agent';
import { entriesOf, readSmallText, realPath, statOf } from '../system/files';
import { parseJsonObject, textIn } from '../text/json';
import { launchFolders, readNote } from './launches';
import { agentProcesses, isAlive, isStillRunning, type AgentProcess } from './processes';

const claudeSessions = (): string => join(agentFolder('claude'), 'sessions');

/** A file comes or goes in these when an agent starts. */
export const signalFolders = (): string[] => [
  claudeSessions(),
  join(agentFolder('codex'), 'thread-writer-locks'),
];

function claudeProcess(path: string): AgentProcess[] {
  try {
    const { pid, cwd, procStart } = parseJsonObject(readSmallText(path) ?? '');
    const folder = textIn(cwd);
    const noted = { at: statOf(path)?.mtimeMs ?? 0, start: textIn(procStart) };
    return folder && isStillRunning(Number(pid), noted)
      ? [{ agent: 'claude', pid: Number(pid), folder }]
      : [];
  } catch {
    return [];
  }
}

/** Null once its agent has ended. */
export function launchedProcess(launchFolder: string): AgentProcess | null {
  const note = readNote(launchFolder);
  return note?.exitCode === null && isStillRunning(note.pid, note) ? note : null;
}

const launched = (): AgentProcess[] => launchFolders().flatMap((folder) => launchedProcess(folder) ?? []);

function findAll(): AgentProcess[] {
  const sessions = entriesOf(claudeSessions()).filter(({ name }) => /^\d+\.json$/.test(name));
  const all = [
    ...sessions.flatMap(({ name }) => claudeProcess(join(claudeSessions(), name))),
    ...launched(),
    ...agentProcesses(),
  ];
  return all.map(({ agent, pid, folder }) => ({
    agent,
    pid,
    folder: checkoutAround(folder)?.root ?? realPath(folder),
  }));
}

export class RunningAgents {
  private known: AgentProcess[] | null = null;

  /** `root` is a worktree's, or a plain folder. */
  in(root: string | null): AgentId[] {
    this.known ??= findAll();
    return [...new Set(this.known.flatMap(({ agent, folder }) => (folder === root ? agent : [])))].sort();
  }

  /** Cheap enough to ask all day. */
  get hasAnyEnded(): boolean {
    return this.known?.some(({ pid }) => !isAlive(pid)) ?? false;
  }

  /** Looks again, and gives the roots where that has changed something. */
  refresh(): string[] {
    const [before, now] = [this.known ?? [], findAll()];
    this.known = now;
    const onlyIn = (these: AgentProcess[], others: AgentProcess[]): string[] =>
      these.flatMap(({ agent, folder }) =>
        others.some((other) => other.agent === agent && other.folder === folder) ? [] : folder,
      );
    return [...onlyIn(before, now), ...onlyIn(now, before)];
  }
}
