import './then-and-now.css';
import type { ReactNode } from 'react';
import type { DriftState } from '../../shared/handoff';
import type { Detail, DriftView } from '../../shared/detail';
import { count, shortSha } from '../../shared/wording';

const MOVES: Record<DriftState['head'], string> = {
  same: '',
  ahead: 'ahead',
  behind: 'behind',
  rewritten: 'diverged',
  missing: 'the recorded commit is missing',
  unknown: '',
};

interface Line {
  label: string;
  then: string | null;
  now: string | null;
  remark: string;
  isChanged: boolean;
}

function branchRemark(
  { branch, now, isAway }: DriftView,
  recorded: string | null,
  hasNewBranch: boolean,
): string {
  if (isAway) return 'not checked out';
  if (branch !== 'same') return '';
  return now?.branch === recorded ? 'same' : hasNewBranch ? '(restored there)' : '(renamed)';
}

/** Only what was compared has a line. */
export function ThenAndNow({
  detail: { recorded, uncommitted, whereabouts, drift },
}: {
  detail: Detail;
}): ReactNode {
  if (!drift?.now) return null;
  const short = (sha: string | null | undefined): string | null => (sha ? shortSha(sha) : null);
  const isSameCommit = drift.now.commit?.startsWith(recorded.commit ?? ' ');
  const isCalm = drift.badge !== 'needs-decision';
  const lines: Line[] = [
    {
      label: 'Branch',
      then: recorded.branch,
      now: drift.now.branch !== recorded.branch ? drift.now.branch : null,
      remark: branchRemark(drift, recorded.branch, whereabouts.hasNewBranch),
      isChanged: drift.branch === 'changed' && !isCalm,
    },
    {
      label: 'HEAD',
      then: short(recorded.commit),
      now: isSameCommit ? null : short(drift.now.commit),
      remark: isSameCommit ? 'same' : MOVES[drift.head],
      isChanged: MOVES[drift.head] !== '' && !isCalm,
    },
    {
      label: 'Working tree',
      then:
        uncommitted === null
          ? recorded.fingerprint
          : uncommitted
            ? count(uncommitted, 'uncommitted file')
            : 'clean',
      now: null,
      remark: drift.tree === 'unknown' ? '' : drift.tree,
      isChanged: drift.tree === 'changed' && !isCalm,
    },
  ];
  const compared = lines.filter(({ then, now, remark }) => then && (now || remark));
  if (compared.length === 0) return null;
  return (
    <table className="then-and-now">
      <thead>
        <tr>
          <th scope="col">
            <h3>Repo</h3>
          </th>
          <th scope="col">{drift.observedAt ? 'When we found it' : 'At the handoff'}</th>
          <th scope="col">Now</th>
        </tr>
      </thead>
      <tbody>
        {compared.map(({ label, then, now, remark, isChanged }) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td className={label === 'Working tree' ? undefined : 'mono'}>{then}</td>
            <td className={isChanged ? 'amber toned' : 'muted'}>
              {now && <span className="mono">{now} </span>}
              {remark}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
