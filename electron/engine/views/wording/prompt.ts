// What an agent is told about the repo, in a prompt or a notice. All that comes from the repo is quoted.
import { DETACHED, type AnsweredQuestion, type StaleFile } from '../../../../shared/handoff';
import { groupBy } from '../../../../shared/memo';
import { grouped, shortSha } from '../../../../shared/wording';
import { oneLine } from '../../../common/controls';
import { lastName } from '../../../common/paths';
import { quotedName, quotedPath, quotedText, type Naming } from '../../../common/quoting';
import { shortLine } from '../../../common/secrets';
import { shellWord } from '../../../common/shell';
import type { Merge, RemoteNews } from '../../model/branch';
import { isParked, type Drift } from '../../model/drift';
import type { Staleness } from '../../model/stale';
import type { Absence, Accepted, Finish } from '../../model/task';
import type { Whereabouts } from '../../model/whereabouts';
import { isAccountedFor, stashesOf, type Removal, type Work } from '../../model/work';
import { remoteClauses } from './branch';
import { reasonClause } from './drift';
import { NONE_IN_ITS_FILES, staleFate } from './stale';
import { finishSummary } from './task';
import { groupsOf, namesOf, unchangedLines, whereItWent } from './work';

const MAX_NAME_CHARS = 120;
const MAX_QUESTION_CHARS = 300;
const MAX_NAMED_FILES = 5;

/** A prompt is the user's own word, and a notice is ours. */
export type Voice = 'me' | 'the user';

/** For a prompt with no room for more. */
export const SHORT_NEWS = 'The repo has moved on since; check it first.';

const name: Naming = (text) => quotedName(shortLine(text, MAX_NAME_CHARS));

function workClause(work: Work | null, alarm: Removal | null): string | null {
  if (alarm?.settled === 'dismissed')
    return `the uncommitted work in ${namesOf(alarm.files, undefined, name)} was discarded on purpose`;
  if (!work?.holder || work.fate === 'in-tree') return null;
  const [files = [], ...others] = groupsOf(work);
  const subject = `${others.length > 0 ? 'part of ' : ''}the uncommitted work`;
  return `${subject} ${whereItWent(files[0]?.holder ?? work.holder, files, work, name)}${isAccountedFor(work) ? '' : unchangedLines(files)}`;
}

interface FolderFacts {
  whereabouts: Whereabouts;
  /** Where it is checked. `isMissing` says that this is no folder. */
  folder: string | null;
  isMissing: boolean;
}

/** Where the folder that the handoff names is not the one to work in. This is never dropped to fit. */
export function folderWarning({ whereabouts, folder, isMissing }: FolderFacts, voice: Voice): string | null {
  const { relocation, restoration, isWithoutWorktree, isWorktreeKnown } = whereabouts;
  if (!folder) return null;
  const here = quotedPath(folder);
  if (isMissing) return `Its folder, ${here}, does not exist here; ask ${voice} where the repo is.`;
  if (!isWorktreeKnown) return `It does not say which worktree it came from; ask ${voice}.`;
  if (restoration && !isWithoutWorktree) {
    const onBranch = restoration.branches ? `, on the branch ${name(restoration.branches.own)}` : '';
    return `The task was restored in ${here}${onBranch}. Work there, whatever path or branch the handoff names: that difference is no drift. Ignored files, such as .env and dependencies, did not come along.`;
  }
  if (!relocation) return null;
  const from = quotedPath(relocation.from);
  if (isWithoutWorktree)
    return `Its worktree, ${from}, no longer exists. Its repo is at ${here}, which does not have this task checked out.`;
  const lead =
    relocation.kind === 'by-branch'
      ? 'Its branch has moved to another worktree. It'
      : `${from} does not exist here as a repo. The repo`;
  return `${lead} is now at ${here}; work there, whatever path the handoff names.`;
}

export const worktreeSentence = (root: string): string => `Work in ${quotedPath(root)}.`;

export const remoteSentence = (remote: RemoteNews | null): string | null => {
  const clauses = remoteClauses(remote, name);
  return clauses.length > 0 ? `As last fetched: ${clauses.join('; ')}.` : null;
};

export const finishedSentence = (finish: Finish): string =>
  `The task looks finished (${finishSummary(finish, name).replace(/^(Its|The) /, (word) => word.toLowerCase())}), so ask me before you change anything.`;

export function keptSentence(path: string, absence: Absence | null): string {
  const why =
    absence?.kind === 'stashed'
      ? `is in ${absence.stash}`
      : absence?.kind === 'overwritten'
        ? 'now holds another task'
        : 'is not there now';
  return `That is a saved copy, not to be edited: the handoff's own file, ${name(lastName(path))}, ${why}.`;
}

export const begunFromSentence = (path: string): string =>
  `That session began from the handoff ${quotedPath(path)}; read it first.`;

