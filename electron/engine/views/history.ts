// A worktree's or a task's checkpoints, and what each changed.
import { posix } from 'node:path';
import type { FileText } from '../../../shared/detail';
import type { Cause, CheckpointView, Step, Timeline } from '../../../shared/history';
import { groupBy } from '../../../shared/memo';
import { capitalize, count } from '../../../shared/wording';
import { ancestorsOf } from '../../common/paths';
import { isFolder } from '../base/files';
import { rootsOf } from '../check/courses';
import type { Desk } from '../desk/desk';
import type { Checkpoint, CheckpointHeader } from '../model/checkpoint';
import type { Departure } from '../model/work';
import { diffContents, type Files } from '../repo/diff-contents';
import { readAt, type Content } from '../repo/objects';
import { worktreeAround, worktreeAt } from '../repo/worktrees';
import { worktreeRootOf, type Entry } from '../tasks/entry';
import { isSameFile } from '../work/checkpoints/file-state';
import { isKeptIn, notKeptIn } from '../work/checkpoints/not-kept';
import type { CheckpointStore } from '../work/checkpoints/store';
import { MAX_SHOWN_FILE_BYTES, MAX_SHOWN_PATCH_BYTES, NO_LONGER_DIFFERS, shownPatch } from './changes';
import { revisionViews } from './revisions';
import { agentLabel, notKeptSentence } from './wording/loss';

/** Of revisions, which are cheap to compare. */
const MIN_COMPARED = 30;

const CAUSES: Record<Cause, (agent: string) => string> = {
  'session-start': (agent) => `${capitalize(agent)} session started`,
  'turn-start': (agent) => `Before ${agent}'s turn`,
  'turn-end': (agent) => `After ${agent}'s turn`,
  'session-end': (agent) => `${capitalize(agent)} session ended`,
  handoff: () => 'At the handoff',
  check: () => 'At a check',
  edit: () => 'After an edit',
  restore: () => 'Restored',
};

const STEP_ORDER: Step['status'][] = [
  'added',
  'modified',
  'deleted',
  'moved',
  'committed',
  'stashed',
  'removed',
];

function checkpointBefore(
  store: CheckpointStore,
  { root, order, isApart }: CheckpointHeader,
): Checkpoint | null {
  const header = isApart ? undefined : store.newest(root, order);
  return header ? store.read(header.id) : null;
}

/** How a file left the list. Until a check has followed it, a new commit is the likeliest cause. */
function departed(departure: Departure | undefined, hasNewCommit: boolean): Step['status'] {
  if (!departure) return hasNewCommit ? 'committed' : 'removed';
  if (departure.to) return departure.to.path === departure.path ? 'removed' : 'moved';
  return departure.wasStashed ? 'stashed' : departure.found ? 'removed' : 'committed';
}

export function stepsOf(store: CheckpointStore, checkpoint: Checkpoint): Step[] {
  const before = checkpointBefore(store, checkpoint);
  const earlier = new Map(before?.files.map((file) => [file.path, file]));
  const departures = new Map(
    before ? store.sequels.of(before.id)?.departures.map((each) => [each.path, each]) : [],
  );
  const steps = checkpoint.files.flatMap((file): Step[] => {
    const { path, kind, isTracked } = file;
    const last = earlier.get(path);
    earlier.delete(path);
    if (last && isSameFile(last, file)) return [];
    return [{ path, status: kind === 'deleted' ? 'deleted' : last || isTracked ? 'modified' : 'added' }];
  });
  const left = checkpoint.omitted > 0 ? [] : [...earlier.keys()];
  return [
    ...steps,
    ...left.map((path) => ({
      path,
      status: departed(departures.get(path), before?.commit !== checkpoint.commit),
    })),
  ];
}

function summaryOfSteps(steps: Step[]): string {
  const byStatus = groupBy(steps, ({ status }) => status);
  const parts = STEP_ORDER.flatMap((status) => {
    const word = status === 'modified' ? 'edited' : status;
    const [first, ...others] = byStatus.get(status) ?? [];
    return first
      ? `${others.length > 0 ? count(others.length + 1, 'file') : posix.basename(first.path)} ${word}`
      : [];
  });
  return parts.join(', ') || 'No uncommitted file changed';
}

