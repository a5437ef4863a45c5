import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import { isInside } from '../../../common/paths';
import { shellWord, type Shell } from '../../../common/shell';
import { realPath } from '../../base/files';
import type { Audience } from '../../formats/common/format';
import { AGENT_IDS, agentNamed, type AgentId } from '../../model/agent';

export interface Launch {
  folder: string;
  program: string;
  args: string[];
}

/** One line to paste. The program runs only if the folder could be entered. */
export function commandLine({ folder, program, args }: Launch, shell: Shell): string {
  const words = [program, ...args].map((word) => shellWord(word, shell)).join(' ');
  return shell === 'posix'
    ? `cd ${shellWord(folder, shell)} && ${words}`
    : `Set-Location -LiteralPath ${shellWord(folder, shell)}; if ($?) { & ${words} }`;
}

/** `outside` is the handoff's folder, where that is not in the repo. */
const PROMPT_ARGUMENTS: Record<AgentId, (prompt: string, outside: string | null) => string[]> = {
  // The prompt first, or --add-dir takes it for another folder.
  claude: (prompt, outside) => [prompt, ...(outside ? ['--add-dir', outside] : [])],
  // Codex reads outside the repo as it is, and its --add-dir would grant write access.
  codex: (prompt) => [prompt],
  gemini: (prompt, outside) => ['-i', prompt, ...(outside ? ['--include-directories', outside] : [])],
  opencode: (prompt) => ['--prompt', prompt],
};

export function knownAgent(name: string): AgentId {
  const agent = agentNamed(name);
  if (agent) return agent;
  throw new DeskError('bad-input', `${name} is not an agent that we know: ${AGENT_IDS.join(', ')}.`);
}

/** For a prompt that is copied. Until the user has chosen an agent, it is worded for Claude Code. */
export const audienceOf = (chosen: string): Audience => ({
  agent: agentNamed(chosen) ?? 'claude',
  isLaunch: false,
});

export function agentArguments(
  agent: AgentId,
  prompt: string,
  folder: string,
  handoffPath: string | null,
): string[] {
  const outside = handoffPath && !isInside(handoffPath, folder) ? dirname(handoffPath) : null;
  // The flag grants access, which for the home folder is far more than a handoff needs.
  const granted = outside && !isInside(realPath(homedir()), realPath(outside)) ? outside : null;
  // A leading dash would read as an option, and one bare word as a subcommand.
  return PROMPT_ARGUMENTS[agent](/^-|^[\w-]+$/.test(prompt) ? `\n${prompt}` : prompt, granted);
}

export const resumeArguments = (agent: AgentId, sessionId: string): string[] => [
  agent === 'codex' ? 'resume' : '--resume',
  sessionId,
];
