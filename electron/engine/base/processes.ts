// What the system says of processes. Only Linux says more than whether one is alive.
import { uptime } from 'node:os';
import { readFileSync } from 'node:fs';
import { errorCode } from '../../common/errors';
import { orNull } from './files';

/** A process as a file names it. `start` is in clock ticks since the machine started. */
export interface NotedProcess {
  pid: number;
  at: number;
  start?: string;
}

interface Stat {
  name: string;
  parent: number;
  isZombie: boolean;
  hasTerminal: boolean;
  /** In clock ticks since the machine started. */
  start: string;
}

const IS_LINUX = process.platform === 'linux';
const TICK_MS = 10;

/** For a clock that was adjusted. */
const SLACK_MS = 60_000;

export function processStat(pid: number): Stat | null {
  try {
    const line = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = line.slice(line.lastIndexOf(')') + 2).split(' ');
    const name = line.slice(line.indexOf('(') + 1, line.lastIndexOf(')'));
    return {
      name,
      parent: Number(fields[1]),
      isZombie: fields[0] === 'Z',
      hasTerminal: fields[4] !== '0',
      start: fields[19] ?? '',
    };
  } catch {
    return null;
  }
}

export function isAlive(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  if (IS_LINUX) return processStat(pid)?.isZombie === false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    // A sandbox may forbid even asking.
    return errorCode(error) === 'EPERM';
  }
}

export const bootTime = (): number => Date.now() - uptime() * 1000;

const timeOfTicks = (start: string | undefined): number => bootTime() + Number(start ?? 0) * TICK_MS;

/** Whether the process that a file names is alive, and is not a later one with the same number. */
export function isStillRunning({ pid, at, start: noted }: NotedProcess): boolean {
  if (!isAlive(pid)) return false;
  const start = IS_LINUX ? processStat(pid)?.start : undefined;
  return start && noted ? start === noted : timeOfTicks(start) < at + SLACK_MS;
}

/** Whether we run in a sandbox or a container that began after that time, and so see no process from then. */
export const isBlindTo = (time: number): boolean => IS_LINUX && time < timeOfTicks(processStat(1)?.start);

/** The process that has locked the file. Null for none, and undefined where the system does not say. */
export function lockHolder(inode: number): number | null | undefined {
  const locks = orNull(() => readFileSync('/proc/locks', 'utf8'));
  return locks === null
    ? undefined
    : Number(new RegExp(`(\\d+) \\w+:\\w+:${inode} `).exec(locks)?.[1]) || null;
}

/** Empty once it has ended, and outside Linux. */
export const argumentsOf = (pid: number): string[] =>
  orNull(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8').split('\0')) ?? [];
