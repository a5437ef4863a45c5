// The ways to resume a handoff. Each checks the repo first, so that the prompt's drift sentence is true.
import { clipboard } from 'electron';
import type { Copied, Request } from '../../shared/ipc';
import type { Entry } from '../engine/tasks/entries';
import type { Check } from '../engine/checks/check';
import type { Desk } from '../engine/desk';
import { agentArguments, AGENTS } from '../engine/launch/agents';
import { commandLine, type Launch } from '../engine/launch/command';
import { adoptLoginPath } from '../engine/launch/login-path';
import { openInTerminal } from '../engine/launch/terminal';
import { causeOf, DeskError } from '../common/errors';
import { isFolder } from '../engine/system/files';
import { findProgram } from '../common/programs';
import { escapeControls } from '../common/controls';
import { maskSecrets } from '../common/secrets';
import { localShell } from '../common/shell';
import { promptOf } from '../engine/views/prompt';

export async function copyText(text: string): Promise<Copied> {
  await clipboard.writeText(text);
  return { hasSecret: maskSecrets(text) !== text };
}

async function freshPrompt(desk: Desk, id: string): Promise<{ entry: Entry; check: Check; prompt: string }> {
  const { entry, check } = await desk.checkAfresh(id);
  const prompt = promptOf(entry, check);
  if (prompt === null) throw new DeskError('This handoff cannot be resumed. Its problems say why.');
  return { entry, check, prompt };
}

/** The user has the prompt, whether or not we can note that. */
async function noteResumed(desk: Desk, id: string): Promise<void> {
  await desk
    .mark([id], { resumedAt: new Date().toISOString() })
    .catch((error: unknown) => desk.notify(causeOf(error)));
}

function launchOf({ folder, handoff }: Entry, prompt: string, agentId: string): Launch {
  const agent = AGENTS.find(({ id }) => id === agentId);
  if (!agent) throw new DeskError('That agent is not one that we know.');
  if (!folder || !isFolder(folder)) throw new DeskError("This handoff's repo is not here. Locate it first.");
  // This text is bound for a terminal.
  return {
    folder,
    program: agent.id,
    args: agentArguments(agent, escapeControls(prompt), folder, handoff.path),
  };
}

export async function copyPrompt(desk: Desk, id: string): Promise<Copied> {
  const copied = await copyText((await freshPrompt(desk, id)).prompt);
  await noteResumed(desk, id);
  return copied;
}

export async function copyCommand(
  desk: Desk,
  { id, agent, shell = localShell() }: Request<'handoff.copyCommand'>,
): Promise<Copied> {
  const { entry, prompt } = await freshPrompt(desk, id);
  const copied = await copyText(commandLine(launchOf(entry, prompt, agent), shell));
  await noteResumed(desk, id);
  return copied;
}

export async function launchAgent(
  desk: Desk,
  { id, agent, isConfirmed }: Request<'handoff.launch'>,
): Promise<{ mustConfirm: string | null }> {
  const [{ entry, check, prompt }] = await Promise.all([freshPrompt(desk, id), adoptLoginPath()]);
  if (check.drift.verdict === 'needs-decision' && !isConfirmed)
    return { mustConfirm: maskSecrets(check.drift.summary) };
  const launch = launchOf(entry, prompt, agent);
  const program = findProgram(launch.program);
  if (!program) throw new DeskError(`${launch.program} is not on your shell's PATH.`);
  await openInTerminal({ ...launch, program }, desk.preferences.terminal, desk.dataFolder);
  await noteResumed(desk, id);
  await desk.settings.update((settings) => ({
    ...settings,
    preferences: { ...settings.preferences, agent },
  }));
  return { mustConfirm: null };
}
