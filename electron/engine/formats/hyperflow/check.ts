import type { Drift } from '../../../../shared/handoff';
import { verdictOf } from '../../../../shared/verdict';
import { uncheckable } from '../../drift/verdict';
import type { WorktreeReader } from '../../git/worktree-reader';
import { describeMove, relate } from '../../drift/head-movement';
import { resolveCommit } from '../../git/history';
import type { Handoff } from '../format';
import { shortRef } from './parse';

/** A package is checked against its own branch, whichever one is checked out. */
export async function checkPackage(handoff: Handoff, reader: WorktreeReader): Promise<Drift> {
  const { status, branch = '', baseRef = '', headRef = '' } = handoff.data ?? {};
  if (!handoff.data)
    return uncheckable(
      handoff,
      'Legacy package: archive only',
      'Migrate it by hand, as its problem describes.',
    );
  if (!status)
    return uncheckable(
      handoff,
      'The package has no valid status',
      'Mend the problems that are listed for it.',
    );

  const resolve = (ref: string): Promise<string | null> => resolveCommit(reader.worktree.root, ref);
  const isPending = status === 'planned' && headRef === 'pending';
  const [base, head] = await Promise.all([resolve(baseRef), isPending ? null : resolve(headRef)]);
  const drift: Drift = { ...uncheckable(handoff, '', ''), basis: 'commit', fix: null };
  if (!base || (!head && !isPending)) {
    const ref = base ? `head_ref ${shortRef(headRef)}` : `base_ref ${shortRef(baseRef)}`;
    return { ...drift, verdict: 'needs-decision', head: 'missing', summary: `${ref} is not in this clone` };
  }

  const range = head && status !== 'planned' ? { from: base, to: head } : null;
  if (status === 'reviewed')
    return { ...drift, verdict: 'in-sync', head: 'same', summary: 'Reviewed; nothing waits', range };
  const tip = (await resolve(`refs/heads/${branch}`)) ?? (await resolve(`refs/remotes/origin/${branch}`));
  if (!tip) {
    return {
      ...uncheckable(handoff, `The branch ${branch} is not in this clone`, 'Fetch it, then refresh.'),
      basis: 'commit',
      range,
    };
  }
  const relation = await relate(reader, range?.to ?? base, tip, reader.isHandoffPath);
  const facts = { branch: 'same', head: relation.head, tree: 'unknown' } as const;
  return {
    ...drift,
    ...facts,
    verdict: verdictOf(facts, false),
    summary: relation.head === 'same' ? `${branch} has not moved` : `${describeMove(relation)} on ${branch}`,
    now: { branch, commit: tip },
    range: range ?? { from: base, to: tip },
  };
}
