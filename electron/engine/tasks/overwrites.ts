// Which stored revision a new text continues, and what it takes over from that.
import { isDeepStrictEqual } from 'node:util';
import { DETACHED } from '../../../shared/handoff';
import { linkStatOf } from '../base/files';
import { formatOf } from '../formats';
import { isHalfWritten, type Handoff } from '../model/handoff';
import type { Revision } from '../model/task';
import type { Repo } from '../repo/repo';
import type { TaskFolder, TaskFolders } from './locate/task-folder';
import type { Records } from './revisions';
import { continuesFile, isSameTask, topicWords } from './same-task';
import { byOrder } from './store/task-store';

const MAX_PREDECESSORS = 10;

/** Under the name that it has now. */
function branchNow(
  { mark, movedTo, branch, recorded, sawUntil }: Revision,
  repo: Repo | null,
): string | null {
  const name = mark.accepted?.branch ?? mark.restored?.branch ?? movedTo ?? branch;
  return name && name !== DETACHED && repo ? repo.logs.nameNow(name, recorded.commit, sawUntil) : name;
}

function isContinued(
  older: Revision,
  draft: Revision,
  handoff: Handoff,
  repo: Repo | null,
  { keptHandoffs }: Records,
): boolean {
  const { identity, isPassing, gist } = draft;
  if (
    gist === older.gist ||
    (identity && identity === older.identity) ||
    formatOf(handoff).traits?.isNeverSuperseded
  )
    return true;
  if (isPassing) return isHalfWritten(handoff);
  const [then, now] = [branchNow(older, repo), branchNow(draft, repo)];
  const isSameBranch = !then || !now || then === now || older.branch === draft.branch;
  if (!isSameBranch && older.recorded.branch && draft.recorded.branch && !repo?.isShared(then)) return false;
  const name = now ?? then;
  return continuesFile(keptHandoffs.of(older).handoff, handoff, {
    branch: !isSameBranch
      ? 'other'
      : name && name !== DETACHED && repo && !repo.isShared(name)
        ? 'own'
        : 'shared',
    hasEnded: Boolean(older.mark.doneAt) || (older.gone !== undefined && older.gone.how !== 'parked'),
    wasResumed: older.mark.resumedAt !== undefined,
  });
}

const stepOf = ({ nextStep }: Revision): string => topicWords(nextStep ?? '').join(' ');

/** What still holds of the revision before. */
export function inherited(older: Revision, draft: Revision, handoff: Handoff): Partial<Revision> {
  const { doneAt, restored, worktree, accepted } = older.mark;
  const common = { task: older.task, order: Math.max(draft.order, older.order + 1) };
  if (draft.gist === older.gist || (draft.identity && draft.identity === older.identity)) {
    const { subject, sawUntil, branch, movedTo, mergedInto } = older;
    return {
      ...common,
      subject,
      sawUntil,
      branch,
      movedTo,
      mergedInto,
      order: older.order + 1,
      mark: older.mark,
    };
  }
  // A checkout has brought back a text from before the one that we know.
  if ((handoff.committedAt ?? Infinity) + 1000 <= older.savedAt)
    return { task: older.task, order: Math.min(draft.order, older.order - 1) };
  const hasNewStep = handoff.session || (draft.nextStep !== null && stepOf(draft) !== stepOf(older));
  const hasSameBaseline = draft.recorded.commit !== null && isDeepStrictEqual(draft.recorded, older.recorded);
  return {
    ...common,
    mark: {
      ...(doneAt && !hasNewStep && { doneAt }),
      ...(hasSameBaseline && { restored, worktree, accepted }),
    },
  };
}

/** The last that lay in its slot, or else the one that it was moved from. */
export function predecessorOf(
  draft: Revision,
  handoff: Handoff,
  taskFolder: TaskFolder,
  taskFolders: TaskFolders,
  records: Records,
): Revision | undefined {
  const { ledger, repoOf } = records;
  const repo = taskFolder.repo && repoOf(taskFolder.repo);
  const isInRepo = ({ checkedIn, named }: Revision): boolean =>
    named === draft.named || !checkedIn || !repo || (taskFolders.at(checkedIn).repo ?? repo).key === repo.key;
  const inSlot = ledger
    .inSlot(draft.slot)
    .filter(({ isPassing, isApart }) => !isApart && (!isPassing || draft.isPassing));
  // One file serves many branches, so each task that has used it is asked, the latest first.
  const lastOfEach = [...new Map(inSlot.map((each) => [each.task, each])).values()].sort(byOrder).reverse();
  const [here, elsewhere] = [true, false].map((isHere) =>
    lastOfEach.filter((each) => (branchNow(each, repo) === branchNow(draft, repo)) === isHere),
  );
  const candidates = [...(here ?? []), ...(elsewhere ?? [])].slice(0, MAX_PREDECESSORS);
  const isTelling = (older: Revision): boolean =>
    older === candidates[0] || isSameTask(records.keptHandoffs.of(older).handoff, handoff);
  const sameTitle = candidates.filter(({ title }) => title === draft.title);
  return (
    [...sameTitle, ...candidates].find(
      (older) => isInRepo(older) && isTelling(older) && isContinued(older, draft, handoff, repo, records),
    ) ??
    (draft.isPassing
      ? undefined
      : ledger.withGist(draft.gist).findLast((older) => isInRepo(older) && !linkStatOf(older.path ?? '')))
  );
}
