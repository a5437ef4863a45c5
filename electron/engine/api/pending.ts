// What waits in one worktree, for `status` and for the agents' hooks.
import type { Input } from '../../../shared/api/calls';
import { isOpen } from '../../../shared/handoff';
import { callersShell } from '../../common/shell';
import { untilSettledOr } from '../../common/timing';
import { readHookEvent } from '../agents';
import { typedCommand } from '../agents/common/shim';
import type { Check } from '../check/check';
import { checkAndKeep, checkWorktree, seekingWork } from '../check/stages';
import { hasLostWork } from '../check/standing';
import type { Desk } from '../desk/desk';
import { loadDesk } from '../desk/load';
import { worktreeAround } from '../repo/worktrees';
import { isGuarded, type Entry } from '../tasks/entry';
import { waitingOf } from '../views/notice';
import { reportOf } from '../views/report';
import { hasRow } from '../views/row';
import { notKeptSentence } from '../views/wording/loss';
import { noticeOf } from '../views/wording/notice';
import { isKeptIn, notKeptIn } from '../work/checkpoints/not-kept';
import type { Actions, Context } from './context';
import { entriesInWorktree, existingFolder, loadTarget, loadWorktree, namesFolder } from './targets';

/** A closed one waits too, if its work turns out to be lost. */
const mayWait = ({ store }: Desk, entry: Entry): boolean => isOpen(entry.state) || isGuarded(entry, store);

/** One that does not say which worktree it came from is no more this one's than another's. */
const waitsHere = (entry: Entry, check: Check | null): boolean =>
  (isOpen(entry.state) || hasLostWork(entry, check)) &&
  hasRow(entry, check) &&
  (check ? check.drift.obstacle?.kind !== 'which-worktree' : entry.whereabouts.isWorktreeKnown);

function notKeptAt({ store, settings }: Desk, folder: string): string | null {
  const worktree = worktreeAround(folder);
  const notKept = worktree && isKeptIn(settings.value, worktree.repo) && notKeptIn(store, worktree.root);
  return notKept ? notKeptSentence(notKept) : null;
}

async function start(
  { agent, input, waitMs }: Input<'agents.start'>,
  context: Context,
): Promise<object | null> {
  const giveUpAt = performance.now() + waitMs;
  const {
    agent: { hook: protocol },
    event,
  } = readHookEvent(agent, input);
  const { sessionId } = event;
  const folder = existingFolder(event.folders[0] ?? '.');
  // No server is asked, and outside a repo git is not asked about those below: either would keep the agent waiting.
  const desk = await loadDesk(
    worktreeAround(folder) ? { kind: 'repo', folder } : { kind: 'without-git' },
    context,
  );

  const entries = entriesInWorktree(desk, folder).filter((entry) => mayWait(desk, entry));

  let isWhole = false;
  const checking = desk.checker.check(
    entries,
    seekingWork(checkAndKeep, ({ state }) => isOpen(state)),
  );
  await untilSettledOr(
    giveUpAt - performance.now(),
    checking.catch(context.notices.report).then(() => (isWhole = true)),
  );
  if (!isWhole) context.notices.add(`The checks in ${folder} ran out of time.`);
  else desk.prune();

  // The one whose prompt was just copied is likely what this session is for, so it gets the room first.
  const resumedAt = ({ mark }: Entry): number => Date.parse(mark.resumedAt ?? '') || 0;
  const pending = entries
    .toSorted((a, b) => resumedAt(b) - resumedAt(a))
    .flatMap((entry) => {
      const check = desk.results.of(entry);
      const { session } = entry.handoff;
      const isItself = session !== undefined && session.id === sessionId;
      return waitsHere(entry, check) && !isItself ? waitingOf(desk, entry, check) : [];
    });
  const notice = noticeOf(pending, notKeptAt(desk, folder), typedCommand(callersShell()), Date.now());
  return notice ? protocol.reply(notice) : null;
}

export const pendingActions = {
  'agents.start': start,

  'report.status': async ({ target }, context) => {
    if (!namesFolder(target)) {
      const { desk, entry } = await loadTarget(target, context);
      const report = reportOf(desk, await desk.checkAfresh(entry.id));
      return { reports: [report], notKept: report.row.notKept };
    }
    const { desk, folder, entries } = await loadWorktree(target, context);
    const candidates = entries.filter((entry) => mayWait(desk, entry));
    await desk.checker.check(
      candidates,
      seekingWork(checkWorktree, () => true),
    );
    const reports = candidates.flatMap((entry) => {
      const check = desk.results.of(entry);
      return check && waitsHere(entry, check) ? reportOf(desk, { entry, check }) : [];
    });
    return { reports, notKept: notKeptAt(desk, folder) };
  },
} satisfies Actions;
