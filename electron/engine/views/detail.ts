import { gatesAfter } from '../../../shared/verdict';
import type { Detail } from '../../../shared/views';
import { holdsSecret } from '../../common/secrets';
import type { Desk } from '../desk/desk';
import { trashFilesOf } from '../desk/trash';
import { formatOf } from '../formats';
import { unsavedPaths } from '../snapshots/manifest';
import { wordDrift } from '../wording/drift';
import { wordWork } from '../wording/work';
import { promptOf } from './prompt';
import { problemsOf } from './row';

export function detailOf(desk: Desk, id: string): Detail {
  const entry = desk.entry(id);
  const { handoff, baseline } = entry;
  const check = desk.checker.resultFor(entry);
  const snapshot = desk.snapshotOf(entry);
  const gates = gatesAfter(handoff.gates, check?.drift.verdict ?? 'checking');
  const prompt = promptOf(entry, check)?.text ?? null;
  return {
    id,
    path: handoff.path,
    worktree: entry.checkout?.root ?? null,
    recorded: handoff.recorded,
    drift: check && wordDrift(check.drift, check.work, gates),
    work: check?.work && baseline.tree.kind !== 'unknown' ? wordWork(check.work) : null,
    uncommitted:
      check?.work?.fate === 'none' ? 0 : (snapshot?.files.length ?? handoff.listedPaths?.length) || null,
    snapshot: snapshot && { files: snapshot.files.length, unsaved: unsavedPaths(snapshot) },
    openQuestions: handoff.openQuestions,
    nextStep: handoff.nextStep,
    gates,
    problems: problemsOf(entry, check),
    document: { text: handoff.document, isMarkdown: !formatOf(handoff).traits?.isPlainText },
    prompt,
    promptHasSecret: prompt !== null && holdsSecret(prompt),
    extras: handoff.extras?.map(({ label }) => label) ?? [],
    canTrash: trashFilesOf(entry).length > 0,
  };
}
