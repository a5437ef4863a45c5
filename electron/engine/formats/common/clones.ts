import type { KnownRepos } from './format';

/** The same for a repo's ssh and https addresses. */
export function remoteKey(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\/(?:[^@/]*@)?([^/:]+)(?::\d+)?/i, '$1')
    .replace(/^(?:[^@/]*@)?([^/:]+):\/?/, '$1/')
    .replace(/(\.git)?\/?$/, '')
    .toLowerCase();
}

/** The clone with such a remote: the one that holds the file if it can, and one that has the commit if any does. */
export async function findClone(
  {
    isRemote,
    commit,
    holder,
  }: { isRemote: (url: string) => boolean; commit: string | null; holder: string | null },
  known: KnownRepos,
): Promise<string | null> {
  let first: string | null = null;
  for (const root of new Set([...(holder ? [holder] : []), ...known.worktrees.map(({ root }) => root)])) {
    if (!(await known.remotesOf(root)).some(isRemote)) continue;
    if (!commit || (await known.hasCommit(root, commit))) return root;
    first ??= root;
  }
  return first;
}
