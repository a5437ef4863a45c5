import { isInside, repoRelative } from '../../common/paths';
import { lastCommitOf } from '../git/history';
import { readAt } from '../git/objects';
import type { WorktreeReader } from '../git/worktree-reader';
import { decodeText } from '../text/decode';
import { MAX_HANDOFF_BYTES, readHandoffText } from '../text/read';

/** The commit that last changed a handoff's file, unless the file was rewritten since. */
export async function commitOfFile(path: string, reader: WorktreeReader): Promise<string | null> {
  const { worktree } = reader;
  const { root, head } = worktree;
  if (!head || !isInside(path, root)) return null;
  const repoPath = repoRelative(root, path);
  const last = await reader.askHistory(`last ${head} ${repoPath}`, async () => {
    const commit = await lastCommitOf(worktree, head, repoPath);
    const content = commit ? await readAt(worktree, commit, repoPath, MAX_HANDOFF_BYTES) : null;
    return content && { commit, bytes: content.bytes };
  });
  try {
    return last && decodeText(last.bytes) === readHandoffText(path) ? last.commit : null;
  } catch {
    return null;
  }
}
