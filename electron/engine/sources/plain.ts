// What plain Markdown and GSD share: they seldom record a commit, and they have no tool to resume with.
import { shortSha } from '../../../shared/wording';
import { compare } from '../drift/compare';
import type { Look } from '../drift/look';
import { lastCommitOf } from '../git/history';
import { readAt } from '../git/objects';
import { isInside, repoRelative } from '../system/paths';
import { decodeText } from '../text/decode';
import { MAX_HANDOFF_BYTES, readHandoffText } from '../text/read';
import type { Findings, Handoff, PromptFacts } from './source';

/** The commit that last changed the file, unless the file was rewritten since. */
async function commitOfFile({ path }: Handoff, look: Look): Promise<string | null> {
  const { root, head } = look.worktree;
  if (!path || !head || !isInside(path, root)) return null;
  const repoPath = repoRelative(root, path);
  const last = await look.askHistory(`last ${head} ${repoPath}`, async () => {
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

export async function checkPlain(handoff: Handoff, look: Look): Promise<Findings> {
  const commit = handoff.recorded.commit ? null : await commitOfFile(handoff, look);
  if (!commit) return { drift: await compare(handoff, look), problems: [] };
  const drift = await compare({ ...handoff, recorded: { ...handoff.recorded, commit } }, look);
  const note = `The handoff names no commit, so it is compared with the one that last changed it, ${shortSha(commit)}.`;
  return { drift: { ...drift, notes: [note, ...drift.notes] }, problems: [] };
}

export const plainPrompt = ({ path }: Handoff, { news }: PromptFacts): string =>
  `Read ${path} completely, compare what it says with the repo as it is now, and continue from its next step.${news}`;
