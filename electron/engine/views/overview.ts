import type { FileText, Overview } from '../../../shared/views';
import { optionsOf } from '../catalog/sources';
import type { Desk } from '../desk/desk';
import { pathId, suggestClones } from '../desk/places';
import { findCitedFiles, followCitedFiles, type CitedFiles } from '../drift/cited-files';
import { explainDecision } from '../drift/decision';
import { formatOf } from '../formats';
import { readAt } from '../git/objects';
import type { Worktree } from '../git/worktree';
import type { WorktreeReader } from '../git/worktree-reader';
import type { Entry } from '../tasks/entries';
import { decodeText } from '../text/decode';
import { wordDecision } from '../wording/decision';
import { wordObstacle } from '../wording/obstacle';

const MAX_SHOWN_BYTES = 1 << 20;

const readerOf = async (
  desk: Desk,
  { folder }: Entry,
  signal?: AbortSignal,
): Promise<WorktreeReader | null> => (folder ? desk.checker.reader(folder, signal).catch(() => null) : null);

const citedFilesOf = async ({ handoff, baseline }: Entry, worktree: Worktree): Promise<CitedFiles | null> =>
  handoff.citedFiles ? findCitedFiles(handoff.citedFiles, baseline.commit, worktree) : null;

async function blocksOf(
  desk: Desk,
  entry: Entry,
  worktree: Worktree | undefined,
): Promise<Overview['blocks']> {
  const { handoff } = entry;
  if (handoff.isUnreadable) return [];
  const format = formatOf(handoff);
  const cited = worktree && (await citedFilesOf(entry, worktree));
  return format.describe(handoff, {
    options: optionsOf(desk.settings.value, format),
    cited: cited ? { commit: cited.commit, files: await followCitedFiles(cited, worktree) } : null,
  });
}

export async function overviewOf(desk: Desk, id: string, signal?: AbortSignal): Promise<Overview> {
  const entry = desk.entry(id);
  const check = desk.checker.resultFor(entry);
  const drift = check?.drift;
  const reader = drift?.now ? await readerOf(desk, entry, signal) : null;
  const canLocate = drift?.obstacle && wordObstacle(drift.obstacle).fix.action === 'locate';
  const [blocks, decision, clones] = await Promise.all([
    blocksOf(desk, entry, reader?.worktree),
    reader && check?.drift.verdict === 'needs-decision'
      ? explainDecision(check.baseline, check.drift, reader)
      : null,
    canLocate ? suggestClones(desk, entry, signal) : [],
  ]);
  return {
    blocks,
    decision: decision && wordDecision(decision),
    suggestions: clones.map((path) => ({ id: pathId(path), path })),
  };
}

/** A cited file as the recorded commit holds it. */
export async function citedFileOf(
  desk: Desk,
  id: string,
  index: number,
  signal?: AbortSignal,
): Promise<FileText> {
  const entry = desk.entry(id);
  const worktree = (await readerOf(desk, entry, signal))?.worktree;
  if (!worktree) return { text: '', note: 'The repo cannot be read.' };
  const cited = await citedFilesOf(entry, worktree);
  const file = cited?.files[index];
  const content =
    cited && file?.exists ? await readAt(worktree, cited.commit, file.path, MAX_SHOWN_BYTES) : null;
  if (!content) return { text: '', note: 'In that commit this is a folder, or a file over 1 MiB.' };
  return content.bytes.includes(0)
    ? { text: '', note: 'This is a binary file.' }
    : { text: decodeText(content.bytes), note: null };
}