function viewsOf(
  store: CheckpointStore,
  headers: CheckpointHeader[],
  compared: number,
  baseline?: string,
): CheckpointView[] {
  return [...new Map(headers.map((header) => [header.id, header])).values()]
    .sort((a, b) => b.order - a.order)
    .map(({ id, at, cause, event, root, branch, commit, listed }, index) => {
      const checkpoint = index < compared && store.read(id);
      return {
        id,
        cause,
        branch,
        commit,
        at: new Date(at).toISOString(),
        session: event?.session ?? null,
        label: CAUSES[cause](event ? agentLabel(event) : 'an agent'),
        worktree: root,
        files: listed,
        isBaseline: id === baseline,
        summary: checkpoint ? summaryOfSteps(stepsOf(store, checkpoint)) : null,
      };
    });
}

function historyOf({ store, settings }: Desk, checkpoints: CheckpointView[], root: string | null): Timeline {
  const repo = root ? worktreeAt(root)?.repo : null;
  const notKept = root && notKeptIn(store, root);
  const note =
    repo && !isKeptIn(settings.value, repo)
      ? 'Checkpoints are turned off for this repo. Turn them on in Settings > Checkpoints.'
      : notKept
        ? notKeptSentence(notKept)
        : checkpoints.length === 0
          ? 'A checkpoint is taken at each turn of a connected agent, at each handoff, and after edits while the window is open.'
          : null;
  return { checkpoints, revisions: [], note };
}

/** Its revisions, and the checkpoints of its worktree that were taken on its branch. */
export function taskHistory(desk: Desk, entry: Entry, compared: number): Timeline {
  const { store } = desk;
  const snapshot = desk.snapshotOf(entry);
  const { branch, renamedFrom } = entry.baseline;
  const own = rootsOf(entry)
    .concat(entry.worktree ? [] : (snapshot?.root ?? entry.folder ?? []))
    .flatMap((root) => store.inWorktree(root))
    .filter((each) => branch === null || each.branch === branch || each.branch === renamedFrom);
  const earlier = entry.earlierSnapshots.flatMap((key) => store.snapshot(key) ?? []);
  const checkpoints = viewsOf(
    store,
    [...own, ...earlier, ...(snapshot ? [snapshot] : [])],
    compared,
    snapshot?.id,
  );
  return {
    ...historyOf(desk, checkpoints, worktreeRootOf(entry)),
    revisions: revisionViews(desk, entry, Math.max(compared, MIN_COMPARED)),
  };
}

/** With those of its repo's removed worktrees, and from before it was moved. The folder need not exist any more. */
export function folderHistory(desk: Desk, folder: string, compared: number): Timeline {
  const { store, catalog } = desk;
  const all = store.worktrees();
  const here = worktreeAround(folder);
  const root = ancestorsOf(folder).find(
    (each) => each === here?.root || all.some((known) => known.root === each),
  );
  const isOwn = (known: (typeof all)[number]): boolean =>
    known.root === root ||
    (root === here?.root &&
      !worktreeAt(known.root) &&
      (known.repo === here?.repo.key || catalog.memory.pathNow(known.root, 0) === root));
  const headers = all.filter(isOwn).flatMap((known) => store.inWorktree(known.root));
  return historyOf(desk, viewsOf(store, headers, compared), root ?? null);
}

export async function stepDiffOf(
  { store, signal }: Desk,
  checkpoint: Checkpoint,
  index: number,
): Promise<FileText> {
  const step = stepsOf(store, checkpoint)[index];
  if (!step) return NO_LONGER_DIFFERS;
  const { path } = step;
  const root = [checkpoint.root, checkpoint.repo.path].find(isFolder);
  /** Undefined where it is not at hand. */
  const contentIn = async (
    state: Pick<Checkpoint, 'files' | 'commit'>,
  ): Promise<Content | null | undefined> => {
    const file = state.files.find((each) => each.path === path);
    if (file) return file.kind === 'deleted' ? null : (store.contents.of(file) ?? undefined);
    if (!state.commit) return null;
    return root
      ? readAt({ root, signal }, state.commit, path, MAX_SHOWN_FILE_BYTES).catch(() => undefined)
      : undefined;
  };
  const [before, after] = await Promise.all([
    step.status === 'added'
      ? null
      : contentIn(checkpointBefore(store, checkpoint) ?? { files: [], commit: checkpoint.commit }),
    contentIn(checkpoint),
  ]);
  if (before === undefined || after === undefined)
    return shownPatch({ bytes: Buffer.alloc(0), omitted: [path] });
  const filesOf = (content: Content | null): Files => new Map(content ? [[path, content]] : []);
  const bytes = await diffContents(filesOf(before), filesOf(after), {
    root: checkpoint.root,
    maxBytes: MAX_SHOWN_PATCH_BYTES,
    signal,
  });
  if (bytes.length === 0 && step.status === 'committed')
    return { text: '', note: 'It was committed without further changes.' };
  return shownPatch({ bytes, omitted: [] });
}
