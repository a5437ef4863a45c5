// One check of one worktree, for all its handoffs. It returns what it finds in stages, the quickest first.
import pLimit from 'p-limit';
import { isOpen } from '../../../shared/handoff';
import { groupBy } from '../../../shared/memo';
import { pace } from '../base/pace';
import { snapshotKey } from '../model/baseline';
import { GitError } from '../repo/git/errors';
import type { Entry } from '../tasks/entry';
import { keep, notTakenNotice } from '../work/checkpoints/not-kept';
import { absenceOf } from './absence';
import { mayBeAway, withBranchFacts } from './branch/check';
import {
  checkEntry,
  entryToCheck,
  failedCheck,
  withSnapshot,
  withWork,
  type Check,
  type Checked,
} from './check';
import { openContexts, type CheckContext, type CheckInput } from './context';
import { mayBeMerged, mergeOf } from './finish/merged';
import { pushedOf, pushedRange } from './finish/pushed';
import { hasWorkLeft } from './idle-session';
import { pointAtEarlier, pointAtNew, unlessUntrusted } from './snapshots';
import { withRemovals } from './removals';
import { withStaleness } from './stale/stale';

export interface Stage {
  /** `verdicts` come for what is checked out, and then for what is parked. `standings` add merges, remotes, losses and stale files. */
  kind: 'verdicts' | 'standings';
  checked: Checked[];
  /** The ids of those among them whose work a later stage may find lost. */
  atStake?: string[];
  /** The fingerprint's `holders`, where the verdicts took one. */
  holders?: string[];
  /** True where no later stage can change what a row says of this worktree. */
  isFinal: boolean;
  /** What went wrong beside the check. */
  notices: string[];
}

export type Checking = (input: CheckInput) => AsyncGenerator<Stage, void>;

/** Many at once, so that their questions share git calls. */
const PARALLEL_VERDICTS = 50;
const PARALLEL_SEARCHES = 10;

type Judged = Required<Checked>;

interface Verdicts {
  all: Judged[];
  contextOf: (entry: Entry) => CheckContext;
}

async function judge({ entry, context }: Omit<Judged, 'check'>): Promise<Judged> {
  await pace();
  return { entry, context, check: await checkEntry(entry, context) };
}

/** A row shows only whether work is lost, which takes a snapshot, and whether its branch was merged. */
const needsWork = ({ check, context }: Omit<Judged, 'entry'>): boolean =>
  !check.work && (context.isGuarded() || mayBeMerged(check) || pushedRange(check, context) !== null);

const tookFingerprint = ({ check: { baseline, drift } }: Judged): boolean =>
  baseline.tree.kind === 'recorded' && drift.tree !== 'unknown';

async function verdictsOf(judged: Judged[], isLast: boolean): Promise<Stage> {
  const atStake = judged.flatMap(({ entry, context: { store, reader, isGuarded } }) =>
    isGuarded() || reader.ask('at stake', () => store.isAtStake(reader.root)) ? entry.id : [],
  );
  const isFinal = isLast && atStake.length === 0 && !judged.some(needsWork);
  const tree = await judged
    .find(tookFingerprint)
    ?.context.reader.fingerprint()
    .catch(() => null);
  return { kind: 'verdicts', checked: judged, atStake, holders: tree?.holders, isFinal, notices: [] };
}

/** Returns null where the worktree cannot be opened, and its one stage says why. */
async function* verdicts(input: CheckInput): AsyncGenerator<Stage, Verdicts | null> {
  const { entries, store, signal } = input;
  let contextOf: Verdicts['contextOf'];
  try {
    contextOf = await openContexts(input);
  } catch (error) {
    signal?.throwIfAborted();
    const checked = entries.map((entry) => ({
      entry,
      check: failedCheck(
        withSnapshot(entry, () => store.snapshot(snapshotKey(entry.baseline))),
        error,
      ),
    }));
    yield { kind: 'standings', checked, isFinal: true, notices: [] };
    return null;
  }
  const groups = groupBy(
    entries.map((entry) => ({ entry, context: contextOf(entry) })),
    ({ entry, context }) => entry.kept !== null || mayBeAway(entryToCheck(entry, context).baseline, context),
  );
  const here = await pLimit(PARALLEL_VERDICTS).map(groups.get(false) ?? [], judge);
  yield await verdictsOf(here, !groups.has(true));
  const away = await pLimit(PARALLEL_VERDICTS).map(groups.get(true) ?? [], judge);
  // A branch that is gone is an alarm, unless it was merged. So it is never shown before that is known.
  // Nor is a task parked before we know that its file was not deleted.
  const checked = away.filter(({ entry, check: { drift } }) => !entry.kept && (!drift.isAway || drift.now));
  if (checked.length > 0) yield await verdictsOf(checked, false);
  return { all: [...here, ...away], contextOf };
}

