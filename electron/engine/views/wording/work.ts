import type { FileFateView } from '../../../../shared/detail';
import type { Lines } from '../../../../shared/handoff';
import { groupBy } from '../../../../shared/memo';
import { count, grouped, shortSha, someOf } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import type { Doubt, FileFate, Holder, Work } from '../../model/work';

export const namesOf = (files: FileFate[], most?: number, name = asItIs): string =>
  someOf(
    files.map(({ path }) => name(path)),
    most,
  );

export function linesIn(files: FileFate[]): Lines {
  const sum = (field: keyof Lines): number =>
    files.reduce((all, { lines }) => all + (lines?.[field] ?? 0), 0);
  return { found: sum('found'), total: sum('total') };
}

const partOf = (part: number, total: number): string =>
  part === total ? count(total, 'line') : `${grouped(part)} of ${count(total, 'line')}`;

/** ", where 38 of 41 lines are unchanged", or nothing where no lines were counted. */
export function unchangedLines(files: FileFate[], link: 'where' | 'and' = 'where'): string {
  const { found, total } = linesIn(files);
  if (found === 0 && total > 0) return ', with its lines rewritten';
  if (total <= 1) return '';
  const lines = found === total ? `all ${count(total, 'line')}` : partOf(found, total);
  return `, ${link} ${lines} ${found === 1 ? 'is' : 'are'} unchanged`;
}

export function lostLines(files: FileFate[]): string | null {
  const { found, total } = linesIn(files);
  return total > 0 ? partOf(total - found, total) : null;
}

/** What follows "Work lost". */
export function lossSummary(files: FileFate[]): string {
  const lines = files.every((file) => file.lines) && lostLines(files);
  return `${lines || 'Changes'} in ${namesOf(files, 2)}`;
}

/** What `git show` or `git stash apply` takes. */
export function refOf(holder: Holder | null): string | null {
  if (holder?.kind === 'stash') return holder.name;
  return holder?.kind === 'commit' || holder?.kind === 'autostash' ? holder.sha : null;
}

/** The commit that completes the work comes first. */
function commitsOf(files: FileFate[]): string {
  const commits = files.flatMap(({ holder }) => (holder?.kind === 'commit' ? holder : []));
  return someOf([...new Set(commits.sort((a, b) => a.order - b.order).map(({ sha }) => shortSha(sha)))]);
}

/** What follows the subject, for files that were found in the same kind of place. */
export function whereItWent(holder: Holder, files: FileFate[], work?: Work, name = asItIs): string {
  switch (holder.kind) {
    case 'tree':
      if (work?.isRemoved) return 'is still in the folder of its removed worktree';
      if (files[0]?.fate !== 'edited') return 'is still in the working tree';
      return files[0].isMoved ? 'has been moved since' : 'has been edited since';
    case 'index':
      return 'is only in the index now';
    case 'worktree':
      return `is in another worktree, ${name(holder.root)}`;
    case 'commit':
      return `was committed in ${commitsOf(files) || shortSha(holder.sha)}`;
    case 'stash':
      return `was stashed as ${holder.name}`;
    case 'autostash':
      return `was stashed as ${shortSha(holder.sha)} by the rebase or merge in progress`;
    case 'stray':
      return `may be in ${holder.ref ? name(holder.ref) : `${shortSha(holder.sha)}, a commit on no branch`}`;
  }
}

function doubtSentence(doubt: Doubt, files: FileFate[]): string {
  const what = files.length > 0 ? `the changes to ${namesOf(files)}` : 'all of the uncommitted work';
  switch (doubt.kind) {
    case 'not-recorded':
      return 'This handoff does not record the contents of its uncommitted files.';
    case 'unchecked':
      return 'We cannot look for the uncommitted work until the repo can be checked.';
    case 'no-snapshot':
      return 'The working tree has changed, and no commit or stash matches the uncommitted work. Without a checkpoint, we cannot tell where it went.';
    case 'absent':
      return `The handoff lists uncommitted work in ${namesOf(files, 10)}, and there is none here.`;
    case 'other-clone':
      return `This clone does not have ${what}. That work was left in ${doubt.root}, which we cannot find.`;
    case 'cap':
      return `We cannot tell where ${what} went, since there is too much to search.`;
    case 'not-comparable':
      return `We cannot tell where ${what} went, since those files cannot be compared.`;
    case 'scattered':
      return `We cannot tell where ${what} went: similar lines exist, but too few in any one place.`;
    case 'failed':
      return `We could not look for ${what}: ${doubt.cause.replace(/\.$/, '')}.`;
  }
}

/** Says so where a tool's own ref or the reflog has some of it. */
export function strayHint(files: FileFate[]): string {
  const hint = files.find(({ holder }) => holder)?.holder;
  return hint ? ` Some ${whereItWent(hint, files)}.` : '';
}

export const calmSentence = (files: FileFate[]): string =>
  `${files.length > 1 ? 'Changes' : 'The change'} to ${namesOf(files)} ${files.length > 1 ? 'were' : 'was'} removed later; History has a copy.${strayHint(files)}`;

const SUBJECTS = {
  all: 'The uncommitted work',
  first: 'Part of the uncommitted work',
  further: 'Other work',
};

function foundSentence(work: Work, holder: Holder, files: FileFate[], share: keyof typeof SUBJECTS): string {
  const [subject, names, where] = [SUBJECTS[share], namesOf(files), whereItWent(holder, files, work)];
  const named = share === 'all' ? subject : `${subject} (${names})`;
  if (files.every(({ fate }) => fate === 'in-tree')) return `${named} ${where}.`;
  if (holder.kind === 'tree') return `${subject} (${names}) ${where}${unchangedLines(files, 'and')}.`;
  return `${named} ${where}${unchangedLines(files)}.`;
}

/** Files that one sentence can speak of. */
const groupKey = ({ fate, holder, doubt, isMoved }: FileFate): string =>
  JSON.stringify([fate, doubt?.kind, isMoved, fate === 'lost' || fate === 'committed' ? null : holder]);

/** The groups that share the work's own fate come first. */
export function groupsOf(work: Work): FileFate[][] {
  const isMain = ([first]: FileFate[]): number => Number(first?.fate === work.fate);
  return [...groupBy(work.files, groupKey).values()].sort((a, b) => isMain(b) - isMain(a));
}

export const NONE_WHEN_FOUND = 'There were no uncommitted changes when we found it.';

/** With `isLossTold`, its lost files are left to the sentences about removals. */
export function workSentence(work: Work, isLossTold = false): string {
  if (work.fate === 'none') return 'The handoff left no uncommitted work.';
  const groups = groupsOf(work);
  const sentences = groups.flatMap((files, index) => {
    const [{ fate, holder, doubt }] = files as [FileFate];
    if (fate === 'lost') return isLossTold ? [] : calmSentence(files);
    if (doubt) return doubt.kind === work.doubt?.kind ? [] : doubtSentence(doubt, files);
    return holder
      ? foundSentence(
          work,
          holder,
          files,
          groups.length === 1
            ? 'all'
            : index === Number(groups[0]?.[0]?.fate === 'lost')
              ? 'first'
              : 'further',
        )
      : [];
  });
  if (work.doubt) sentences.push(doubtSentence(work.doubt, []));
  if (groups.length === 0 && work.holder)
    sentences.push(`The uncommitted work ${whereItWent(work.holder, [])}.`);
  return sentences.join(' ');
}

export const wordFileFate = ({ path, fate, holder, lines }: FileFate): FileFateView => ({
  path,
  fate,
  at: refOf(holder),
  worktree: holder?.kind === 'worktree' ? holder.root : null,
  lines,
});
