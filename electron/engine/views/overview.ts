import type { FileText, Overview } from '../../../shared/detail';
import { decodeText } from '../base/text';
import type { Check } from '../check/check';
import { findCitedFiles, type CitedFiles } from '../check/cited-files';
import type { CheckContext } from '../check/context';
import { explainDecision } from '../check/decision';
import { finishOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import { parentOffer, suggestClones } from '../desk/locate';
import { formatOf } from '../formats';
import { readAt } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import type { Entry } from '../tasks/entry';
import { optionsOf } from '../tasks/find/locations';
import { MAX_SHOWN_FILE_BYTES } from './changes';
import { whereaboutsOf } from './standing';
import { wordDecision } from './wording/decision';
import { wordObstacle } from './wording/obstacle';

const contextOf = async (desk: Desk, entry: Entry, signal?: AbortSignal): Promise<CheckContext | null> =>
  entry.folder ? desk.checker.contextFor(entry, entry.folder, signal).catch(() => null) : null;

const citedFilesOf = async (
  { handoff, baseline }: Entry,
  reader: WorktreeReader,
): Promise<CitedFiles | null> =>
  handoff.citedFiles ? findCitedFiles(handoff.citedFiles, baseline.commit, reader) : null;

async function blocksOf(
  desk: Desk,
  entry: Entry,
  reader: WorktreeReader | undefined,
): Promise<Overview['blocks']> {
  const { handoff } = entry;
  if (handoff.isUnreadable) return [];
  const format = formatOf(handoff);
  return format.describe(handoff, {
    options: optionsOf(desk.settings.value, format),
    cited: reader ? await citedFilesOf(entry, reader) : null,
  });
}

/** For a clone that is in use by choice or by guess, the offer is about that one. */
async function locatingOf(
  desk: Desk,
  entry: Entry,
  check: Check | null,
): Promise<Pick<Overview, 'suggestions' | 'parentOffer'>> {
  const obstacle = check?.drift.obstacle;
  const isUnplaced = obstacle && wordObstacle(obstacle).fix.action === 'locate';
  const suggestions = isUnplaced ? await suggestClones(desk, entry) : [];
  const roots =
    whereaboutsOf(entry).canLocate && entry.worktree
      ? [entry.worktree.repo.path]
      : suggestions.map(({ path }) => path);
  return {
    suggestions,
    parentOffer: roots.map((root) => parentOffer(desk, entry, root)).find(Boolean) ?? null,
  };
}

export async function overviewOf(desk: Desk, id: string, signal?: AbortSignal): Promise<Overview> {
  const entry = desk.entry(id);
  const check = desk.results.of(entry);
  const context = check?.drift.now || check?.drift.isAway ? await contextOf(desk, entry, signal) : null;
  const [blocks, decision, locating] = await Promise.all([
    blocksOf(desk, entry, context?.reader),
    context && check?.drift.verdict === 'needs-decision' && !finishOf(check)
      ? explainDecision(check, context)
      : null,
    locatingOf(desk, entry, check),
  ]);
  return { blocks, decision: decision && wordDecision(decision), ...locating };
}

/** A cited file as the recorded commit holds it. */
export async function citedFileOf(
  desk: Desk,
  id: string,
  index: number,
  signal?: AbortSignal,
): Promise<FileText> {
  const entry = desk.entry(id);
  const reader = (await contextOf(desk, entry, signal))?.reader;
  if (!reader) return { text: '', note: 'The repo cannot be read.' };
  const cited = await citedFilesOf(entry, reader);
  const file = cited?.files[index];
  const content =
    cited && file?.exists ? await readAt(reader, cited.commit, file.path, MAX_SHOWN_FILE_BYTES) : null;
  if (!content) return { text: '', note: 'In that commit, this is a folder, or a file over 1 MiB.' };
  return content.bytes.includes(0)
    ? { text: '', note: 'This is a binary file.' }
    : { text: decodeText(content.bytes), note: null };
}
