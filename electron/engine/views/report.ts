import { gatesAfter } from '../../../shared/verdict';
import type { FullReport, Report } from '../../../shared/views';
import type { Checked, Desk } from '../desk/desk';
import { wordDrift } from '../wording/drift';
import { changesOf } from './changes';
import { promptOf, rescueCommandFor } from './prompt';
import { problemsOf, rowOf } from './row';
import { snapshotViewOf, workFilesOf, workOf } from './work';

export function reportOf({ entry, check }: Checked): Report {
  const { path, writtenAt, recorded, openQuestions } = entry.handoff;
  const gates = gatesAfter(entry.handoff.gates, check.drift.verdict);
  return {
    row: rowOf(entry, check),
    path,
    writtenAt,
    worktree: entry.checkout?.root ?? null,
    recorded,
    drift: wordDrift(check.drift, check.work, gates),
    openQuestions,
    gates,
    problems: problemsOf(entry, check),
    prompt: promptOf(entry, check)?.text ?? null,
  };
}

export async function fullReportOf(desk: Desk, { entry, check }: Checked): Promise<FullReport> {
  const snapshot = desk.snapshotOf(entry);
  return {
    ...reportOf({ entry, check }),
    changes: await changesOf(desk, entry, check),
    work: workOf(entry, check),
    workFiles: workFilesOf(check, snapshot),
    snapshot: snapshotViewOf(snapshot, desk.snapshots),
    rescueCommand: rescueCommandFor(entry),
    tracksWork: check.baseline.tree.kind !== 'unknown',
  };
}