export function acceptedSentence({ reasons, branch, commit }: Accepted, voice: Voice): string {
  const facts = reasons.map((reason) => reasonClause(reason, name)).join('; ');
  return `${voice === 'me' ? 'I have' : 'The user has'} looked at what changed since the handoff${facts && ` (${facts})`}, and decided that it is fine: carry on from ${shortSha(commit)}${branch === DETACHED ? '' : ` on ${name(branch)}`}, even if a check in the handoff says to stop.`;
}

export function driftSentence(
  { drift, work, merge }: { drift: Drift; work: Work | null; merge: Merge | null },
  { isUntouched }: Staleness,
  alarm: Removal | null,
  hasGates: boolean,
): string {
  const aboutWork = workClause(work, alarm);
  const clauses = [
    ...drift.reasons.map(
      (reason) =>
        (reason.kind === 'tree-changed' && aboutWork) ||
        reasonClause(reason, name) + (reason.kind === 'ahead' && isUntouched ? NONE_IN_ITS_FILES : ''),
    ),
    ...(drift.isAway && aboutWork ? [aboutWork] : []),
    ...(merge ? [`its commits are in ${name(merge.into)} already`] : []),
  ];
  const facts = clauses.join('; ');
  if (isParked(drift))
    return `The task is parked (${facts}), so ask me before you switch branches or change anything.`;
  if (drift.verdict === 'needs-decision' || (alarm && alarm.settled !== 'dismissed'))
    return `The repo has changed since (${facts}), so ask me before you change anything.`;
  return `The repo has drifted since (${facts}), so ${hasGates ? 'every gate is due again' : 'any checks that it reports are due again'}.`;
}

/** It names as many files as fit in `room`, and always one. */
export function staleSentences(files: StaleFile[], room: number, handoff = 'the handoff'): string | null {
  const clauseOf = (file: StaleFile): string =>
    `${name(file.path)} ${staleFate({ ...file, on: null }, name)}`;
  let length = 0;
  const named = files.filter((file, index) => (length += clauseOf(file).length) <= room || index === 0);
  const sentences = [...groupBy(named, ({ on }) => on)].map(([on, own]) => {
    const lead = on ? `On ${name(on)}, whose changes the task does not have yet` : `Since ${handoff}`;
    return `${lead}, ${own.map(clauseOf).join('; ')}.`;
  });
  const more = files.length - named.length;
  if (more > 0) sentences.push(`${grouped(more)} more of its files changed.`);
  return sentences.join(' ') || null;
}

/** A task that is not checked out must have its branch first. */
export function stashSentence(work: Work | null, { isAway }: Drift): string | null {
  const commands = stashesOf(work).map((stash) => `git stash apply ${shellWord(stash)}`);
  if (commands.length === 0) return null;
  return `${isAway ? 'Once on its branch' : 'Before resuming it'}, apply its stashed work (${commands.join(', then ')}).`;
}

/** `target` is the handoff's path or id. */
export const rescueCommand = (target: string): string =>
  `handoff-desk rescue ${shellWord(target)} --to NEW_FOLDER`;

/** Null where the work was carried on, or its loss was meant. `command` rescues it. */
export function missingWorkSentence(
  work: Work | null,
  alarm: Removal | null,
  command: string,
  voice: Voice,
): string | null {
  const names = (files: Work['files']): string => namesOf(files, MAX_NAMED_FILES, name);
  if (alarm?.settled === 'dismissed') return null;
  if (alarm) {
    const way = alarm.canBeRescued
      ? `Do not redo it; get it back with: ${command}`
      : `No copy of it could be kept; ask ${voice}.`;
    return `${work?.fate === 'lost' ? 'Uncommitted' : 'Later uncommitted'} work was lost in ${names(alarm.files)}. ${way}`;
  }
  const absent = work?.files.filter(({ doubt }) => doubt?.kind === 'absent') ?? [];
  if (absent.length > 0)
    return `The uncommitted work that it lists in ${names(absent)} is not here; ask ${voice} where it is.`;
  const unknown = work?.isFromSnapshot
    ? work.files.filter(({ fate, isKept }) => fate === 'unknown' && isKept)
    : [];
  return unknown.length > 0
    ? `Not all of the uncommitted work in ${names(unknown)} was found. To see it as it was, run: ${command}`
    : null;
}

export const ANSWERS_LEFT_OUT =
  'This prompt is a command or a fixed text, so it cannot include your answers or your note. Tell the agent yourself, unless it is connected: then it gets them when it starts.';

/** Answers and a note are the user's own text, so they stay as they were typed. */
export function answersSentence(questions: AnsweredQuestion[], note: string | null): string | null {
  const closed = (typed: string): string => oneLine(typed).replace(/[^.!?。]$/u, '$&.');
  const answers = questions.flatMap(({ text, answer }) =>
    answer === null
      ? []
      : `To ${quotedText(text.replace(/[`$]/g, ''), MAX_QUESTION_CHARS)} my answer is: ${closed(answer)}`,
  );
  return [...answers, ...(note ? [`A note from me: ${closed(note)}`] : [])].join(' ') || null;
}

/** For answers that are too long for a prompt. */
export const answersPointer = (target: string): string =>
  `I have left answers or a note. Read them first, with: handoff-desk status ${shellWord(target)}`;
