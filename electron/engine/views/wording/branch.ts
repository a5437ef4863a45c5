import { count, someOf } from '../../../../shared/wording';
import type { Merge, RemoteNews } from '../../model/branch';

/** "origin" will do for a branch that tracks its namesake. */
const remoteName = ({ upstream, branch }: RemoteNews): string =>
  upstream.endsWith(`/${branch}`) ? upstream.slice(0, -branch.length - 1) : upstream;

/** Without full stops. */
export function remoteClauses(remote: RemoteNews | null): string[] {
  if (!remote) return [];
  const { ahead, behind, shared } = remote;
  const files = shared.length === 1 ? 'a file' : count(shared.length, 'file');
  const touching = shared.length > 0 ? `, touching ${files} that you have edited (${someOf(shared)})` : '';
  return [
    ...(behind > 0 ? [`${remoteName(remote)} is ${count(behind, 'commit')} ahead${touching}`] : []),
    ...(ahead > 0 ? [`${count(ahead, 'commit')} not pushed`] : []),
  ];
}

export const heldOpenSentence = ({ into }: Merge): string =>
  `Its commits are in ${into}, but uncommitted work that is not keeps the task open.`;
