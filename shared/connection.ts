// Our hooks in an agent's config.
import type { Agent } from './views';

export const CONNECTION_LABELS = {
  connected: 'Connected',
  none: 'Not connected',
  /** Some hooks are missing, or they call another install. */
  outdated: 'Needs connecting again',
  unreadable: "Can't read its config",
};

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
