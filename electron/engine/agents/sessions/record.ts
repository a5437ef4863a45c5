// Our hooks' record of a session. Each event adds a line, so that hooks which run at once need no lock.
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Moment } from '../../../../shared/history';
import { dataFolder } from '../../../common/paths';
import { entriesOf, realPathOfAny, statOf } from '../../base/files';
import { textIn } from '../../base/json';
import type { NotedProcess } from '../../base/processes';
import type { Summaries } from '../../base/store/summaries';
import { lastLines } from '../../base/text';
import { DAY_MS } from '../../base/time';
import { fieldsIn, recordsIn, type Fields, type SessionEvent, type Turn } from '../common/transcript';
import { lastTurnOf } from './ends';

/** It goes into a command line and a file's name. */
export const SESSION_ID = /^\w[\w.-]{0,127}$/;
const KEEP_MS = 90 * DAY_MS;
/** The second is read where the first did not reach far enough. */
const TAILS = [4 << 10, 256 << 10];

export interface Caller extends NotedProcess {
  /** Set where it lives on after its sessions. */
  isServer?: boolean;
  /** Set for a shell, which may be no more than what started the agent. */
  isShell?: boolean;
}

export interface Line {
  at: number;
  /** `gone` is when we saw that its process had ended without a word. */
  moment?: Moment | 'gone' | null;
  folder?: string;
  transcript?: string;
  events?: SessionEvent[];
  /** Null while it is not known. */
  caller?: Caller | null;
  /** The worktrees that it has edited in, by its transcript up to this size. */
  edited?: { roots: string[]; size: number };
  /** For an event that may arrive twice, which it is, and through whose hook it came. */
  key?: string;
  via?: string;
}

export interface SessionRecord extends Required<Pick<Line, 'at' | 'edited'>> {
  folder: string | null;
  transcript: string | null;
  caller: Caller | null;
  last: Turn | null;
  /** Null while it is open, for all that its hooks have said. */
  end: { at: number; isQuit: boolean } | null;
}

export const recordsFolder = (): string => join(realPathOfAny(dataFolder()), 'sessions');

export const recordPath = (agent: string, id: string, folder = recordsFolder()): string =>
  join(folder, `${agent}.${id}.jsonl`);

export function recordPaths(): string[] {
  const folder = recordsFolder();
  return entriesOf(folder).map(({ name }) => join(folder, name));
}

export function ownerOfRecord(path: string): { agent: string; id: string } | null {
  const [, agent, id] = /^(\w+)\.(.+)\.jsonl$/.exec(basename(path)) ?? [];
  return agent && id ? { agent, id } : null;
}

export function addLine(path: string, line: Line): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  // It begins a line of its own, even after one that a loss of power has cut.
  appendFileSync(path, `\n${JSON.stringify(line)}`, { mode: 0o600 });
}

/** Newest first, up to one that `isEnough`. */
export function linesOf(
  path: string,
  isEnough: (line: Line) => boolean,
  size = statOf(path)?.size ?? 0,
): Line[] {
  let lines: Line[] = [];
  for (const bytes of TAILS) {
    lines = [];
    for (const text of lastLines(path, bytes, size).reverse()) {
      const line = fieldsIn(text) as unknown as Line;
      if (typeof line.at !== 'number') continue;
      lines.push(line);
      if (isEnough(line)) return lines;
    }
    if (size <= bytes) break;
  }
  return lines;
}

/** Null where there is none. */
export function readRecord(path: string, summaries?: Summaries, stats = statOf(path)): SessionRecord | null {
  if (!stats) return null;
  const read = (): SessionRecord | null => summarize(path, stats.size);
  return summaries ? summaries.of('record', path, stats, read) : read();
}

/** Each event's line repeats what still holds, so the last turn tells all. */
function summarize(path: string, size: number): SessionRecord | null {
  const lines = linesOf(path, ({ moment }) => moment === 'turn-start', size).reverse();
  const newest = <Key extends keyof Line>(key: Key): Line[Key] | undefined =>
    lines.findLast((line) => line[key] !== undefined)?.[key];
  const begun = lines.findLastIndex(({ moment }) => moment === 'session-start' || moment === 'turn-start');
  const end = lines.slice(begun + 1).find(({ moment }) => moment === 'session-end' || moment === 'gone');
  const at = newest('at');
  if (!at) return null;
  return {
    at,
    folder: newest('folder') ?? null,
    transcript: newest('transcript') ?? null,
    caller: newest('caller') ?? null,
    edited: newest('edited') ?? { roots: [], size: 0 },
    last: lastTurnOf(lines.flatMap(({ events = [] }) => events).reverse()),
    end: end ? { at: end.at, isQuit: Boolean(end.events?.length) } : null,
  };
}

/** For reading it in place of a transcript. */
export function recordedEvents({ folder, events }: Fields): SessionEvent[] {
  const own = recordsIn(events) as unknown as SessionEvent[];
  return own.length > 0 ? [{ kind: 'session', folder: textIn(folder) }, ...own] : [];
}

export function pruneRecords(): void {
  const now = Date.now();
  for (const path of recordPaths())
    if (now - (statOf(path)?.mtimeMs ?? now) > KEEP_MS) rmSync(path, { force: true });
}
