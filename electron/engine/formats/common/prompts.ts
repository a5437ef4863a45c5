import type { AgentId } from '../../model/agent';
import type { Handoff } from '../../model/handoff';
import type { Prompt } from './format';

/** For a format that has no tool to resume with. */
export const plainPrompt = ({ path }: Handoff): Prompt => ({
  text: `Read ${path} completely, compare what it says with the repo as it is now, and continue from its next step.`,
  roomForNews: Infinity,
});

/** Gemini CLI and opencode have no way to call a skill by name, and pick one from the request's words. */
export function skillPrompt(agent: AgentId, skill: string, argument: string): Prompt {
  const mark = { claude: '/', codex: '$', gemini: null, opencode: null }[agent];
  return {
    text: mark ? `${mark}${skill} ${argument}` : `Use the ${skill} skill for ${argument}`,
    roomForNews: 0,
  };
}
