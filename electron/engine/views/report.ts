import { gatesAfter } from '../../../shared/verdict';
import type { FullReport, Report } from '../../../shared/views';
import type { Checked, Desk } from '../desk/desk';
import { wordDrift } from '../wording/drift';
import { wordWork } from '../wording/work';
import { changesOf } from './changes';
import { promptOf } from './prompt';
import { problemsOf, rowOf } from './row';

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
  return {
    ...reportOf({ entry, check }),
    changes: await changesOf(desk, entry, check),
    work: wordWork(check.work ?? { fate: 'unknown', why: 'unchecked' }),
    tracksWork: entry.baseline.tree.kind !== 'unknown',
  };
}
