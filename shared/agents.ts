// What the doors show of agents: their sessions, launches and hooks.
import type { Masked } from './draft';

export interface Agent {
  id: string;
  label: string;
}

/** Whether some process has a session open. */
export type Openness = 'open' | 'closed' | 'unknown';

/** The agent's session that a handoff was read from. */
export interface SessionView {
  agent: Agent;
  id: string;
  /** Why it cannot be resumed, if so. */
  whyNotResume: string | null;
}

/** When its prompt was last launched or, failing that, copied. Only a launch names the agent. */
export interface Resumption {
  at: string;
  agent: Agent | null;
}

/** Either the id of the handoff that the agent got, or what the user must confirm first. */
export type Launched = { isStarted: true; id: string; masked?: Masked } | ({ isStarted: false } & Warnings);

export interface Warnings {
  /** About the repo. */
  doubt: string | null;
  /** The agents that run in its worktree. */
  running: string | null;
  /** Of a session that is, or may be, still open. */
  stillOpen: string | null;
}

export const CONNECTION_LABELS = {
  connected: 'Connected',
  none: 'Not connected',
  /** Some hooks are missing, or another version wrote them, or they do not reach our data. */
  outdated: 'Needs reconnecting',
  unreadable: "Can't read its config",
};

/** Our hooks in an agent's config. */
export interface Connection {
  agent: Agent;
  state: keyof typeof CONNECTION_LABELS;
  /** The file that holds them, or would. */
  path: string;
  /** What is wrong, or what the user still has to do. */
  note: string | null;
}

export interface ConnectionChange {
  summary: string;
  /** The command or the file that is added. Empty for a removal. */
  text: string;
}
