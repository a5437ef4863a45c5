import { gatesAfter } from '../../../shared/verdict';
import type { Detail, FileText, Overview } from '../../../shared/views';
import type { Entry } from '../tasks/entries';
import type { Desk } from '../desk';
import { explainDecision } from '../drift/decision';
import type { WorktreeReader } from '../git/worktree-reader';
import { placeId, suggestClones } from '../places';
import { unsavedPaths } from '../snapshots/manifest';
import { snapshotKey } from '../snapshots/store';
import { sourceOf } from '../formats';
import { optionsOf } from '../store/settings';
import { maskAll } from '../../common/secrets';
import { trashFilesOf } from '../trash';
import { promptOf } from './prompt';
import { problemsOf } from './row';

export function detailOf(desk: Desk, id: string): Detail {
  const entry = desk.entry(id);
  const { handoff } = entry;
  const source = sourceOf(handoff);
  const check = desk.checker.resultFor(entry);
  const snapshot = desk.snapshots.read(snapshotKey(handoff));
  const exact = promptOf(entry, check);
  const prompt = maskAll(exact);
  return {
    id,
    path: handoff.path,
    worktree: entry.checkout?.root ?? null,
    ...maskAll({
      recorded: handoff.recorded,
      drift: check?.drift ?? null,
      work: handoff.recorded.fingerprint ? (check?.work ?? null) : null,
    }),
    uncommitted:
      check?.work?.fate === 'none' ? 0 : (snapshot?.files.length ?? handoff.listedPaths?.length) || null,
    snapshot: snapshot && { files: snapshot.files.length, unsaved: unsavedPaths(snapshot) },
    openQuestions: handoff.openQuestions,
    nextStep: handoff.nextStep,
    gates: gatesAfter(handoff.gates, check?.drift.verdict ?? 'checking'),
    problems: problemsOf(entry, check),
    document: { text: handoff.document, isMarkdown: !source.isPlainText },
    prompt,
    promptHasSecret: prompt !== exact,
    extras: source.extras?.(handoff).map(({ label }) => label) ?? [],
    canTrash: trashFilesOf(entry).length > 0,
  };
}

const lookAt = async (desk: Desk, { folder }: Entry): Promise<WorktreeReader | null> =>
  folder ? desk.checker.reader(folder).catch(() => null) : null;

export async function overviewOf(desk: Desk, id: string): Promise<Overview> {
  const entry = desk.entry(id);
  const { handoff } = entry;
  const source = sourceOf(handoff);
  const drift = desk.checker.resultFor(entry)?.drift;
  const reader = drift?.now ? await lookAt(desk, entry) : null;
  const [blocks, decision, clones] = await Promise.all([
    handoff.isUnreadable
      ? []
      : source.describe(handoff, { reader, options: optionsOf(desk.settings.value, source) }),
    reader && drift?.verdict === 'needs-decision' ? explainDecision(handoff, drift, reader) : null,
    drift?.fix?.action === 'locate' ? suggestClones(desk, entry) : [],
  ]);
  return {
    ...maskAll({ blocks, decision }),
    suggestions: clones.map((path) => ({ id: placeId(path), path })),
  };
}

export async function listedFileOf(desk: Desk, id: string, index: number): Promise<FileText> {
  const entry = desk.entry(id);
  const reader = await lookAt(desk, entry);
  const file = reader && (await sourceOf(entry.handoff).readListed?.(entry.handoff, reader, index));
  return maskAll(file ?? { text: '', note: 'The repo cannot be read.' });
}
