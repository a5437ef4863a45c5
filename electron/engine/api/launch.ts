// Starting an agent on a handoff or on an interrupted session.
import type { Launched } from '../../../shared/agents';
import { DeskError } from '../../../shared/api/errors';
import { BLANK_DRAFT, maskedText } from '../../../shared/draft';
import { upsert } from '../../../shared/memo';
import { LOST_LABEL } from '../../../shared/verdict';
import { causeOf } from '../../common/errors';
import { findProgram } from '../../common/programs';
import { AGENTS, knownAgent, labelled } from '../agents';
import { programOf, type Adapter } from '../agents/common/adapter';
import { variablesFor } from '../agents/common/home';
import { usersPath } from '../agents/launch/login-path';
import { findStarter, startAgent, type Assignment, type Starter } from '../agents/launch/start';
import { isFolder } from '../base/files';
import type { Checked } from '../check/check';
import { finishOf, isCleanRebase, shownAlarm } from '../check/standing';
import { writeHandoff } from '../desk/compose';
import type { Desk } from '../desk/desk';
import { opennessOf, runningNames, stillOpenSentence, whyNotResume } from '../views/agents';
import { rowSummaryOf } from '../views/standing';
import { lossSummary } from '../views/wording/work';
import { composeContinuation } from './compose';
import type { Actions, Context } from './context';
import { launchOf, presentFolder } from './resume';

type Started = Omit<Extract<Launched, { isStarted: true }>, 'isStarted'>;

/** By the handoff's id. A launch takes seconds, and a second click meanwhile must not start another. */
const underWay = new Map<string, Promise<Launched>>();

function doubtAbout({ entry, check }: Checked): string | null {
  const alarm = shownAlarm(entry, check);
  if (alarm) return `${LOST_LABEL}. ${lossSummary(alarm.files)}`;
  const { verdict, obstacle } = check.drift;
  const needsDecision = verdict === 'needs-decision' && !isCleanRebase(check);
  if (needsDecision || finishOf(check) || obstacle?.kind === 'which-worktree') return rowSummaryOf(check);
  const { readFrom } = entry.handoff;
  return readFrom ? `The handoff is up to date only on ${readFrom}, which is not checked out` : null;
}

/** Unless the user must be asked first, `go` starts the agent and gives the id of the handoff that it got. */
function launch(
  {
    id,
    agent,
    isConfirmed,
    isResuming,
  }: { id: string; agent: Adapter; isConfirmed: boolean; isResuming?: boolean },
  { live: { desk, monitor }, signal }: Context,
  go: (checked: Checked, starter: Starter) => Promise<Started>,
): Promise<Launched> {
  const run = async (): Promise<Launched> => {
    const checked = await monitor.checkAfresh(id);
    desk.lookForAgents();
    const { entry } = checked;
    const openness = entry.handoff.session ? opennessOf(entry) : 'closed';
    const refusal = isResuming && whyNotResume(entry, openness);
    if (refusal) throw new DeskError('nothing-to-give', refusal);
    const starter = await findStarter(agent, desk.preferences.terminal);
    const stillOpen = stillOpenSentence(entry, openness);
    const [doubt, running] = [doubtAbout(checked), runningNames(desk, entry)];
    if ((doubt || running || stillOpen) && !isConfirmed)
      return { isStarted: false, doubt, running, stillOpen };
    signal.throwIfAborted();
    return { isStarted: true, ...(await go(checked, starter)) };
  };
  return upsert(underWay, id, () => run().finally(() => underWay.delete(id)));
}

async function start(
  id: string,
  starter: Starter,
  folder: string,
  task: Assignment,
  desk: Desk,
): Promise<Started> {
  await startAgent(starter, folder, task);
  const at = new Date().toISOString();
  // The agent runs, whether or not we can note that.
  await desk
    .mark([id], { resumedAt: at, launch: { agent: starter.agent.id, at } })
    .catch(desk.notices.report);
  desk.lookForAgents();
  return { id };
}

export async function startOnHandoff(checked: Checked, starter: Starter, desk: Desk): Promise<Started> {
  const { folder, ...task } = launchOf(checked, starter.agent);
  const started = await start(checked.entry.id, starter, folder, task, desk);
  await desk.settings
    .update((settings) => ({
      ...settings,
      preferences: { ...settings.preferences, agent: starter.agent.id },
    }))
    .catch(desk.notices.report);
  return started;
}

/** Another agent cannot open the session, so it gets a handoff that is written from it. */
async function continueSession(
  session: Checked,
  starter: Starter,
  isBrief: boolean | undefined,
  context: Context,
): Promise<Started> {
  const { live, signal } = context;
  const folder = presentFolder(session.entry.folder);
  // A handoff needs a commit. Without one, the agent is pointed at the transcript.
  const { worktree } = session.entry;
  if (!worktree || !live.desk.catalog.repoOf(worktree.repo).commitAt(worktree))
    return startOnHandoff(session, starter, live.desk);
  const composed = await composeContinuation(
    live.desk,
    session,
    { folder, draft: BLANK_DRAFT, isBrief },
    signal,
  );
  const { masked } = composed;
  const told = masked ? ` ${maskedText(masked)}` : '';
  const { id, message } = await context.door.takeIn(await writeHandoff(composed));
  if (!id)
    throw new DeskError('not-found', `A handoff was written, and no agent was started. ${message}${told}`);
  try {
    const started = await startOnHandoff(await live.monitor.checkAfresh(id), starter, live.desk);
    return { ...started, ...(masked && { masked }) };
  } catch (error) {
    throw new DeskError(
      'desktop',
      `${causeOf(error)} The handoff was written, and can be opened from the list.${told}`,
    );
  }
}

export const launchActions = {
  'handoff.launch': (input, context) =>
    launch({ ...input, agent: knownAgent(input.agent) }, context, (checked, starter) =>
      checked.entry.handoff.session
        ? continueSession(checked, starter, input.isBrief, context)
        : startOnHandoff(checked, starter, context.live.desk),
    ),

  'handoff.resumeSession': (input, context) => {
    const { session } = context.live.desk.entry(input.id).handoff;
    if (!session) throw new DeskError('nothing-to-give', 'This handoff is not a session.');
    const agent = knownAgent(session.agent);
    return launch({ ...input, agent, isResuming: true }, context, ({ entry }, starter) => {
      // An agent may look for a session under the folder that it was started in.
      const folder = presentFolder(isFolder(session.startedIn ?? '') ? session.startedIn : entry.folder);
      const home = agent.transcripts?.home;
      const variables = home && session.home ? variablesFor(home, session.home) : {};
      return start(entry.id, starter, folder, { sessionId: session.id, variables }, context.live.desk);
    });
  },

  'system.agents': async () => {
    const searchPath = await usersPath();
    return AGENTS.map((agent) => ({
      ...labelled(agent),
      isInstalled: findProgram(programOf(agent), searchPath) !== null,
    }));
  },
} satisfies Actions;
