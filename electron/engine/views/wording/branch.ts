import { count } from '../../../../shared/wording';
import { asItIs } from '../../../common/quoting';
import type { Merge, RemoteNews } from '../../model/branch';

/** "origin" will do for a branch that tracks its namesake. */
const remoteName = ({ upstream, branch }: RemoteNews): string =>
  upstream.endsWith(`/${branch}`) ? upstream.slice(0, -branch.length - 1) : upstream;

/** Without full stops. */
export function remoteClauses(remote: RemoteNews | null, name = asItIs): string[] {
  if (!remote) return [];
  const { ahead, behind } = remote;
  return [
    ...(behind > 0 ? [`${name(remoteName(remote))} is ${count(behind, 'commit')} ahead`] : []),
    ...(ahead > 0 ? [`${count(ahead, 'commit')} not pushed`] : []),
  ];
}

export const heldOpenSentence = ({ into }: Merge): string =>
  `Its commits are merged into ${into}, but its uncommitted changes are not.`;
