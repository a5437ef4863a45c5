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
import { agentArguments, AGENTS } from '../launch/agents';
import { commandLine, type Launch } from '../launch/command';
import { adoptLoginPath } from '../launch/login-path';
import { openInTerminal } from '../launch/terminal';
import { isFolder } from '../system/files';
import type { Entry } from '../tasks/entry';
import { overviewOf } from '../views/overview';
import { promptOf } from '../views/prompt';
import { rowSummaryOf } from '../views/standing';
import { lossSummary } from '../wording/work';
import type { Actions, Context } from './context';

async function copy(text: string, { desktop, signal }: Context): Promise<Copied> {
  // Whoever gave up waiting may have copied something else since.
  signal.throwIfAborted();
  await desktop.copy(text);
  return { hasSecret: holdsSecret(text) };
}

async function freshPrompt(id: string, { watched }: Context): Promise<Checked & { prompt: string }> {
  const { entry, check } = await watched.monitor.checkAfresh(id);
  const prompt = promptOf(entry, check);
  if (!prompt)
    throw new DeskError('nothing-to-give', 'This handoff cannot be resumed. Its problems say why.');
  return { entry, check, prompt: prompt.text };
}

/** The user has the prompt, whether or not we can note that. */
const noteResumed = (id: string, { watched, notices }: Context): Promise<void> =>
  watched.desk.mark([id], { resumedAt: new Date().toISOString() }).catch(notices.report);

function launchOf({ folder, handoff }: Entry, prompt: string, agentId: string): Launch {
  const agent = AGENTS.find(({ id }) => id === agentId);
  if (!agent) throw new DeskError('bad-input', 'That agent is not one that we know.');
  if (!folder || !isFolder(folder))
    throw new DeskError('not-found', "This handoff's repo is not here. Locate it first.");
  // This text is bound for a terminal.
  const args = agentArguments(agent, escapeControls(prompt), folder, handoff.path);
  return { folder, program: agent.id, args };
}

export const resumeActions = {
  'handoff.copyPrompt': async ({ id }, context) => {
    const copied = await copy((await freshPrompt(id, context)).prompt, context);
    await noteResumed(id, context);
    return copied;
  },

  'handoff.copyCommand': async ({ id, agent, shell = localShell() }, context) => {
    const { entry, prompt } = await freshPrompt(id, context);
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
    const [{ entry, check, prompt }] = await Promise.all([freshPrompt(id, context), adoptLoginPath()]);
    if (hasLostWork(entry, check) && !isConfirmed)
      return { mustConfirm: `${LOST_LABEL}. ${lossSummary(check.work)}` };
    const isInDoubt =
      check.drift.verdict === 'needs-decision' ||
      mergedInto(entry, check) ||
      check.drift.obstacle?.kind === 'which-worktree';
    if (isInDoubt && !isConfirmed) return { mustConfirm: rowSummaryOf(entry, check) };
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
