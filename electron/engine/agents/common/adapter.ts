// All that we know of one agent. docs/agents.md says how to add one.
import type { Moment } from '../../../../shared/history';
import type { NotedProcess } from '../../base/processes';
import type { Fields, SessionEvent } from './transcript';

export interface Adapter {
  /** What users give to `connect` and `--agent`. */
  id: string;
  label: string;
  /** Its program's name, where that is not `id`. */
  program?: string;
  config: HookConfig;
  hook: HookProtocol;
  /** What starts it on a prompt. `outside` is the handoff's folder, where that is not in the repo. */
  launchArguments(prompt: string, outside: string | null): string[];
  resumeArguments(sessionId: string): string[];
  /** Set where a session that is left open at a usage limit goes on once that resets. */
  wakes?: boolean;
  /** Without these, its sessions are known from our hooks' record alone. */
  transcripts?: Transcripts;
  presence: Presence;
  /** What a user types to call these. One that is absent cannot be called by name. */
  syntax: {
    command(group: string, name: string): string;
    skill?(name: string): string;
    pluginCommand?(plugin: string, name: string): string;
  };
}

export const programOf = ({ id, program }: Adapter): string => program ?? id;

/** How our hooks get into one agent's config. Each function takes the file's text, or null where there is none. */
export interface HookConfig {
  path(): string;
  /** These two throw, with a cause that can follow a colon, for a text that they cannot safely change. */
  added(text: string | null): string;
  /** A file that we made goes too, unless it `mustStay`. */
  removed(text: string | null, mustStay?: boolean): string | null;
  /** What `added` puts in, in a few words and in full. */
  describe(): { what: string; text: string };
  /** What the user must still do once it is connected. */
  note?(text: string): string | null;
}

export interface HookEvent {
  /** The first is the session's own. */
  folders: string[];
  sessionId: string | null;
  /** Null for news from within a turn, which takes no checkpoint. */
  moment: Moment | null;
  /** The file in which it keeps the session. */
  transcript: string | null;
  /** False for a start that only follows a compaction. */
  wantsNotice: boolean;
  /** What it adds to the conversation. */
  events: SessionEvent[];
  /** Set by a plugin, which knows the process that it runs in. */
  pid?: number;
  /** Set where that process lives on after its sessions. */
  isServer?: boolean;
  /** The same for one event that reaches us through two hooks. */
  key?: string;
}

/** What the agent and our hook say to each other. */
export interface HookProtocol {
  /** Null for what is no event of this agent. */
  read(input: Fields): HookEvent | null;
  /** The JSON that hands it the notice at a session's start. */
  reply(notice: string): object;
  /** For an agent that also runs the hooks of another: whether this event is its own. */
  claims?(input: Fields): boolean;
}

/** The folder that holds one account's settings and sessions. */
export interface Home {
  variable: string;
  usual: () => string;
}

/** Its transcripts have a JSON record on each line. */
export interface Transcripts {
  home: Home;
  /** From a home. */
  folder: string;
  /** From `folder`. */
  glob: string;
  /** For a transcript that lies elsewhere. */
  fileName?: RegExp;
  eventsOf: (record: Fields) => SessionEvent[];
  /** For an agent whose last records do not name their session. */
  idOf?(path: string): string | undefined;
  /** Set where a session can go on from another file, whose name ends in an id. */
  spansFiles?: boolean;
  /** What it keeps of a session outside the transcript. */
  eventsBeside?(path: string, home: string, sessionId: string): SessionEvent[];
  /** A record of an edit holds one of these, so a turn's hook need parse no other. */
  editMarks: string[];
  /** A session's own folder in the temp folder: a glob for all of them, and the path of one. */
  scratchpad?: { glob: string; of(temp: string, transcript: string, sessionId: string): string };
  /** Whether these records show that the user went back to an earlier turn, before the first request after that time. */
  isRewound?(records: Fields[], since: number): boolean;
}

export interface SessionProcess extends NotedProcess {
  folder: string;
  sessionId?: string;
  /** Set where it runs in a container, so that its id means nothing here. */
  isForeign?: boolean;
}

/** How to see that it runs. A process of its name that has a terminal counts in any case. */
interface Presence {
  /** Subcommands that serve other programs. Their folder is only where they happened to be started. */
  servers: string[];
  /** A subcommand that is a session even without a terminal. */
  headless?: string;
  /** In a home. A file comes or goes there when it starts. */
  signalFolder?: string;
  /** Those that it has noted itself, living or not. */
  notedProcesses?(home: string): SessionProcess[];
  /** By its own lock. Null where there is none, as with an older version, or where the system does not say. */
  isOpen?(home: string, sessionId: string, isInTurn: boolean): boolean | null;
  /** Set where its server may never tell that a session has ended. */
  missesEnds?: boolean;
}
