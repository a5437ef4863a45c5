// What plain Markdown and GSD share: they seldom record a commit, and they have no tool to resume with.
import { shortSha } from '../../../shared/wording';
import { compare } from '../drift/verdict';
import type { WorktreeReader } from '../git/worktree-reader';
import { lastCommitOf } from '../git/history';
import { readAt } from '../git/objects';
import { isInside, repoRelative } from '../../common/paths';
import { decodeText } from '../text/decode';
import { MAX_HANDOFF_BYTES, readHandoffText } from '../text/read';
import type { Findings, Handoff, PromptFacts } from './format';

/** The commit that last changed the file, unless the file was rewritten since. */
async function commitOfFile({ path }: Handoff, reader: WorktreeReader): Promise<string | null> {
  const { root, head } = reader.worktree;
  if (!path || !head || !isInside(path, root)) return null;
  const repoPath = repoRelative(root, path);
  const last = await reader.askHistory(`last ${head} ${repoPath}`, async () => {
    const commit = await lastCommitOf(root, head, repoPath);
    const content = commit ? await readAt(root, commit, repoPath, MAX_HANDOFF_BYTES) : null;
    return content && { commit, bytes: content.bytes };
  });
  try {
    return last && decodeText(last.bytes) === readHandoffText(path) ? last.commit : null;
  } catch {
    return null;
  }
}

export async function checkPlain(handoff: Handoff, reader: WorktreeReader): Promise<Findings> {
  const commit = handoff.recorded.commit ? null : await commitOfFile(handoff, reader);
  if (!commit) return { drift: await compare(handoff, reader), problems: [] };
  const drift = await compare({ ...handoff, recorded: { ...handoff.recorded, commit } }, reader);
  const note = `The handoff names no commit, so it is compared with the one that last changed it, ${shortSha(commit)}.`;
  return { drift: { ...drift, notes: [note, ...drift.notes] }, problems: [] };
}

export const plainPrompt = ({ path }: Handoff, { news }: PromptFacts): string =>
  `Read ${path} completely, compare what it says with the repo as it is now, and continue from its next step.${news}`;
