import { quotedPath, unescaped } from '../../../common/quoting';
import type { Adapter } from '../../agents/common/adapter';
import type { Handoff } from '../../model/handoff';
import type { Prompt } from './format';

/** For a format that has no tool to resume with. Where we found no next step, we do not say that it has one. */
export const plainPrompt = ({ path, nextStep }: Handoff): Prompt => ({
  text: `Read ${quotedPath(path ?? '')} completely${nextStep ? ', compare what it says with the repo as it is now, and continue from its next step.' : ', and compare what it says with the repo as it is now.'}`,
  roomForNews: Infinity,
});

/** How `plainPrompt` and mstack's prompt open. */
const READS_HANDOFF =
  /^Read "?(.{1,1000}?)"? completely(?:, (?:and )?compare what it says| and follow its "Start here")/;

/** The handoff's path, if the request is a prompt of ours that has the agent read one. */
export function resumedPathIn(request: string): string | undefined {
  const path = READS_HANDOFF.exec(request)?.[1];
  return path && (request.startsWith('Read "') ? unescaped(path) : path);
}

/** An agent that cannot call a skill by name picks one from the request's words. */
export function skillPrompt({ syntax }: Adapter, skill: string, argument: string): Prompt {
  return {
    text: syntax.skill ? `${syntax.skill(skill)} ${argument}` : `Use the ${skill} skill for ${argument}`,
    roomForNews: 0,
  };
}
