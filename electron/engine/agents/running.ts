// Which agents are running, and where. A file that an agent left behind counts only while its process lives.
import { readFileSync, readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { entriesOf, realPath } from '../base/files';
import { isAlive, isStillRunning, processStat } from '../base/processes';
import { worktreeAround } from '../repo/worktrees';
import { agentNamed, AGENTS } from '.';
import { launchFolders, readNote } from './launch/notes';

interface AgentProcess {
  agent: string;
  pid: number;
  folder: string;
}

function agentProcess(pid: number): AgentProcess | null {
  const stat = processStat(pid);
  if (!stat || !(stat.hasTerminal || agentNamed(stat.name))) return null;
  try {
    const words = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    const [program = '', ...rest] = words.filter((word) => !word.startsWith('-'));
    const [path = '', command = ''] = /^(node|bun)$/.test(basename(program)) ? rest : [program, ...rest];
    const agent = agentNamed(stat.name) ?? agentNamed(basename(path).replace(/\.(js|exe)$/, ''));
    if (!agent) return null;
    const { servers, headless } = agent.presence;
    const isSession = stat.hasTerminal ? !servers.includes(command) : words.some((word) => word === headless);
    return isSession ? { agent: agent.id, pid, folder: readlinkSync(`/proc/${pid}/cwd`) } : null;
  } catch {
    // It has ended, or is another user's.
    return null;
  }
}

const agentProcesses = (): AgentProcess[] =>
  process.platform === 'linux'
    ? entriesOf('/proc').flatMap(({ name }) => (Number(name) && agentProcess(Number(name))) || [])
    : [];

/** A file comes or goes in these when an agent starts. */
export const signalFolders = (): string[] =>
  AGENTS.flatMap(({ presence }) => presence.signalFolder?.() ?? []);

/** Null once its agent has ended. */
export function launchedProcess(launchFolder: string): AgentProcess | null {
  const note = readNote(launchFolder);
  return note?.exitCode === null && isStillRunning(note.pid, note) ? note : null;
}

const launched = (): AgentProcess[] => launchFolders().flatMap((folder) => launchedProcess(folder) ?? []);

function findAll(): AgentProcess[] {
  const noted = AGENTS.flatMap(({ id, presence }) =>
    (presence.notedProcesses?.() ?? []).flatMap((each) =>
      isStillRunning(each.pid, each) ? { ...each, agent: id } : [],
    ),
  );
  const all = [...noted, ...launched(), ...agentProcesses()];
  return all.map(({ agent, pid, folder }) => ({
    agent,
    pid,
    folder: worktreeAround(folder)?.root ?? realPath(folder),
  }));
}

export class RunningAgents {
  private known: AgentProcess[] | null = null;

  /** `root` is a worktree's, or a plain folder. */
  in(root: string | null): string[] {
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
