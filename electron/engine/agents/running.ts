// Which agents are running, and where. A file that an agent left behind counts only while its process lives.
import { readlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { entriesOf, realPath, statOf } from '../base/files';
import { argumentsOf, bootTime, isAlive, isStillRunning, processStat } from '../base/processes';
import type { Summaries } from '../base/store/summaries';
import { worktreeAround } from '../repo/worktrees';
import { agentNamed, AGENTS } from '.';
import { programOf, type Adapter } from './common/adapter';
import { homesOf } from './common/home';
import { launchedProcesses } from './launch/notes';
import { isHeld } from './sessions/endings';
import { ownerOfRecord, readRecord, recordPaths, recordsFolder } from './sessions/record';

interface AgentProcess {
  agent: string;
  pid: number;
  folder: string;
}

const withProgram = (name: string): Adapter | undefined => AGENTS.find((agent) => programOf(agent) === name);

function agentProcess(pid: number): AgentProcess | null {
  const stat = processStat(pid);
  if (!stat || !(stat.hasTerminal || withProgram(stat.name))) return null;
  try {
    const words = argumentsOf(pid);
    const [program = '', ...rest] = words.filter((word) => !word.startsWith('-'));
    const [path = '', command = ''] = /^(node|bun)$/.test(basename(program)) ? rest : [program, ...rest];
    const agent = withProgram(stat.name) ?? withProgram(basename(path).replace(/\.(js|exe)$/, ''));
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

const homesIn = ({ transcripts }: Adapter): string[] => (transcripts ? homesOf(transcripts.home) : []);

/** A file comes, goes or changes in these when an agent starts. */
export const signalFolders = (): string[] => [
  recordsFolder(),
  ...AGENTS.flatMap((agent) => {
    const { signalFolder } = agent.presence;
    return signalFolder ? homesIn(agent).map((home) => join(home, signalFolder)) : [];
  }),
];

const notedByAgents = (): AgentProcess[] =>
  AGENTS.flatMap((agent) =>
    homesIn(agent)
      .flatMap((home) => agent.presence.notedProcesses?.(home) ?? [])
      .flatMap((each) => (!each.isForeign && isStillRunning(each) ? { ...each, agent: agent.id } : [])),
  );

function notedByHooks(summaries: Summaries): AgentProcess[] {
  const since = bootTime();
  return recordPaths().flatMap((path) => {
    const stats = statOf(path);
    const record = stats && stats.mtimeMs > since ? readRecord(path, summaries, stats) : null;
    const caller = record && isHeld(record) && record.caller;
    const agent = caller && !caller.isShell && agentNamed(ownerOfRecord(path)?.agent);
    if (!agent) return [];
    const folders = [record.folder ?? '', ...record.edited.roots];
    return folders.map((folder) => ({ agent: agent.id, pid: caller.pid, folder }));
  });
}

const findAll = (summaries: Summaries): AgentProcess[] =>
  [...notedByAgents(), ...notedByHooks(summaries), ...launchedProcesses(), ...agentProcesses()].map(
    ({ agent, pid, folder }) => ({ agent, pid, folder: worktreeAround(folder)?.root ?? realPath(folder) }),
  );

export class RunningAgents {
  private known: AgentProcess[] | null = null;

  constructor(private readonly summaries: Summaries) {}

  /** `root` is a worktree's, or a plain folder. */
  in(root: string | null): string[] {
    this.known ??= findAll(this.summaries);
    return [...new Set(this.known.flatMap(({ agent, folder }) => (folder === root ? agent : [])))].sort();
  }

  /** Cheap enough to ask all day. */
  get hasAnyEnded(): boolean {
    return this.known?.some(({ pid }) => !isAlive(pid)) ?? false;
  }

  /** Looks again, and gives the roots where one has started or ended. */
  refresh(): string[] {
    const [before, now] = [this.known ?? [], findAll(this.summaries)];
    this.known = now;
    const onlyIn = (these: AgentProcess[], others: AgentProcess[]): string[] =>
      these.flatMap(({ pid, folder }) =>
        others.some((other) => other.pid === pid && other.folder === folder) ? [] : folder,
      );
    return [...onlyIn(before, now), ...onlyIn(now, before)];
  }
}
