// gstack files a checkpoint under the last two names of the remote, or with no remote under the folder's name.
import { basename } from 'node:path';
import type { Handoff } from '../../model/handoff';
import { findClone, remoteKey } from '../common/clones';
import type { KnownRepos } from '../common/format';

export interface Data {
  slug: string;
  /** Only newer versions record it. */
  remote: string | undefined;
}

const sanitized = (name: string): string => name.replace(/[^\w.-]/g, '').toLowerCase();

export async function findProject(
  { folder, data, recorded }: Handoff<Data>,
  known: KnownRepos,
): Promise<string | null> {
  if (!data || folder) return folder;
  // For a remote with subgroups, a digest follows.
  const slug = sanitized(data.slug).replace(/-[0-9a-f]{16}$/, '');
  const isRemote = (url: string): boolean =>
    data.remote
      ? remoteKey(url) === remoteKey(data.remote)
      : sanitized(remoteKey(url).split('/').slice(-2).join('-')) === slug;
  const commit = recorded.commit ?? (recorded.branch && `refs/heads/${recorded.branch}`);
  const clone = await findClone({ isRemote, commit, holder: null }, known);
  if (clone) return clone;
  for (const { root } of known.worktrees)
    if (sanitized(basename(root)) === slug && (await known.remotesOf(root)).length === 0) return root;
  return null;
}
