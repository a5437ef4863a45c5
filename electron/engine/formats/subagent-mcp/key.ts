import { basename } from 'node:path';
import { shortDigest } from '../../base/digest';
import type { KnownRepos } from '../common/format';

export const keyOf = (path: string): string | undefined =>
  /^handoff-([0-9a-f]{16})\.json$/.exec(basename(path))?.[1];

export function recordKey(
  prefix: string,
  path: string,
  platform: NodeJS.Platform = process.platform,
): string {
  const slashed = (platform === 'win32' ? path.replaceAll('\\', '/').toLowerCase() : path).replace(
    /(?<=.)\/$/,
    '',
  );
  return shortDigest(prefix + slashed);
}

/** A key is a one-way hash, so it can only be matched against folders that we know. */
export function folderWithKey(
  key: string | undefined,
  { worktrees, oldWorktrees, folders }: KnownRepos,
): string | null {
  const worktree = [...worktrees, ...oldWorktrees].find(
    ({ root, repo }) => recordKey('git-common:', repo.key) === key || recordKey('', root) === key,
  );
  return worktree?.root ?? folders.find((folder) => recordKey('', folder) === key) ?? null;
}
