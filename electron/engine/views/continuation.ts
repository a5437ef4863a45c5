// A checked handoff, as what a new one must say of it.
import type { Commit } from '../../../shared/handoff';
import type { Checked } from '../check/check';
import { alarmOf, staleOf } from '../check/standing';
import { carriedOf, formatOf, WRITER } from '../formats';
import type { Continuation } from '../model/continuation';
import type { Stale } from '../model/stale';
import type { GitTarget } from '../repo/git/limit';
import { listCommits, resolveCommit } from '../repo/history';
import { noteOf, questionsOf, readablePathOf } from '../tasks/entry';
import { rescueCommandFor } from './prompt';
import { rowSummaryOf } from './standing';
import { missingWorkSentence, staleSentences } from './wording/prompt';
import { workSentence } from './wording/work';

const ROOM_FOR_FILES = 1500;

async function commitsSince(
  { check: { drift, baseline } }: Checked,
  at: GitTarget,
  to: string,
): Promise<Commit[] | null> {
  const start = drift.range ? drift.range.from : baseline.commit;
  const from = start && (await resolveCommit(at, start));
  const isKnown = from || (drift.range && !start);
  return isKnown ? listCommits(at, { from, to }, WRITER.maxCommits + 1) : null;
}

function warningsOf({ entry, check }: Checked): string[] {
  const { work, drift } = check;
  const isOutdated = ({ isCited, on, change, lines }: Stale): boolean =>
    isCited && !on && (change !== 'changed' || lines.length > 0);
  const stale = staleSentences(
    staleOf(check).files.filter(isOutdated),
    ROOM_FOR_FILES,
    'the earlier handoff',
  );
  return [
    drift.verdict === 'needs-decision' && `Since the earlier handoff: ${rowSummaryOf(check)}.`,
    // The new handoff has a new baseline, at which these paths would never resolve.
    stale,
    missingWorkSentence(work, alarmOf(check), rescueCommandFor(entry), 'me') ??
      (work?.fate === 'stashed' && workSentence(work)),
  ].flatMap((warning) => warning || []);
}

/** `at` is the worktree that the new handoff is for, and `to` the commit that it records. */
export async function continuationOf(
  checked: Checked,
  at: GitTarget,
  to: string,
  isBrief: boolean,
): Promise<Continuation> {
  const { entry } = checked;
  const { handoff } = entry;
  const { revision, nextStep } = handoff;
  const given = entry.begunFrom?.handoff;
  const { title, gates } = given ?? handoff;
  const own = carriedOf(handoff, isBrief);
  const carried = given && carriedOf(given);
  return {
    path: readablePathOf(entry),
    revision,
    title,
    nextStep,
    isBrief,
    ...(carried ? { ...carried, goal: [carried.goal, own.goal].filter(Boolean).join('\n\n') } : own),
    pullRequest: own.pullRequest,
    gates: [
      ...gates,
      ...(own.gates ?? []).filter((gate) => !gates.some(({ command }) => command === gate.command)),
    ],
    label: formatOf(handoff).label,
    questions: questionsOf(entry),
    note: noteOf(entry),
    commits: await commitsSince(checked, at, to),
    warnings: warningsOf(checked),
    secrets: { ...given?.secrets, ...handoff.secrets, ...own.secrets },
  };
}
