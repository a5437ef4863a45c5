import { once } from '../../../shared/memo';
import { isInside, repoRelative } from '../../common/paths';
import { shortDigest } from '../base/digest';
import type { Settings } from '../base/store/settings';
import { snapshotKey } from '../model/baseline';
import type { Snapshot } from '../model/checkpoint';
import type { Whereabouts } from '../model/whereabouts';
import { isUnderAny, type PathTest } from '../repo/objects';
import { WorktreeReader, type ReaderOptions } from '../repo/reader';
import { isGuarded, type Entry } from '../tasks/entry';
import { handoffPathsIn } from '../tasks/find/locations';
import type { TipMemory } from '../tasks/tip-memory';
import { isKeptIn } from '../work/checkpoints/not-kept';
import { copiesIn } from '../work/checkpoints/rescue';
import type { CheckpointStore } from '../work/checkpoints/store';
import { BranchSurvey } from './branch/survey';

/** All that a check goes by. It reads these, and calls nothing back. */
export interface CheckInput extends Omit<ReaderOptions, 'trusted'> {
  folder: string;
  entries: Entry[];
  /** Those of the repo's other worktrees that are checked in the same round, whose branches are surveyed along. */
  alongside: Entry[];
  /** All the repo's entries, since a loss belongs to just one of them. */
  neighbours: Entry[];
  /** Of all the folder's handoffs, checked or not, so that git is asked about them together. */
  handoffFiles: string[];
  settings: Settings;
  store: CheckpointStore;
  tips: TipMemory;
}

/** What one baseline is compared with, and what helps to judge it. */
export interface CheckContext extends Pick<CheckInput, 'store' | 'handoffFiles' | 'neighbours'> {
  reader: WorktreeReader;
  survey: BranchSurvey;
  whereabouts: Whereabouts;
  /** The baseline's snapshot, read only when it is needed. */
  snapshot: () => Snapshot | null;
  /** Whether its work is followed, so that a loss would show. */
  isGuarded: () => boolean;
  /** Whether a path in the repo belongs to this handoff or another. Commits to these are not drift. */
  isHandoffPath: PathTest;
  /** Differs where `isHandoffPath` or `isWork` do. */
  handoffPathsKey: string;
  /** False for any handoff's file, and for a rescued copy. */
  isWork: PathTest;
  /** Whether checkpoints are taken in this repo. */
  isKept: boolean;
}

/** Opens the worktree, once for all its handoffs. */
export async function openContexts(input: CheckInput): Promise<(entry: Entry) => CheckContext> {
  const { folder, entries, alongside, handoffFiles, settings, store, tips, repos, signal } = input;
  const reader = await WorktreeReader.open(folder, { repos, signal, trusted: settings.trusted });
  const { repo, root } = reader;
  const paths = handoffPathsIn(
    repo.worktrees.map((worktree) => worktree.root),
    settings,
  );
  const survey = new BranchSurvey(repo, tips, paths, [...entries, ...alongside]);
  const files = new Set(handoffFiles.map((file) => repoRelative(root, file)));
  const copies = once(() => copiesIn(store, root));
  const isWork: PathTest = (path) => !files.has(path) && !paths.has(path) && !isUnderAny(path, copies());
  const pathsKey = once(() =>
    shortDigest(paths.key, ...copies(), ...[...files].filter((file) => !file.startsWith('../'))),
  );
  const isKept = isKeptIn(settings, repo);
  return (entry) => {
    const { baseline, whereabouts } = entry;
    const own = baseline.file && isInside(baseline.file, root) ? repoRelative(root, baseline.file) : null;
    return {
      reader,
      survey,
      store,
      handoffFiles,
      whereabouts,
      isWork,
      isKept,
      neighbours: input.neighbours,
      snapshot: once(() => store.snapshot(snapshotKey(baseline))),
      isGuarded: once(() => isGuarded(entry, store)),
      isHandoffPath: (path) => path === own || paths.has(path),
      handoffPathsKey: `${own} ${pathsKey()}`,
    };
  };
}
