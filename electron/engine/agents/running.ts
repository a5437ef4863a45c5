// What the system says of processes. Only Linux says more than whether one is alive.
import { readFileSync, readlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { basename, join } from 'node:path';
import { entriesOf, readSmallText, realPath, statOf } from '../base/files';
import { parseJsonObject, textIn } from '../base/json';
import { agentFolder, agentNamed, type AgentId } from '../model/agent';
import { checkoutAround } from '../repo/worktrees';
import { launchFolders, readNote } from './launch/notes';

export interface AgentProcess {
  agent: AgentId;
  pid: number;
  folder: string;
}

interface Stat {
  name: string;
  isZombie: boolean;
  hasTerminal: boolean;
  /** In clock ticks since the machine started. */
  start: string;
}

const IS_LINUX = process.platform === 'linux';
const TICK_MS = 10;
/** For a clock that was adjusted. */
const SLACK_MS = 60_000;
/** These serve other programs, and their folder is only where they happened to be started. */
const SERVERS = /^(app-server|exec-server|mcp|mcp-server|daemon|serve|web)$/;

function processStat(pid: number): Stat | null {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
    const name = line.slice(line.indexOf('(') + 1, line.lastIndexOf(')'));
    return { name, isZombie: fields[0] === 'Z', hasTerminal: fields[4] !== '0', start: fields[19] ?? '' };
  } catch {
    return null;
  }
}

export function isAlive(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  if (IS_LINUX) return processStat(pid)?.isZombie === false;
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Whether the process that a file names is alive, and is not a later one with the same number. */
export function isStillRunning(pid: number, noted: { at: number; start?: string }): boolean {
  if (!isAlive(pid)) return false;
  const start = IS_LINUX ? processStat(pid)?.start : undefined;
  if (start && noted.start) return start === noted.start;
  return Date.now() - uptime() * 1000 + Number(start ?? 0) * TICK_MS < noted.at + SLACK_MS;
}

function agentProcess(pid: number): AgentProcess | null {
  const stat = processStat(pid);
  if (!stat || !(stat.hasTerminal || agentNamed(stat.name))) return null;
  try {
    const words = readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0');
    const [program = '', ...rest] = words.filter((word) => !word.startsWith('-'));
    const [path = '', command = ''] = /^(node|bun)$/.test(basename(program)) ? rest : [program, ...rest];
    const agent = agentNamed(stat.name) ?? agentNamed(basename(path).replace(/\.(js|exe)$/, ''));
    const isSession = stat.hasTerminal ? !SERVERS.test(command) : words.includes('exec');
    return agent && isSession ? { agent, pid, folder: readlinkSync(`/proc/${pid}/cwd`) } : null;
  } catch {
    // It has ended, or is another user's.
    return null;
  }
}

/** Agents in a terminal, and `codex exec` anywhere. */
export const agentProcesses = (): AgentProcess[] =>
  IS_LINUX
    ? entriesOf('/proc').flatMap(({ name }) => (Number(name) && agentProcess(Number(name))) || [])
    : [];

// Which agents are running, and where. A file that an agent left behind counts only while its process lives.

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
