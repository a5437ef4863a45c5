import type { Basis } from '../../../shared/handoff';
import { verdictOf } from '../../../shared/verdict';
import { isInside } from '../../common/paths';
import { startOf, type Baseline } from '../model/baseline';
import type { Drift, Reason } from '../model/drift';
import type { Obstacle } from '../model/obstacle';
import { GitError } from '../repo/git/errors';
import type { CheckContext } from './context';
import { commitOfFile, shippedBeforeRebase } from './file-commit';
import { headForVerdict, movementFrom, movementReasons, movementSince, type Movement } from './head-movement';
import { matchShippedTree, matchTree, observedAt, type TreeMatch } from './tree-match';

const basisOf = ({ commit, tree }: Baseline): Basis =>
  tree.kind === 'observed'
    ? tree.observation.basis
    : !commit
      ? 'time'
      : tree.kind === 'unknown'
        ? 'commit'
        : 'fingerprint';

export function uncheckable(baseline: Baseline, obstacle: Obstacle | null): Drift {
  const unknown = { verdict: 'unknown', branch: 'unknown', head: 'unknown', tree: 'unknown' } as const;
  return {
    ...unknown,
    basis: basisOf(baseline),
    observedAt: null,
    now: null,
    range: null,
    reasons: [],
    caveats: [],
    obstacle,
  };
}

function headMovement(baseline: Baseline, context: CheckContext): Movement | Promise<Movement> {
  const { reader, isHandoffPath } = context;
  const { root, head } = reader;
  const { file, tree } = baseline;
  const commit = startOf(baseline);
  if (!head) return { head: commit ? 'missing' : 'unknown', from: null, ahead: 0, behind: 0 };
  if (!commit) return movementSince(reader, baseline.writtenAt, head, isHandoffPath);
  // A handoff that recorded its tree and is kept outside the repo did not move HEAD itself, so every commit counts.
  const countsAll = tree.kind === 'recorded' && !(file && isInside(file, root));
  return movementFrom(reader, commit, head, countsAll ? undefined : isHandoffPath);
}

async function compare(
  baseline: Baseline,
  context: CheckContext,
  matching: Promise<TreeMatch>,
): Promise<Drift> {
  const { branch: current, head: commit, operation } = context.reader;
  const [movement, match, unmerged] = await Promise.all([
    headMovement(baseline, context),
    matching,
    context.reader.unmerged(),
  ]);

  const { head } = movement;
  const { tree, isProven, caveats, absent } = match;
  const branch = baseline.branch === null ? 'unknown' : baseline.branch === current ? 'same' : 'changed';
  const began = operation && operation.beganAt >= baseline.sawUntil ? operation.name : null;
  const verdict = verdictOf(
    { branch, head: headForVerdict(movement, baseline), tree },
    began !== null || unmerged.length > 0,
  );
  const now = { branch: current, commit };
  if (verdict === 'unknown') return { ...uncheckable(baseline, { kind: 'no-commit' }), branch, now };

  const reasons: Reason[] = [];
  if (began) reasons.push({ kind: 'operation', name: began });
  if (unmerged.length > 0) reasons.push({ kind: 'unmerged', paths: unmerged });
  // A rebase detaches HEAD by itself.
  if (baseline.branch && branch === 'changed' && began !== 'rebase')
    reasons.push({ kind: 'other-branch', now: current, then: baseline.branch });
  if (branch !== 'changed' || head === 'missing') reasons.push(...movementReasons(movement));
  if (tree === 'changed')
    reasons.push(absent ? { kind: 'listed-absent', paths: absent } : { kind: 'tree-changed' });
  return {
    verdict,
    basis: !isProven && baseline.tree.kind === 'recorded' ? 'commit' : basisOf(baseline),
    observedAt: observedAt(baseline, match),
    branch,
    head,
    tree,
    now,
    range: commit && head !== 'missing' ? { from: movement.from, to: commit } : null,
    reasons,
    caveats: operation && !began ? [...caveats, { kind: 'old-operation', name: operation.name }] : caveats,
    obstacle: null,
  };
}

/** The baseline against the worktree as it is now. A committed handoff goes by the commit that shipped it. */
export async function worktreeDrift(baseline: Baseline, context: CheckContext): Promise<Drift> {
  const { commit: named, tree } = baseline;
  const { reader, isHandoffPath } = context;
  const shipped =
    baseline.usesFileCommit && !baseline.accepted ? await commitOfFile(baseline, context) : null;
  const before = shipped && named ? await movementFrom(reader, named, shipped.commit, isHandoffPath) : null;
  const rebased = shipped && before?.head !== 'same' && (await shippedBeforeRebase(baseline, context));
  if (rebased)
    return compare(
      { ...baseline, commit: rebased },
      context,
      matchShippedTree(baseline, shipped.commit, context),
    );
  // The named commit is the later one where we first saw the tree after the handoff was shipped.
  if (!shipped || before?.head === 'same' || before?.head === 'behind')
    return compare(baseline, context, matchTree(baseline, context));
  if (shipped.isCutOff) throw new GitError({ kind: 'shallow' });

  const { commit } = shipped;
  const drift = await compare({ ...baseline, commit }, context, matchShippedTree(baseline, commit, context));
  const isWorthNaming = tree.kind !== 'observed' && (before?.head !== 'ahead' || before.ahead > 1);
  return {
    ...drift,
    caveats: [{ kind: 'file-commit', commit, named: isWorthNaming ? named : null }, ...drift.caveats],
  };
}
