import type { Input } from '../../../shared/api/calls';
import { DeskError } from '../../../shared/api/errors';
import { isOpen } from '../../../shared/handoff';
import type { Diff, Listing, PromptText } from '../../../shared/reports';
import { bytesHoldSecret, holdsSecret } from '../../common/secrets';
import { knownAgent } from '../agents';
import { changesInWorktree } from '../check/changes/against-worktree';
import type { Checked } from '../check/check';
import { checkWorktree, seekingWork, type Checking } from '../check/stages';
import { badgeOf, hasLostWork } from '../check/standing';
import { Desk } from '../desk/desk';
import { loadDesk } from '../desk/load';
import type { Checkpoint } from '../model/checkpoint';
import { emptyTree } from '../repo/diff';
import { resolveCommit } from '../repo/history';
import { isGuarded, newestFirst, type Entry } from '../tasks/entry';
import { EVERYTHING } from '../tasks/find/scope';
import { fileChangesOf } from '../views/changes';
import { audienceOf, promptOf } from '../views/prompt';
import { fullReportOf, reportOf } from '../views/report';
import { hasRow, rowOf } from '../views/row';
import { rowSummaryOf } from '../views/standing';
import { sourceStatuses } from '../views/status';
import { changesNote, driftSummary, omittedNote } from '../views/wording/drift';
import { obstacleMessage } from '../views/wording/obstacle';
import { checkpointToRescue } from '../views/work';
import type { Actions, Context } from './context';
import {
  checkAndPrune,
  checkpointNamed,
  entriesAt,
  existingFolder,
  loadNewest,
  loadTarget,
  readerFor,
} from './targets';

async function list<Item>(
  input: Input<'report.list'>,
  context: Context,
  checking: Checking,
  itemOf: (desk: Desk, checked: Checked) => Item,
): Promise<Listing<Item>> {
  const folder = input.folder === undefined ? null : existingFolder(input.folder);
  const desk = await loadDesk(folder ? { kind: 'repo', folder } : EVERYTHING, context);
  const { catalog, checker, results } = desk;
  const isAskedFor = ({ state }: Entry): boolean => input.includesClosed || isOpen(state);
  const wanted = (): Entry[] =>
    (folder ? entriesAt(desk, folder, 'repo') : [...catalog.entries.values()].sort(newestFirst)).filter(
      (entry) => isAskedFor(entry) || isGuarded(entry, desk.store),
    );
  const checkAll = (): Promise<void> =>
    checker.check(
      wanted().filter((entry) => !results.of(entry)),
      checking,
    );
  await Promise.all([checkAll(), catalog.askServers()]);
  // Again, for what the servers have added.
  await checkAll();
  desk.prune();

  return {
    items: wanted().flatMap((entry) => {
      const check = results.of(entry);
      const isListed = (isAskedFor(entry) && hasRow(entry, check)) || hasLostWork(entry, check);
      return check && isListed ? [itemOf(desk, { entry, check })] : [];
    }),
    folder,
    isAnyKnown: [...catalog.entries.values()].some(({ handoff }) => !handoff.guards),
    faults: sourceStatuses(desk).flatMap(({ label, status, hasFailed }) =>
      hasFailed ? { label, status } : [],
    ),
  };
}

async function prompt({ target, agent }: Input<'report.prompt'>, context: Context): Promise<PromptText> {
  const asked = agent === undefined ? null : knownAgent(agent).id;
  const { desk, entry: found } = await loadNewest(target, context);
  const { entry, check } = await desk.checkAfresh(found.id);
  const prompt = promptOf(entry, check, audienceOf(asked ?? desk.preferences.agent));
  if (!prompt) {
    const [problem] = entry.handoff.problems;
    const code = problem?.code === 'unreadable' ? 'unreadable' : 'nothing-to-give';
    const cause = entry.handoff.guards
      ? 'No handoff was written for this work.'
      : entry.kept?.copy === null
        ? 'Its handoff file is not on disk, and we have no copy of it.'
        : problem?.message;
    throw new DeskError(code, `This task cannot be resumed. ${cause ?? ''}`);
  }
  const isUntold = badgeOf(check) !== 'in-sync' && !prompt.tellsDrift;
  return {
    exact: prompt.text,
    masked: prompt.text,
    hasSecret: holdsSecret(prompt.text),
    untold:
      [isUntold && `${rowSummaryOf(check)}.`, ...prompt.untold, prompt.note].filter(Boolean).join(' ') ||
      null,
  };
}

async function diffSince(checkpoint: Checkpoint, desk: Desk, signal: AbortSignal): Promise<Diff> {
  const reader = await readerFor(checkpoint, desk, signal);
  const base = checkpoint.commit ? await resolveCommit(reader, checkpoint.commit) : await emptyTree(reader);
  const changes = await changesInWorktree(reader, desk.store, base, checkpoint.files, () => false);
  const { bytes, omitted } = await changes.patch(changes.files);
  const notes = [
    reader.root !== checkpoint.root && `Its worktree is gone, so it is compared with ${reader.root}.`,
    !base && "Its commit is not in this clone, so only the checkpoint's files are compared.",
    checkpoint.omitted > 0 && omittedNote(checkpoint.omitted),
  ];
  return {
    bytes,
    omitted,
    listed: [],
    note: notes.filter(Boolean).join(' ') || null,
    hasSecret: bytesHoldSecret(bytes),
  };
}

async function diff({ target }: Input<'report.diff'>, context: Context): Promise<Diff> {
  const checkpoint = await checkpointNamed(target, context.door.desk());
  if (checkpoint) return diffSince(checkpoint, context.door.desk(), context.signal);
  const { desk, entry: found } = await loadTarget(target, context);
  const checked = await desk.checkAfresh(found.id);
  const { drift } = checked.check;
  const lost = found.handoff.guards && checkpointToRescue(desk, found, checked.check);
  if (lost) return diffSince(lost, desk, context.signal);
  if (!drift.range && drift.tree === 'unknown') {
    const message = drift.obstacle ? obstacleMessage(drift.obstacle) : `${driftSummary(drift)}.`;
    throw new DeskError('nothing-to-give', message);
  }
  const changes = await fileChangesOf(desk, checked);
  const { bytes, omitted } = await changes.patch(changes.files);
  const note = changesNote(changes.limit, drift);
  return { bytes, omitted, listed: changes.listed, note, hasSecret: bytesHoldSecret(bytes) };
}

export const reportActions = {
  'report.rows': (input, context) =>
    list(input, context, checkWorktree, (desk, { entry, check }) => rowOf(desk, entry, check)),
  'report.list': (input, context) =>
    list(
      input,
      context,
      seekingWork(checkWorktree, ({ state }) => isOpen(state)),
      reportOf,
    ),
  'report.prompt': prompt,
  'report.diff': diff,

  'report.check': async ({ target }, context) => {
    const loaded = await loadTarget(target, context);
    return fullReportOf(loaded.desk, await checkAndPrune(loaded));
  },

  'report.fingerprint': async ({ folder }, { notices, signal }) => {
    const reader = await new Desk({ notices, signal }).checker.reader(existingFolder(folder));
    const fingerprint = await reader.fingerprint();
    if (fingerprint) return fingerprint.value;
    throw new DeskError('nothing-to-give', `${folder} has no commit yet, so it has no fingerprint.`);
  },
} satisfies Actions;
