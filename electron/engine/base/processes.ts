// What the system says of processes. Only Linux says more than whether one is alive.
import { uptime } from 'node:os';
import { readFileSync } from 'node:fs';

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

export function processStat(pid: number): Stat | null {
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