/** Adds whether the task looks finished, and what has become of its file. A failure leaves the rest standing. */
async function withEnding(entry: Entry, check: Check, context: CheckContext): Promise<Check> {
  try {
    const [merge, pushed, absence, isLeft] = await Promise.all([
      mergeOf(entry, check, context),
      pushedOf(entry, check, context),
      absenceOf(entry, check, context),
      hasWorkLeft(entry, check, context),
    ]);
    return { ...check, merge, pushed, absence, hasWorkLeft: isLeft };
  } catch (error) {
    if (error instanceof GitError) return check;
    throw error;
  }
}

async function standings(all: Judged[], notices: string[] = []): Promise<Stage> {
  const checked = await pLimit(PARALLEL_SEARCHES).map(all, async ({ entry, check: verdict, context }) => {
    const check = await withBranchFacts(verdict, context);
    const searched = needsWork({ check, context }) ? await withWork(entry, check, context) : check;
    const ended = await withEnding(entry, await withRemovals(entry, searched, context), context);
    return { entry, context, check: isOpen(entry.state) ? await withStaleness(ended, context) : ended };
  });
  return { kind: 'standings', checked, isFinal: true, notices };
}

/** A handoff that has just got its snapshot has more to go by. */
async function judgeAgain({ entry, check }: Judged, { contextOf }: Verdicts): Promise<Judged> {
  const again = { entry, context: contextOf(entry) };
  return check.baseline.tree.kind === 'unknown' || check.drift.tree !== 'same'
    ? judge(again)
    : { ...again, check };
}

/** `cause` is set where the tree gets a checkpoint even if no handoff needs one. */
function checkingThat(takes: { cause: 'check' | null } | null): Checking {
  return async function* (input) {
    const found = yield* verdicts(input);
    if (!found) return;
    const notices = new Set<string>();
    const attempt = <T>({ reader }: CheckContext, work: Promise<T>): Promise<T | null> =>
      work.catch((error: unknown) => {
        reader.signal?.throwIfAborted();
        notices.add(notTakenNotice(reader.root, error));
        return null;
      });

    const hasAny = input.store.bytes > 0;
    const all: Judged[] = [];
    for (const judged of found.all) {
      const { entry, check, context } = judged;
      const isPointed =
        (hasAny && (await pointAtEarlier(entry, check, context))) ||
        (takes && context.isKept && (await attempt(context, pointAtNew(entry, check, context))));
      all.push(isPointed ? await judgeAgain(judged, found) : judged);
    }
    // A repo that cannot be read has its verdict say so.
    const { context } =
      all.find(({ check: { drift } }) => !drift.obstacle || drift.obstacle.kind === 'no-handoff') ?? {};
    const cause = takes?.cause;
    if (cause && context?.isKept) {
      const { reader, store } = context;
      await attempt(
        context,
        reader.ask('checkpoint', () => keep(reader, store, cause)).catch(unlessUntrusted),
      );
    }
    yield await standings(all, [...notices]);
  };
}

/** It takes no checkpoint. */
export const checkWorktree = checkingThat(null);
/** It takes one for a handoff whose tree is as it was left, before history is searched. */
export const checkAndKeep = checkingThat({ cause: null });
/** It takes one in any case. */
export const checkAndRecord = checkingThat({ cause: 'check' });

/** Adds where the work went, for the handoffs that are shown in full. That takes a search through history. */
export function seekingWork(checking: Checking, isShown: (entry: Entry) => boolean): Checking {
  const isLacking = ({ entry, check }: Checked): boolean => !check.work && isShown(entry);
  const seek = async (each: Checked): Promise<Checked> => {
    const { entry, check, context } = each;
    if (!context || !isShown(entry)) return each;
    const whole = check.work
      ? check
      : await withRemovals(entry, await withWork(entry, check, context), context);
    return { ...each, check: whole.stale ? whole : await withStaleness(whole, context) };
  };
  return async function* (input) {
    for await (const stage of checking(input))
      yield stage.kind === 'verdicts'
        ? { ...stage, isFinal: stage.isFinal && !stage.checked.some(isLacking) }
        : { ...stage, checked: await pLimit(PARALLEL_SEARCHES).map(stage.checked, seek) };
  };
}
