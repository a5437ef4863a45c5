import { dirname } from 'node:path';
import type { Agent } from '../../../shared/views';
import { isInside } from '../../common/paths';
import type { AgentId, Audience } from '../formats/common/format';
import { DeskError } from '../../../shared/api/errors';

export interface AgentProgram extends Agent {
  id: AgentId;
  /** `outside` is the handoff's folder, where that is not in the repo. */
  args(prompt: string, outside: string | null): string[];
}

/** Each id is the program's name. */
export const AGENTS: AgentProgram[] = [
  // The prompt first, or --add-dir takes it for another folder.
  {
    id: 'claude',
    label: 'Claude Code',
    args: (prompt, outside) => [prompt, ...(outside ? ['--add-dir', outside] : [])],
  },
  // Codex reads outside the repo as it is, and its --add-dir would grant write access.
  { id: 'codex', label: 'Codex', args: (prompt) => [prompt] },
  {
    id: 'gemini',
    label: 'Gemini CLI',
    args: (prompt, outside) => ['-i', prompt, ...(outside ? ['--include-directories', outside] : [])],
  },
  { id: 'opencode', label: 'opencode', args: (prompt) => ['--prompt', prompt] },
];

export function agentWithId(id: string): AgentProgram {
  const agent = AGENTS.find((candidate) => candidate.id === id);
  if (agent) return agent;
  const known = AGENTS.map((candidate) => candidate.id).join(', ');
  throw new DeskError('bad-input', `${id} is not an agent that we know: ${known}.`);
}

/** For a prompt that is copied. Until the user has chosen an agent, it is worded for Claude Code. */
export const audienceOf = (chosen: string): Audience => ({
  agent: AGENTS.find(({ id }) => id === chosen)?.id ?? 'claude',
  isLaunch: false,
});

export function agentArguments(
  agent: AgentProgram,
  prompt: string,
  folder: string,
  handoffPath: string | null,
): string[] {
  const outside = handoffPath && !isInside(handoffPath, folder) ? dirname(handoffPath) : null;
  // A leading dash would read as an option, and one bare word as a subcommand.
  return agent.args(/^-|^[\w-]+$/.test(prompt) ? `\n${prompt}` : prompt, outside);
}
