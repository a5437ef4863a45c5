// All that we know of one agent. docs/agents.md says how to add one.
import type { Moment } from '../../../../shared/history';
import { isRecord } from '../../base/json';
import type { Fields, SessionEvent } from './transcript';

export interface Adapter {
  /** Its program's name, which users also give to `connect` and `--agent`. */
  id: string;
  label: string;
  config: HookConfig;
  hook: HookProtocol;
  /** What starts it on a prompt. `outside` is the handoff's folder, where that is not in the repo. */
  launchArguments(prompt: string, outside: string | null): string[];
  /** Absent where we cannot read its sessions. */
  sessions?: Sessions;
  presence: Presence;
  /** What a user types to call these. One that is absent cannot be called by name. */
  syntax: {
    command(group: string, name: string): string;
    skill?(name: string): string;
    pluginCommand?(plugin: string, name: string): string;
  };
}

/** How our hooks get into one agent's config. Each function takes the file's text, or null where there is none. */
export interface HookConfig {
  path(): string;
  /** These two throw, with a cause that can follow a colon, for a text that they cannot safely change. */
  added(text: string | null): string;
  removed(text: string | null): string | null;
  /** What `added` puts in, in a few words and in full. */
  describe(): { what: string; text: string };
  /** What the user must still do once it is connected. */
  note?(text: string): string | null;
}

export interface HookEvent {
  folder: string | null;
  sessionId: string | null;
  moment: Moment;
  /** The file in which it keeps the session. */
  transcript: string | null;
}

/** What the agent and our hook say to each other. */
export interface HookProtocol {
  /** Null for what is no event of this agent. */
  read(input: string): HookEvent | null;
  /** The JSON that hands it the notice at a session's start. */
  reply(notice: string): object;
}

/** Its transcripts have a JSON record on each line. */
export interface Sessions {
  folder(): string;
  /** From `folder`. */
  glob: string;
  /** For a transcript that lies elsewhere. */
  fileName: RegExp;
  eventsOf(record: Fields): SessionEvent[];
  resumeArguments(sessionId: string): string[];
  /** A session's own folder in the temp folder: a glob for all of them, and the path of one. */
  scratchpad?: { glob: string; of(temp: string, transcript: string, sessionId: string): string };
  /** Whether these records show that the user went back to an earlier turn, before the first request after that time. */
  isRewound?(records: Fields[], since: number): boolean;
}

/** A process as the agent noted it. `start` is in clock ticks since the machine started. */
export interface NotedProcess {
  pid: number;
  folder: string;
  at: number;
  start?: string;
}

/** How to see that it runs. A process of its name that has a terminal counts in any case. */
export interface Presence {
  /** Subcommands that serve other programs. Their folder is only where they happened to be started. */
  servers: string[];
  /** A subcommand that is a session even without a terminal. */
  headless?: string;
  /** A file comes or goes there when it starts. */
  signalFolder?(): string;
  notedProcesses?(): NotedProcess[];
}

export function eventsIn(line: Buffer, sessions: Sessions): SessionEvent[] {
  try {
    const record: unknown = JSON.parse(line.toString().trim());
    return isRecord(record) ? sessions.eventsOf(record) : [];
  } catch {
    // Half written, or damaged.
    return [];
  }
}
