import type { Agent } from '../../../shared/agents';
import { DeskError } from '../../../shared/api/errors';
import { claude } from './claude';
import { codex } from './codex';
import type { Adapter, Sessions } from './common/adapter';
import { gemini } from './gemini';
import { opencode } from './opencode';

export const AGENTS: Adapter[] = [claude, codex, gemini, opencode];

/** Prompts are worded for it until the user has chosen one. */
export const DEFAULT_AGENT = claude;

export type SessionAgent = Adapter & { sessions: Sessions };

export const SESSION_AGENTS = AGENTS.filter((agent): agent is SessionAgent => agent.sessions !== undefined);

export const agentNamed = (name: string | undefined): Adapter | null =>
  AGENTS.find(({ id }) => id === name) ?? null;

export function knownAgent(name: string): Adapter {
  const agent = agentNamed(name);
  if (agent) return agent;
  throw new DeskError(
    'bad-input',
    `${name} is not an agent that we know: ${AGENTS.map(({ id }) => id).join(', ')}.`,
  );
}

/** What the doors show of it. */
export const labelled = ({ id, label }: Adapter): Agent => ({ id, label });
