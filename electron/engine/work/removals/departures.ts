// Where the files went that a checkpoint's neighbour lacks: to a later checkpoint, or to wherever a search finds them.
import { pace } from '../../base/pace';
import type { Checkpoint, CheckpointHeader } from '../../model/checkpoint';
import type { Departure, Sequel } from '../../model/work';
import { changesToSeek, surroundingsOf } from '../changes';
import { Examiner } from '../examiner';
import { findsOf } from '../fate';
import type { FileChange } from '../file-change';
import { followFiles } from '../follow';
import { appliedAfter, lineagesAfter, NO_LINEAGE } from '../lineage';
import { isGenerated, isScratch, pathsToKeep } from '../own-work';
import { keptVersion, movedTo, subjectOn, workIn, type Course } from './course';
import { differing, isCarriedOn, type Neighbours } from './neighbours';

const WHOLE_FILE_LINES = 10;
const MAX_NEW_FILES = 500;
const DEBUG_LINE =
  /^(([\w.]+(\.|::))?(console\.\w+|[efp]?print(f|ln|_r)?|puts|echo|log(ger|ging)?\.\w+|NSLog|WriteLine|var_dump|dbg|debug(ger)?|breakpoint|set_trace))([(!;]|$| (?![=:]))/i;

/** What formatters add, drop or swap. */
const LAYOUT = /[\s'"`;,()|\\]/g;

function isFormatting({ text }: FileChange): boolean {
  const bare = (lines: string[]): string => lines.join('').replace(LAYOUT, '');
  return text !== null && text.before.length > 0 && bare(text.before) === bare(text.lines);
}

function weightOf({ file, text, isModeOnly }: FileChange): number {
  if (isGenerated(file.path) || isModeOnly || file.size === 0 || file.kind !== 'file') return 1;
  return text?.changed.length ?? WHOLE_FILE_LINES;
}

const isDebug = ({ text }: FileChange): boolean =>
  text?.changed.every((line) => line.isAdded && DEBUG_LINE.test(line.text)) ?? false;

/** How much work each file of the checkpoint holds, in lines. */
function weigh(
  checkpoint: Checkpoint,
  course: Course,
): Promise<Map<string, Pick<Departure, 'isDebug' | 'isFormatting'> & { weight: number }>> {
  const { reader, store } = course;
  return reader.ask(`weights ${checkpoint.id} ${checkpoint.files.length}`, async () => {
    const changes = await changesToSeek(workIn(checkpoint, course), checkpoint, store, reader);
    return new Map(
      changes.map((change) => [
        change.file.path,
        isFormatting(change)
          ? { weight: 0, isFormatting: true }
          : { weight: weightOf(change), isDebug: isDebug(change) },
      ]),
    );
  });
}

/** Adds the weights, once some work has left for no commit or checkpoint. */
export async function weighed(
  before: Checkpoint,
  departures: Departure[],
  course: Course,
): Promise<Pick<Sequel, 'departures' | 'weight'>> {
  if (!departures.some(({ found }) => found)) return { departures, weight: 0 };
  const weights = await weigh(before, course);
  const files = new Map(before.files.map((file) => [file.path, file]));
  return {
    departures: departures.map((each) => {
      const file = each.found && files.get(each.path);
      if (!file) return each;
      return {
        ...each,
        ...weights.get(each.path),
        isScratch: isScratch(file),
        isKept: file.isKept || file.kind === 'deleted',
      };
    }),
    weight: [...weights.values()].reduce((sum, { weight }) => sum + weight, 0),
  };
}

/** By path, the names that the next checkpoint has for them. */
async function renamedIn(
  [before, after]: Neighbours,
  changes: FileChange[],
  course: Course,
): Promise<Map<string, string>> {
  const { store } = course;
  const sought = new Set(changes.map(({ file }) => file.path));
  const written = differing(after, before, course).filter(
    ({ path, kind }) => kind !== 'deleted' && !sought.has(path),
  );
  if (written.length === 0) return new Map();
  const around = await surroundingsOf(subjectOn(course, before, NO_LINEAGE), store, false);
  const examiner = new Examiner(changes, around, written.length <= MAX_NEW_FILES);
  const earlier = new Map(before.files.map((file) => [file.path, file]));
  const edits = written.map((file) => {
    const last = earlier.get(file.path);
    return {
      from: file.path,
      path: file.path,
      before: last ? keptVersion(last, store) : null,
      after: keptVersion(file, store),
    };
  });
  await examiner.examine({ kind: 'tree' }, edits);
  return new Map(
    changes.flatMap((change) => {
      const evidence = examiner.evidenceOf(change);
      const isFound = evidence.reworkedIn || findsOf({ change, evidence: [evidence] }).length > 0;
      return isFound && evidence.movedTo ? [[change.file.path, evidence.movedTo] as const] : [];
    }),
  );
}

/** By path, the first of `later` in which it is back. Stashed work comes back by being applied, and may be reworked at once. */
export async function backIn(
  later: CheckpointHeader[],
  changes: FileChange[],
  stashed: Set<string>,
  { store }: Course,
): Promise<Map<string, string>> {
  const back = new Map<string, string>();
  const sought = new Map(changes.map((change) => [change.file.path, change]));
  const tried = new Set<string>();
  for (const { id, listed } of later) {
    await pace();
    for (const file of sought.size > 0 && listed > 0 ? (store.read(id)?.files ?? []) : []) {
      const change = sought.get(file.path);
      if (!change || tried.has(`${file.path} ${file.hash}`)) continue;
      tried.add(`${file.path} ${file.hash}`);
      const base = change.text?.before.length ? { id: '', mode: '', lines: change.text.before } : null;
      if (!isCarriedOn(change, base, keptVersion(file, store), stashed.has(file.path) ? 'all' : 'none'))
        continue;
      back.set(file.path, id);
      sought.delete(file.path);
    }
  }
  return back;
}

interface Seeking {
  before: Checkpoint;
  /** Set the first time, when renames are looked for in it. */
  after?: Checkpoint;
  departures: Departure[];
  soughtUntil: number;
}

/** What has become of each of the departures by now. */
export async function seek(
  { before, after, departures, soughtUntil }: Seeking,
  course: Course,
): Promise<Pick<Sequel, 'departures' | 'soughtUntil'>> {
  const { reader, store, removed } = course;
  const paths = new Set(departures.map(({ path }) => path));
  const files = before.files.filter(({ path }) => paths.has(path));
  const changes = await changesToSeek(files, before, store, reader);
  const later = store.inRepoAfter(reader.repo.key, soughtUntil);
  const stashed = new Set(departures.flatMap(({ path, wasStashed }) => (wasStashed ? path : [])));
  const renamed = after ? await renamedIn([before, after], changes, course) : new Map<string, string>();
  const siblings = reader.repo.worktrees.flatMap(({ root }) =>
    root === course.root || root === movedTo(course) ? [] : (store.newest(root) ?? []),
  );
  const back = await backIn([...later, ...siblings], changes, stashed, course);

  // It may have been committed on its own branch just before a switch.
  const lineages =
    stashed.size > 0
      ? appliedAfter(before, reader)
      : after && after.branch !== before.branch
        ? { ...lineagesAfter(before, reader, removed !== null, after), tree: 'none' as const }
        : NO_LINEAGE;
  const rest = files.filter(({ path }) => !renamed.has(path) && !back.has(path));
  const fates = new Map(
    (await followFiles(rest, subjectOn(course, before, lineages), store)).map((fate) => [fate.path, fate]),
  );
  const uncommitted = new Set(
    fates.size > 0 && !removed ? (await pathsToKeep(reader)).map(({ path }) => path) : [],
  );

  const sought = departures.map((departure): Departure => {
    const { path } = departure;
    const [name, checkpoint, found] = [renamed.get(path), back.get(path), fates.get(path)];
    if (checkpoint) return { path, to: { checkpoint, path } };
    const isIgnoredNow =
      !removed && found?.holder?.kind === 'tree' && !found.isMoved && !uncommitted.has(path);
    if (after && (name || isIgnoredNow)) return { path, to: { checkpoint: after.id, path: name ?? path } };
    if (!found || found.fate === 'committed') return { path };
    return { ...departure, found, wasStashed: departure.wasStashed || found.fate === 'stashed' };
  });
  return { departures: sought, soughtUntil: later.at(-1)?.order ?? soughtUntil };
}
