import { resolveCommit } from '../../git/history';
import { checkoutAround } from '../../git/layout';
import type { Handoff, KnownPlaces } from '../format';

/** The same for a repo's ssh and https addresses. */
export function remoteKey(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\/(?:[^@/]*@)?([^/:]+)(?::\d+)?/i, '$1')
    .replace(/^(?:[^@/]*@)?([^/:]+):\/?/, '$1/')
    .replace(/(\.git)?\/?$/, '')
    .toLowerCase();
}

/** The clone with that remote: the one that holds the file if it can, and one that has the commit if any does. */
export async function findClone(
  { folder, data, recorded }: Handoff,
  known: KnownPlaces,
): Promise<string | null> {
  const holder = folder ? checkoutAround(folder)?.root : undefined;
  if (!data?.repo) return holder ?? null;
  const wanted = remoteKey(data.repo);
  let first: string | null = null;
  for (const root of new Set([...(holder ? [holder] : []), ...known.checkouts.map(({ root }) => root)])) {
    if (!(await known.remotesOf(root)).some((url) => remoteKey(url) === wanted)) continue;
    if (!recorded.commit || (await resolveCommit(root, recorded.commit).catch(() => null))) return root;
    first ??= root;
  }
  return first;
}
