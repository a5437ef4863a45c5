// The note that a launch keeps of itself: that it has started, and how its agent ended.
import { join } from 'node:path';
import { dataFolder } from '../../../common/paths';
import { entriesOf, readSmallText, statOf } from '../../base/files';
import { isStillRunning } from '../../base/processes';
import { agentNamed } from '..';
import type { SessionProcess } from '../common/adapter';

interface LaunchNote extends SessionProcess {
  agent: string;
  /** Null until the agent has ended. */
  exitCode: number | null;
}

/** It holds a folder for each launch. */
export const launchesFolder = (): string => join(dataFolder(), 'launch');

export const launchFolders = (): string[] =>
  entriesOf(launchesFolder()).map(({ name }) => join(launchesFolder(), name));

export const notePath = (launchFolder: string): string => join(launchFolder, 'note');

/** We write these two lines. The script adds its pid as it starts the agent, and then the exit code. */
export const noteHeader = (agent: string, folder: string, sessionId?: string): string =>
  `${sessionId ? `${agent} ${sessionId}` : agent}\n${Buffer.from(folder).toString('hex')}\n`;

/** Null until the script has started. */
export function readNote(launchFolder: string): LaunchNote | null {
  const path = notePath(launchFolder);
  const [, agent, sessionId, folder = '', pid, code] =
    /^(\w+)(?: (\S+))?\n(\S+)\n(\d+)\r?\n(?:(-?\d+)\r?\n)?$/.exec(readSmallText(path) ?? '') ?? [];
  if (!agent || !agentNamed(agent)) return null;
  const at = statOf(path)?.mtimeMs ?? 0;
  return {
    agent,
    sessionId,
    folder: Buffer.from(folder, 'hex').toString(),
    pid: Number(pid),
    at,
    exitCode: code ? Number(code) : null,
  };
}

/** Null once its agent has ended. */
export function launchedProcess(launchFolder: string): LaunchNote | null {
  const note = readNote(launchFolder);
  return note?.exitCode === null && isStillRunning(note) ? note : null;
}

export const launchedProcesses = (): LaunchNote[] =>
  launchFolders().flatMap((folder) => launchedProcess(folder) ?? []);
