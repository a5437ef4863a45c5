import type { Agent } from '../../../shared/agents';
import { DeskError } from '../../../shared/api/errors';
import { claude } from './claude';
import { codex } from './codex';
import type { Adapter, HookEvent, Transcripts } from './common/adapter';
import { fieldsIn } from './common/transcript';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { opencode } from './opencode';
import { pi } from './pi';

export const AGENTS: Adapter[] = [claude, codex, gemini, opencode, copilot, cursor, pi];

/** Prompts are worded for it until the user has chosen one. */
export const DEFAULT_AGENT = claude;

export const TRANSCRIPT_AGENTS = AGENTS.filter(
  (agent): agent is Adapter & { transcripts: Transcripts } => agent.transcripts !== undefined,
);

export const agentNamed = (name: string | undefined): Adapter | null =>
  AGENTS.find(({ id }) => id === name) ?? null;

export function knownAgent(name: string): Adapter {
  const agent = agentNamed(name);
  if (agent) return agent;
  throw new DeskError(
    'bad-input',
    `${name} is not a supported agent. Use one of: ${AGENTS.map(({ id }) => id).join(', ')}.`,
  );
}

/** `via` is the agent that the hook's command names. A later version may have connected one that we do not know. */
export function readHookEvent(via: string, input: string): { agent: Adapter; event: HookEvent } {
  const fields = fieldsIn(input);
  const agent = AGENTS.find(({ hook }) => hook.claims?.(fields)) ?? agentNamed(via) ?? DEFAULT_AGENT;
  const event = agent.hook.read(fields);
  if (!event) throw new DeskError('bad-input', "its input is not an agent's event");
  return { agent, event };
}

/** What the doors show of it. */
export const labelled = ({ id, label }: Adapter): Agent => ({ id, label });
