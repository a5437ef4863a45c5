// The ways to resume a handoff. Each checks the repo first, so that the prompt's drift sentence is true.
import { DeskError } from '../../../shared/api/errors';
import { LOST_LABEL } from '../../../shared/verdict';
import type { Copied } from '../../../shared/views';
import { escapeControls } from '../../common/controls';
import { findProgram } from '../../common/programs';
import { holdsSecret } from '../../common/secrets';
import { localShell } from '../../common/shell';
import { hasLostWork } from '../checks/loss';
import { mergedInto } from '../checks/standing';
import type { Checked } from '../desk/desk';
import type { Audience } from '../formats/common/format';
import { agentArguments, AGENTS, agentWithId, audienceOf } from '../launch/agents';
import { commandLine, type Launch } from '../launch/command';
import { adoptLoginPath } from '../launch/login-path';
import { openInTerminal } from '../launch/terminal';
import { isFolder } from '../system/files';
import type { Entry } from '../tasks/entry';
import { overviewOf } from '../views/overview';
import { promptOf, type ResumePrompt } from '../views/prompt';
import { rowSummaryOf } from '../views/standing';
import { lossSummary } from '../wording/work';
import type { Actions, Context } from './context';

async function copy(text: string, { desktop, signal }: Context): Promise<Copied> {
  // Whoever gave up waiting may have copied something else since.
  signal.throwIfAborted();
  await desktop.copy(text);
  return { hasSecret: holdsSecret(text) };
}

async function freshPrompt(
  id: string,
  audience: Audience,
  { watched }: Context,
): Promise<Checked & { prompt: ResumePrompt }> {
  const { entry, check } = await watched.monitor.checkAfresh(id);
  const prompt = promptOf(entry, check, audience);
  if (!prompt)
    throw new DeskError('nothing-to-give', 'This handoff cannot be resumed. Its problems say why.');
  return { entry, check, prompt };
}

const launchFor = (agent: string): Audience => ({ agent: agentWithId(agent).id, isLaunch: true });

/** The user has the prompt, whether or not we can note that. */
const noteResumed = (id: string, { watched, notices }: Context): Promise<void> =>
  watched.desk.mark([id], { resumedAt: new Date().toISOString() }).catch(notices.report);

function launchOf({ handoff }: Entry, { text, folder }: ResumePrompt, agentId: string): Launch {
  const agent = agentWithId(agentId);
  if (!folder || !isFolder(folder))
    throw new DeskError('not-found', "This handoff's repo is not here. Locate it first.");
  // This text is bound for a terminal.
  const args = agentArguments(agent, escapeControls(text), folder, handoff.path);
  return { folder, program: agent.id, args };
}

export const resumeActions = {
  'handoff.copyPrompt': async ({ id }, context) => {
    const { prompt } = await freshPrompt(id, audienceOf(context.watched.desk.preferences.agent), context);
    const copied = await copy(prompt.text, context);
    await noteResumed(id, context);
    return copied;
  },

  'handoff.copyCommand': async ({ id, agent, shell = localShell() }, context) => {
    const { entry, prompt } = await freshPrompt(id, launchFor(agent), context);
    const copied = await copy(commandLine(launchOf(entry, prompt, agent), shell), context);
    await noteResumed(id, context);
    return copied;
  },

  'handoff.copyExtra': ({ id, index }, context) => {
    const extra = context.watched.desk.entry(id).handoff.extras?.[index];
    if (!extra) throw new DeskError('nothing-to-give', 'There is nothing more to copy.');
    return copy(extra.text, context);
  },

  'handoff.copyWayBack': async ({ id }, context) => {
    const command = (await overviewOf(context.watched.desk, id, context.signal)).decision?.command;
    if (!command) throw new DeskError('nothing-to-give', 'The repo no longer needs a decision.');
    return copy(command, context);
  },

  'handoff.launch': async ({ id, agent, isConfirmed }, context) => {
    const { desk } = context.watched;
    const [{ entry, check, prompt }] = await Promise.all([
      freshPrompt(id, launchFor(agent), context),
      adoptLoginPath(),
    ]);
    if (hasLostWork(entry, check) && !isConfirmed)
      return { mustConfirm: `${LOST_LABEL}. ${lossSummary(check.work)}` };
    const isInDoubt =
      check.drift.verdict === 'needs-decision' ||
      mergedInto(entry, check) ||
      check.drift.obstacle?.kind === 'which-worktree';
    if (isInDoubt && !isConfirmed) return { mustConfirm: rowSummaryOf(entry, check) };
    if (entry.handoff.readFrom && !isConfirmed)
      return {
        mustConfirm: `The handoff is up to date only on ${entry.handoff.readFrom}, which is not checked out`,
      };
    const launch = launchOf(entry, prompt, agent);
    const program = findProgram(launch.program);
    if (!program) throw new DeskError('desktop', `${launch.program} is not on your shell's PATH.`);
    context.signal.throwIfAborted();
    await openInTerminal({ ...launch, program }, desk.preferences.terminal, desk.dataFolder);
    await noteResumed(id, context);
    await desk.settings.update((settings) => ({
      ...settings,
      preferences: { ...settings.preferences, agent },
    }));
    return { mustConfirm: null };
  },

  'system.agents': async () => {
    await adoptLoginPath();
    return AGENTS.map(({ id, label }) => ({ id, label, isInstalled: findProgram(id) !== null }));
  },
} satisfies Actions;
