// Copying what resumes a handoff. Each checks the repo first, so that the prompt's drift sentence is true.
import { DeskError } from '../../../shared/api/errors';
import type { Copied } from '../../../shared/results';
import { escapeControls } from '../../common/controls';
import { holdsSecret } from '../../common/secrets';
import { localShell } from '../../common/shell';
import { knownAgent } from '../agents';
import { programOf, type Adapter } from '../agents/common/adapter';
import { agentArguments, commandLine } from '../agents/launch/command';
import { isFolder } from '../base/files';
import type { Checked } from '../check/check';
import type { Audience } from '../formats/common/format';
import { readablePathOf } from '../tasks/entry';
import { overviewOf } from '../views/overview';
import { audienceOf, promptOf, type ResumePrompt } from '../views/prompt';
import { ANSWERS_LEFT_OUT } from '../views/wording/prompt';
import type { Actions, Context } from './context';

/** A copy waits for its check, so a slow one could land on top of one that was asked for later. */
let lastAsked = 0;

/** Gives what puts the text on the clipboard, once there is one. */
function beginCopy({ desktop, signal }: Context): (text: string) => Promise<Copied> {
  const asked = ++lastAsked;
  return async (text) => {
    // Whoever gave up waiting may have copied something else since.
    signal.throwIfAborted();
    if (asked !== lastAsked) throw new DeskError('cancelled', 'Something else was copied meanwhile.');
    await desktop.copy(text);
    return { hasSecret: holdsSecret(text) };
  };
}

function promptFor({ entry, check }: Checked, audience: Audience): ResumePrompt {
  const prompt = promptOf(entry, check, audience);
  if (prompt) return prompt;
  throw new DeskError('nothing-to-give', 'This task cannot be resumed. The Problems tab says why.');
}

/** The user has the prompt, whether or not we can note that. */
const noteResumed = (id: string, { live, notices }: Context): Promise<void> =>
  live.desk.mark([id], { resumedAt: new Date().toISOString() }).catch(notices.report);

export function presentFolder(folder: string | null): string {
  if (folder && isFolder(folder)) return folder;
  throw new DeskError('not-found', "This task's repo was not found. Locate it first.");
}

/** What an agent is started with, and where. */
export function launchOf(
  checked: Checked,
  agent: Adapter,
): { folder: string; prompt: string; handoffPath: string | null } {
  const { text, folder } = promptFor(checked, { agent, isLaunch: true });
  // This text is bound for a terminal.
  return {
    folder: presentFolder(folder),
    prompt: escapeControls(text),
    handoffPath: readablePathOf(checked.entry),
  };
}

export const resumeActions = {
  'handoff.copyPrompt': async ({ id }, context) => {
    const { desk, monitor } = context.live;
    const copy = beginCopy(context);
    const prompt = promptFor(await monitor.checkAfresh(id), audienceOf(desk.preferences.agent));
    const copied = await copy(prompt.text);
    await noteResumed(id, context);
    return prompt.leavesOutAnswers ? { ...copied, warning: ANSWERS_LEFT_OUT } : copied;
  },

  'handoff.copyCommand': async ({ id, agent, shell = localShell() }, context) => {
    const adapter = knownAgent(agent);
    const copy = beginCopy(context);
    const { folder, prompt, handoffPath } = launchOf(await context.live.monitor.checkAfresh(id), adapter);
    const args = agentArguments(adapter, prompt, folder, handoffPath);
    const copied = await copy(commandLine({ folder, program: programOf(adapter), args }, shell));
    await noteResumed(id, context);
    return copied;
  },

  'handoff.copyExtra': ({ id, index }, context) => {
    const extra = context.live.desk.entry(id).handoff.extras?.[index];
    if (!extra) throw new DeskError('nothing-to-give', 'There is nothing more to copy.');
    return beginCopy(context)(extra.text);
  },

  'handoff.copyWayBack': async ({ id }, context) => {
    const copy = beginCopy(context);
    const command = (await overviewOf(context.live.desk, id, context.signal)).decision?.command;
    if (!command) throw new DeskError('nothing-to-give', 'The repo no longer needs a decision.');
    return copy(command);
  },
} satisfies Actions;
