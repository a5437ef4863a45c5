import { DETACHED, type Basis, type Drift, type Recorded } from '../../../shared/handoff';
import { verdictOf } from '../../../shared/verdict';
import { capitalize } from '../../../shared/wording';
import type { Handoff } from '../formats/format';
import { isInside, repoRelative } from '../../common/paths';
import type { WorktreeReader } from '../git/worktree-reader';
import { describeMove, relate, relateByTime, type Relation } from './head-movement';
import { compareTree, type TreeFinding } from './fingerprint-match';

const basisOf = ({ commit, fingerprint }: Recorded): Basis =>
  fingerprint && commit ? 'fingerprint' : commit ? 'commit' : 'time';

export const timeOf = ({ writtenAt, savedAt }: Handoff): number =>
  writtenAt ? Date.parse(writtenAt) : savedAt;

export function uncheckable(
  { recorded }: Handoff,
  summary: string,
  fix: string,
  action: 'trust' | 'locate' | null = null,
): Drift {
  const unknown = { verdict: 'unknown', branch: 'unknown', head: 'unknown', tree: 'unknown' } as const;
  return {
    ...unknown,
    basis: basisOf(recorded),
    summary,
    now: null,
    range: null,
    notes: [],
    fix: { text: fix, action },
  };
}

const UNCHANGED: Record<Basis, string> = {
  fingerprint: 'Nothing has changed since the handoff',
  commit: 'No new commits; edits to uncommitted files would not show',
  time: 'Judged by its date alone, since the handoff records no commit',
};

function relateHead(handoff: Handoff, reader: WorktreeReader): Relation | Promise<Relation> {
  const { root, head } = reader.worktree;
  const { commit } = handoff.recorded;
  if (!head) return { head: commit ? 'missing' : 'unknown', from: null, ahead: 0, behind: 0 };
  const ownPath = handoff.path && isInside(handoff.path, root) ? repoRelative(root, handoff.path) : null;
  const isHandoffPath = (path: string): boolean => path === ownPath || reader.isHandoffPath(path);
  if (!commit) return relateByTime(reader, timeOf(handoff), head, isHandoffPath);
  // A handoff kept outside the repo did not move HEAD itself, so for it every commit counts.
  return relate(reader, commit, head, ownPath || !handoff.recorded.fingerprint ? isHandoffPath : undefined);
}

/** What the handoff recorded, against the worktree now. */
export async function compare(handoff: Handoff, reader: WorktreeReader): Promise<Drift> {
  const { recorded } = handoff;
  const { branch: current, head: commit, operation } = reader.worktree;
  const unseen: TreeFinding = { tree: 'unknown', isProven: false, notes: [] };
  const [relation, { tree, isProven, notes }] = await Promise.all([
    relateHead(handoff, reader),
    recorded.fingerprint && recorded.commit ? compareTree(handoff, recorded.fingerprint, reader) : unseen,
  ]);

  const branch = recorded.branch === null ? 'unknown' : recorded.branch === current ? 'same' : 'changed';
  const began = operation && operation.beganAt >= handoff.savedAt ? operation.name : null;
  if (operation && !began)
    notes.push(`A ${operation.name} was already in progress when the handoff was saved, and still is.`);
  const verdict = verdictOf({ branch, head: relation.head, tree }, began !== null);
  const now = { branch: current, commit };
  if (verdict === 'unknown') {
    return {
      ...uncheckable(
        handoff,
        'The repo has no commit yet, so nothing can be compared',
        'Make a first commit, then write a new handoff.',
      ),
      branch,
      now,
    };
  }

  const basis =
    basisOf(recorded) === 'fingerprint' && tree === 'same' && !isProven ? 'commit' : basisOf(recorded);
  const facts = [
    began && `a ${began} is in progress`,
    // A rebase detaches HEAD by itself.
    branch === 'changed' &&
      began !== 'rebase' &&
      `now on ${current === DETACHED ? 'a detached HEAD' : current}, not ${recorded.branch}`,
    !(branch === 'changed' && relation.head !== 'missing') && describeMove(relation),
    tree === 'changed' && 'uncommitted work changed',
  ].filter(Boolean);
  return {
    verdict,
    basis,
    branch,
    head: relation.head,
    tree,
    summary: capitalize(facts.join('; ')) || UNCHANGED[basis],
    now,
    range: commit && relation.head !== 'missing' ? { from: relation.from, to: commit } : null,
    notes,
    fix: null,
  };
}
