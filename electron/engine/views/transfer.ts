// Plans and their outcomes, as the doors show them.
import { posix } from 'node:path';
import {
  TASK_ENDING,
  type ExportContents,
  type RestoreChoice,
  type Transferred,
} from '../../../shared/transfer';
import { hasDrifted, verdictLabel } from '../../../shared/verdict';
import { count, shortSha, size } from '../../../shared/wording';
import { shortenHome } from '../../common/paths';
import { shortDigest } from '../base/digest';
import type { Checked } from '../check/check';
import { alarmOf, badgeOf, hasLostWork, staleOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import type { Handoff } from '../model/handoff';
import type { Lacking, Start } from '../model/restore';
import { isRepoPath, LINK_MODE } from '../repo/objects';
import type { Export } from '../transfer/export';
import type { Later } from '../transfer/later';
import { filesFor, type Plan } from '../transfer/plan';
import type { Outcome } from '../transfer/restore';
import { bytesOf, hashesOf, isCarried, pathsOf, type PackedTask, type WorkFile } from '../transfer/task';
import { reasonClause, wordDrift } from './wording/drift';
import { lossSentence } from './wording/loss';
import * as words from './wording/transfer';
import { workSentence } from './wording/work';
import { lossViewOf } from './work';

function gapsOf({ work }: PackedTask): string[] {
  if (!work) return [words.NO_SNAPSHOT];
  return words.leftOutSentences(
    work.files.flatMap((file) => (isCarried(file) ? [] : file.path)),
    work.omitted,
  );
}

/** Without a snapshot, something is missing only if the handoff says that there was work. */
const hasAllWork = (task: PackedTask, { recorded, listedPaths }: Handoff): boolean =>
  task.work ? gapsOf(task).length === 0 : !recorded.fingerprint && !listedPaths?.length;

/** Work that is lost, stashed or committed is no later work. */
function laterWork({ check: { drift, work } }: Checked): string[] {
  const later = drift.reasons.filter(
    ({ kind }) =>
      kind === 'ahead' ||
      kind === 'rewritten' ||
      kind === 'rebased' ||
      (kind === 'tree-changed' &&
        (work?.fate === 'edited' || work?.fate === 'in-tree' || work?.fate === 'none')),
  );
  return later.length > 0
    ? [words.laterWorkSentence(later.map((reason) => reasonClause(reason)).join('; '))]
    : [];
}

const lackingSentences = ({ hasSubmodules, hasLargeFiles }: Lacking): string[] =>
  [hasSubmodules && words.NO_SUBMODULES, hasLargeFiles && words.NO_LARGE_FILES].flatMap((each) => each || []);

function laterLoss(desk: Desk, { entry, check }: Checked): string[] {
  const loss = lossViewOf(desk, entry, check);
  return loss && !loss.isBaseline ? [words.laterLossSentence(loss.checkpoint)] : [];
}

export function describeChoice(plan: Plan, start: Start, root: string): RestoreChoice {
  const { task, contents, source, pack, repo, barredFilters } = plan;
  const { laid, passedOver } = filesFor(task, start);
  const isLink = ({ kind, mode, gitMode = mode }: WorkFile): boolean =>
    kind === 'link' || (kind === 'file' && gitMode === LINK_MODE);
  const leadsOut = (link: WorkFile): boolean => {
    const target = bytesOf(contents, link).toString();
    return posix.isAbsolute(target) || !isRepoPath(posix.join(posix.dirname(link.path), target));
  };
  const outward = source || plan.checkpoint ? [] : laid.filter((file) => isLink(file) && leadsOut(file));
  const holder = !task.work && source?.check.work?.holder && source.check.work;
  return {
    label: words.choiceLabel(start, plan.checkpoint !== undefined),
    facts: [
      { label: 'Repo', text: shortenHome(repo.path) },
      { label: 'Worktree', text: shortenHome(root) },
      { label: 'Branch', text: words.branchText(start, task.branch) },
      { label: 'Commit', text: words.commitText(start, pack?.commits ?? 0) },
      ...(task.work ? [{ label: 'Uncommitted', text: words.filesText(laid) }] : []),
    ],
    warnings: [
      ...gapsOf(task),
      ...(holder ? [workSentence(holder)] : []),
      ...(source ? laterLoss(plan.desk, source) : []),
      ...(source && !start.tip ? laterWork(source) : []),
      ...(passedOver.length > 0 ? [words.passedOverSentence(pathsOf(passedOver))] : []),
      ...(outward.length > 0 ? [words.outwardLinksSentence(pathsOf(outward))] : []),
      ...(barredFilters.length > 0 ? [words.barredFiltersSentence(barredFilters, repo.path)] : []),
    ],
    stamp: shortDigest(JSON.stringify([repo.key, root, start, hashesOf(task), pathsOf(laid), barredFilters])),
  };
}

/** The verdict is that of a check made afterwards, and is never assumed. */
export function describeOutcome(
  { task, source }: Plan,
  start: Start,
  root: string,
  { checked: { entry, check }, hasSubmodules, hasLargeFiles }: Outcome,
): { message: string; warnings: string[]; isWhole: boolean } {
  const { drift, work } = check;
  const { summary, fix } = wordDrift(drift, work, staleOf(check), []);
  const label = verdictLabel(badgeOf(check), drift.basis, drift.observedAt !== null);
  const isLater = start.tip !== null || task.left !== undefined;
  const isOff = isLater ? hasLostWork(entry, check) : hasDrifted(drift.verdict);
  const alarm = alarmOf(check);
  const doubt =
    isOff && isLater && alarm
      ? lossSentence(alarm)
      : (isOff || fix) && `${summary}. ${fix?.text ?? ''}`.trim();
  return {
    message: `${source ? 'Restored' : 'Imported'} "${entry.handoff.title}" in ${shortenHome(root)}: ${label}.`,
    warnings: [...(doubt ? [doubt] : []), ...lackingSentences({ hasSubmodules, hasLargeFiles })],
    isWhole: hasAllWork(task, entry.handoff) && !isOff,
  };
}

export const describeCheckpointOutcome = (
  { task }: Plan,
  root: string,
  lacking: Lacking,
): Pick<Transferred, 'message' | 'warnings' | 'isWhole'> => ({
  message: `Restored ${task.title.toLowerCase()} in ${shortenHome(root)}.`,
  warnings: lackingSentences(lacking),
  isWhole: gapsOf(task).length === 0,
});

const fileNote = ({ kind, size: bytes }: WorkFile): string =>
  kind === 'file' ? size(bytes) : kind === 'link' ? 'Symlink' : 'Deleted';

function fileName({ title }: PackedTask): string {
  const name = title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.slice(0, 8)
    .join('-')
    .slice(0, 60);
  return `${name ?? 'task'}${TASK_ENDING}`;
}

export function describeExport(
  desk: Desk,
  { task, reader, unpushed, addsLargeFiles, secrets, stashes }: Export,
  source: Checked,
  later: Later | null,
): ExportContents {
  const { title, handoff, branch, commit, answers, note, work } = task;
  const files = (work?.files ?? []).filter(isCarried);
  const { commits, bases } = unpushed;
  const none = 'None, since a remote has them all';
  const laterWork = later && words.laterText(later);
  const loss = lossViewOf(desk, source.entry, source.check);
  return {
    title,
    laterWork,
    name: fileName(task),
    facts: [
      {
        label: 'Repo',
        text: `${reader.repo.name}, ${branch ? `on ${branch} ` : ''}at ${shortSha(commit)}`,
      },
      {
        label: 'Handoff',
        text:
          handoff.files.map(({ path }) => posix.basename(path)).join(', ') || `${handoff.path}, as committed`,
      },
      ...(answers.length > 0 ? [{ label: 'Answers', text: count(answers.length, 'answer') }] : []),
      ...(note ? [{ label: 'Note', text: 'Yours, for the next agent' }] : []),
      {
        label: 'Commits',
        text:
          commits.length === 0
            ? none
            : `${count(commits.length, 'commit')}${bases.length > 0 ? ' that no remote has' : ': the whole history, since no remote has any'}`,
      },
      ...(work ? [{ label: 'Uncommitted', text: words.filesText(files) }] : []),
    ],
    commits,
    files: files
      .map((file) => ({ path: file.path, note: fileNote(file) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
    secrets: words.secretsSentence(secrets.places, secrets.isPartial),
    warnings: [
      ...gapsOf(task),
      ...(addsLargeFiles ? [words.LARGE_FILES_STAY] : []),
      ...(laterWork && task.left === undefined ? [words.laterWorkStaysSentence(laterWork)] : []),
      ...(loss && (!loss.isBaseline || task.left !== undefined) ? [words.LOSS_STAYS] : []),
      ...(stashes.length > 0 ? [words.stashesStaySentence(stashes)] : []),
    ],
    isWhole: hasAllWork(task, source.entry.handoff) && !addsLargeFiles,
  };
}
