import type { Handoff } from '../../model/handoff';
import type { Prompt } from './format';

/** For a format that has no tool to resume with. */
export const plainPrompt = ({ path }: Handoff): Prompt => ({
  text: `Read ${path} completely, compare what it says with the repo as it is now, and continue from its next step.`,
  roomForNews: Infinity,
});
