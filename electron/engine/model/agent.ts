import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Agent } from '../../../shared/agents';

/** Each id is the program's name. */
const LABELS = { claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI', opencode: 'opencode' };

export type AgentId = keyof typeof LABELS;

export const AGENT_IDS = Object.keys(LABELS) as AgentId[];

export const agentOf = (id: AgentId): Agent & { id: AgentId } => ({ id, label: LABELS[id] });

/** Null for a name that we do not know. */
export const agentNamed = (name: string | undefined): AgentId | null =>
  AGENT_IDS.find((id) => id === name) ?? null;

/** Where it keeps the user's config and, for the first two, its sessions. */
export function agentFolder(id: AgentId): string {
  const { CLAUDE_CONFIG_DIR, CODEX_HOME, GEMINI_CLI_HOME, XDG_CONFIG_HOME } = process.env;
  const folders = {
    claude: CLAUDE_CONFIG_DIR || join(homedir(), '.claude'),
    codex: CODEX_HOME || join(homedir(), '.codex'),
    gemini: join(GEMINI_CLI_HOME || homedir(), '.gemini'),
    opencode: join(XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode'),
  };
  return resolve(folders[id]);
}
