// What a resume prompt adds about the repo.
import { shortLine } from '../../common/secrets';
import { shellWord } from '../../common/shell';
import type { Drift } from '../model/drift';
import { isAccountedFor, isWhole, lostFiles, type Loss, type Work } from '../model/work';
import { reasonClause } from './drift';
import { groupsOf, namesOf, survivingLines, whereabouts } from './work';

const MAX_FACT_CHARS = 300;
const MAX_NAMED_FILES = 10;

/** For a prompt with no room for more. */
export const SHORT_NEWS = 'The repo has moved on since; check it first.';

export const movedSentence = (folder: string): string =>
  `The repo is now at ${folder}; work there, whatever path the handoff names.`;

/** Names of branches and files come from outside, and may hold what a chat box or a shell would act on. */
const inert = (text: string): string => shortLine(text, MAX_FACT_CHARS).replace(/[`$\p{Cc}]/gu, '');

function workClause(work: Work | null, loss: Loss): string | null {
  if (loss === 'dismissed')
    return `the uncommitted work in ${namesOf(lostFiles(work))} was discarded on purpose`;
  if (!work?.holder || work.fate === 'in-tree') return null;
  const [files = [], ...others] = groupsOf(work);
  const subject = `${others.length > 0 ? 'part of ' : ''}the uncommitted work`;
  return `${subject} ${whereabouts(files[0]?.holder ?? work.holder, files)}${isAccountedFor(work) ? '' : survivingLines(files)}`;
}

export function driftSentence(
  { drift, work, isMerged }: { drift: Drift; work: Work | null; isMerged: boolean },
  loss: Loss,
  hasGates: boolean,
): string {
  const clauses = [
    ...drift.reasons.map(
      (reason) => (reason.kind === 'tree-changed' && workClause(work, loss)) || reasonClause(reason),
    ),
    ...(isMerged ? ['the recorded branch was merged'] : []),
  ];
  const facts = inert(clauses.join('; '));
  if (drift.verdict === 'needs-decision' || (loss && loss !== 'dismissed'))
    return `The repo has changed since (${facts}), so ask me before you change anything.`;
  return `The repo has drifted since (${facts}), so ${hasGates ? 'every gate is due again' : 'any checks that it reports are due again'}.`;
}

/** `target` is the handoff's path or id. */
export const rescueCommand = (target: string): string =>
  `handoff-desk rescue ${shellWord(target)} --to NEW_FOLDER`;

/** Null where all the work is accounted for, or its loss was meant. `command` is null without a snapshot. */
export function missingWorkSentence(work: Work | null, loss: Loss, command: string | null): string | null {
  if (!work || loss === 'dismissed') return null;
  const names = (files: Work['files']): string => inert(namesOf(files, MAX_NAMED_FILES));
  if (!command) {
    const absent = work.files.filter(({ doubt }) => doubt?.kind === 'absent');
    return absent.length > 0
      ? `The uncommitted work that it lists in ${names(absent)} is not here; ask me where it is.`
      : null;
  }
  if (loss)
    return `Uncommitted work was lost in ${names(lostFiles(work))}. Do not redo it; get it back with: ${command}`;
  const missing = work.files.filter((file) => !isWhole(file));
  return missing.length > 0
    ? `Not all of the uncommitted work in ${names(missing)} was found. To see it as it was, run: ${command}`
    : null;
}
