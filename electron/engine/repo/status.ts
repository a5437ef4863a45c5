import type { RepoFacts } from '../../../shared/draft';
import { withClient } from './git/client';
import type { GitTarget } from './git/limit';
import { gitFields } from './git/run';

export async function readStatus(
  at: GitTarget,
): Promise<Pick<RepoFacts, 'upstream' | 'uncommitted' | 'stashes'>> {
  const [{ tracking, ahead, behind }, stashes, entries] = await Promise.all([
    withClient(at, 'status', (client) => client.status(['--untracked-files=no'])),
    withClient(at, 'stash', (client) => client.stashList()),
    // simple-git trims the paths that it lists.
    gitFields(at, ['status', '--porcelain=v1', '-z', '-uall', '--no-renames']),
  ]);
  return {
    upstream: tracking ? { name: tracking, ahead, behind } : null,
    uncommitted: entries.map((entry) => ({ status: entry.slice(0, 2), path: entry.slice(3) })),
    stashes: stashes.all.map(({ message }, index) => `stash@{${index}}: ${message}`),
  };
}
