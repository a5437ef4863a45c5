// Worktrees that have been idle for a while, with work that has no handoff and exists nowhere else.
import pLimit from 'p-limit';
import { DETACHED, isOpen } from '../../../shared/handoff';
import type { LeftBehind, LeftBehindList } from '../../../shared/left-behind';
import { causeOf } from '../../common/errors';
import { shortenHome } from '../../common/paths';
import { cutBetweenWords, shortLine } from '../../common/secrets';
import { labelled } from '../agents';
import { worktreeEditedIn } from '../agents/sessions/edits';
import { lastRequestsIn, pastSessions, type LastRequest } from '../agents/sessions/last-requests';
import { DAY_MS } from '../base/time';
import { BranchSurvey } from '../check/branch/survey';
import { workOnlyIn, type OwnWork } from '../check/only-here';
import { SESSION_FORMAT } from '../formats';
import { wasIdle } from '../model/handoff';
import { isUnderAny } from '../repo/objects';
import { isBare, type Worktree } from '../repo/worktrees';
import { worktreeRootOf, type Entry } from '../tasks/entry';
import { handoffPathsIn, isSourceOn } from '../tasks/find/locations';
import { copiesIn } from '../work/checkpoints/rescue';
import { PARALLEL_WORKTREES } from './checker';
import type { Desk } from './desk';
import { knownWorktrees, pathId } from './places';

const MAX_REQUEST_CHARS = 300;

interface IdleWork extends OwnWork {
  worktree: Worktree;
  branch: string;
}

/** A task that is parked on another branch does not answer for what lies there now. */
const answersFor = (entry: Entry, root: string, branch: string): boolean =>
  isOpen(entry.state) &&
  !(entry.handoff.session && (entry.kept || wasIdle(entry.handoff))) &&
  worktreeRootOf(entry) === root &&
  (entry.baseline.branchWork?.branch ?? entry.baseline.branch ?? branch) === branch;

async function workIn(desk: Desk, worktree: Worktree, signal: AbortSignal): Promise<IdleWork | null> {
  const { root, repo: id } = worktree;
  const reader = await desk.checker.reader(root, signal);
  const { repo, ownBranch: branch } = reader;
  if (desk.catalog.byRepo.get(id.key)?.some((entry) => answersFor(entry, root, branch))) return null;
  const handoffs = handoffPathsIn([root], desk.settings.value);
  const copies = copiesIn(desk.store, root);
  const survey = new BranchSurvey(repo, desk.tips, handoffs, []);
  const work = await workOnlyIn(reader, survey, (path) => !handoffs.has(path) && !isUnderAny(path, copies));
  return work && { ...work, worktree, branch };
}

function viewOf(
  { worktree, branch, files, commits, at }: IdleWork,
  request: LastRequest | undefined,
  desk: Desk,
): LeftBehind {
  const { root, repo } = worktree;
  const since = Math.max(at, request?.at ?? 0);
  const hiddenAt = Date.parse(desk.settings.value.hiddenWork[root] ?? '');
  return {
    id: pathId(root),
    repo,
    worktree: root,
    branch: branch === DETACHED ? null : branch,
    idleSince: new Date(since).toISOString(),
    uncommittedFiles: files,
    unpushedCommits: commits,
    lastRequest: request
      ? {
          text: shortLine(cutBetweenWords(request.text, MAX_REQUEST_CHARS), MAX_REQUEST_CHARS),
          agent: labelled(request.agent),
        }
      : null,
    isHidden: since <= hiddenAt,
  };
}

export async function leftBehind(
  desk: Desk,
  isWanted: (worktree: Worktree) => boolean,
  signal: AbortSignal,
): Promise<LeftBehindList> {
  const isIdle = (time: number): boolean => Date.now() - time > DAY_MS;
  const faults: string[] = [];
  const sessions = isSourceOn(desk.settings.value, SESSION_FORMAT) ? await pastSessions(desk.summaries) : [];
  const folders = new Set(sessions.flatMap(({ startedIn }) => startedIn ?? []));
  desk.sessionRoots = [...folders].flatMap((folder) => worktreeEditedIn(folder) ?? []);
  const worktrees = knownWorktrees(desk).filter((worktree) => isWanted(worktree) && !isBare(worktree));
  const all = await pLimit(PARALLEL_WORKTREES).map(worktrees, (worktree) =>
    workIn(desk, worktree, signal).catch((error: unknown) => {
      signal.throwIfAborted();
      faults.push(
        `${shortenHome(worktree.root)} could not be checked: ${causeOf(error).replace(/\.?$/, '.')}`,
      );
      return null;
    }),
  );
  const found = all.flatMap((each) => (each && isIdle(each.at) ? each : []));
  const requests = await lastRequestsIn(
    found.map(({ worktree }) => worktree),
    sessions,
  );
  return {
    worktrees: found
      .map((each) => viewOf(each, requests.get(each.worktree.root), desk))
      .filter(({ idleSince }) => isIdle(Date.parse(idleSince)))
      .sort((a, b) => (a.idleSince < b.idleSince ? 1 : -1)),
    faults: faults.sort(),
  };
}
