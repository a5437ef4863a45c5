import type { FullReport, Report } from '../../../shared/reports';
import { gatesAfter } from '../../../shared/verdict';
import type { Checked } from '../check/check';
import { finishOf, mergedInto } from '../check/standing';
import type { Desk } from '../desk/desk';
import { noteOf, questionsOf, readablePathOf, recordedOf, worktreeRootOf } from '../tasks/entry';
import { resumptionOf } from './agents';
import { changesOf } from './changes';
import { audienceOf, promptOf, rescueCommandFor } from './prompt';
import { problemsOf, rowOf } from './row';
import { branchNewsOf, driftViewOf, whereaboutsOf } from './standing';
import { absenceSummary, finishSummary } from './wording/task';
import { checkpointToRescue, lossViewOf, removalViewOf, snapshotViewOf, workFilesOf, workOf } from './work';

export function reportOf(desk: Desk, { entry, check }: Checked): Report {
  const { path, writtenAt, session } = entry.handoff;
  const finish = finishOf(check);
  const gates = finish ? entry.handoff.gates : gatesAfter(entry.handoff.gates, check.drift.verdict);
  const drift = driftViewOf(check, gates);
  const { sentence } = whereaboutsOf(entry);
  const { remote } = check;
  return {
    row: rowOf(desk, entry, check),
    path: readablePathOf(entry) ?? path,
    writtenAt,
    worktree: worktreeRootOf(entry),
    recorded: recordedOf(entry),
    drift: { ...drift, notes: sentence ? [sentence, ...drift.notes] : drift.notes },
    mergedInto: mergedInto(check),
    finished: finish && finishSummary(finish),
    parked: path && check.absence ? { path, reason: absenceSummary(check.absence) } : null,
    remote: remote && { upstream: remote.upstream, ahead: remote.ahead, behind: remote.behind },
    branchNews: branchNewsOf(check),
    session: session ? { agent: session.agent, id: session.id } : null,
    resumed: resumptionOf(entry),
    running: desk.agentsAt(entry),
    openQuestions: questionsOf(entry),
    note: noteOf(entry),
    gates,
    problems: problemsOf(entry, check),
    prompt: promptOf(entry, check, audienceOf(desk.preferences.agent))?.text ?? null,
    removals: check.removals?.map(removalViewOf) ?? [],
  };
}

export async function fullReportOf(desk: Desk, checked: Checked): Promise<FullReport> {
  const { entry, check } = checked;
  const snapshot = desk.snapshotOf(entry);
  return {
    ...reportOf(desk, checked),
    changes: await changesOf(desk, checked),
    work: workOf(entry, check),
    loss: lossViewOf(desk, entry, check),
    workFiles: workFilesOf(check, snapshot),
    snapshot: snapshotViewOf(checkpointToRescue(desk, entry, check), desk.store),
    rescueCommand: rescueCommandFor(entry),
    tracksWork: check.baseline.tree.kind !== 'unknown',
  };
}
