import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import type { Draft, Masked, RepoFacts } from '../../../shared/draft';
import { size } from '../../../shared/wording';
import { causeOf, errorCode } from '../../common/errors';
import { writeNewFile } from '../base/new-files';
import { MAX_HANDOFF_BYTES } from '../base/text';
import { WRITER } from '../formats';
import { CLEAN_FINGERPRINT } from '../model/baseline';
import type { Checkpoint, KeptFile } from '../model/checkpoint';
import type { Continuation } from '../model/continuation';
import { statusOfPaths } from '../repo/files';
import { describeStashes } from '../repo/refs/list';
import type { Repo } from '../repo/repo';
import { worktreeAround, worktreeAt } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { readHandoff } from '../tasks/read/handoff';
import { continuedBy } from '../tasks/supersede';
import type { Desk } from './desk';
import { maskedIn } from './masked-secrets';

async function upstreamOf(repo: Repo, branch: string): Promise<RepoFacts['upstream']> {
  const refs = await repo.branches();
  const own = refs.get(`refs/heads/${branch}`);
  if (!own?.upstream) return null;
  const tip = refs.get(own.upstream)?.sha;
  const { ahead = 0, behind = 0 } = (tip ? await repo.apart(tip, own.sha) : null) ?? {};
  return { name: own.upstream.replace(/^refs\/(remotes|heads)\//, ''), ahead, behind };
}

/** All that a new handoff says about its repo. */
export async function readRepoFacts(
  { checker }: Desk,
  folder: string,
  signal: AbortSignal,
): Promise<RepoFacts> {
  const worktree = worktreeAround(folder);
  const reader = await checker.reader(worktree?.root ?? folder, signal);
  const { root, branch, head } = reader;
  const fingerprint = await reader.fingerprint();
  if (!head || !fingerprint)
    throw new DeskError('bad-input', `${root} has no commit yet. A handoff needs one to compare against.`);
  const { repo } = reader;
  const [uncommitted, stashes, upstream] = await Promise.all([
    statusOfPaths(reader),
    describeStashes(repo.at, repo.key),
    upstreamOf(repo, branch),
  ]);
  return {
    root,
    branch,
    upstream,
    uncommitted,
    commit: head,
    fingerprint: fingerprint.value,
    baseBranch: repo.defaultBranch(),
    stashes,
    worktrees: repo.worktrees.flatMap((other) => (other.root === root ? [] : other.root)),
  };
}

/** The same for a branch that is not checked out. Its uncommitted work is that of `snapshot`, wherever that has gone. */
export async function withParkedBranch(
  facts: RepoFacts,
  { branch, tip, snapshot }: { branch: string; tip: string; snapshot: Checkpoint | null },
  repo: Repo,
): Promise<RepoFacts> {
  const [fingerprint] = snapshot?.commit === tip ? snapshot.fingerprints : [];
  const statusOf = ({ isTracked, kind }: KeptFile): string =>
    !isTracked ? '??' : kind === 'deleted' ? ' D' : ' M';
  return {
    ...facts,
    branch,
    commit: tip,
    isParked: true,
    fingerprint: fingerprint ?? CLEAN_FINGERPRINT,
    uncommitted:
      (fingerprint && snapshot?.files.map((file) => ({ status: statusOf(file), path: file.path }))) || [],
    upstream: await upstreamOf(repo, branch),
  };
}

/** A handoff that is ready to be written. */
export interface Composed {
  text: string;
  /** Its path less the ending. */
  stem: string;
  objections: ReturnType<typeof WRITER.objectionsTo>;
  masked: Masked | null;
}

function refuseBlanks({ title, nextStep }: Draft): void {
  if (!title.trim()) throw new DeskError('bad-input', 'A handoff needs a title.');
  if (!nextStep.trim()) throw new DeskError('bad-input', 'A handoff needs a next step.');
}

export function composeHandoff(facts: RepoFacts, draft: Draft, earlier?: Continuation): Composed {
  if (!earlier) refuseBlanks(draft);
  const { text, stem } = WRITER.compose(draft, facts, new Date(), earlier);
  if (Buffer.byteLength(text) > MAX_HANDOFF_BYTES)
    throw new DeskError(
      'bad-input',
      `Nothing was written: a handoff can have ${size(MAX_HANDOFF_BYTES)} at most.`,
    );
  const masked = maskedIn(text, [draft, facts.stashes, earlier], earlier?.secrets);
  return { text, stem, masked, objections: WRITER.objectionsTo(text, draft, facts) };
}

/** The listed revisions that it would go on from, once it is written. */
export async function entriesContinuedBy({ catalog }: Desk, { text, stem }: Composed): Promise<Entry[]> {
  const { handoff } = readHandoff(`${stem}.md`, undefined, () => Buffer.from(text));
  const repo = worktreeAt(handoff.folder ?? '')?.repo;
  if (!repo) return [];
  const isShared = catalog.repoOf(repo).isShared(handoff.recorded.branch ?? '');
  return continuedBy(handoff, catalog.byRepo.get(repo.key) ?? [], isShared);
}

async function writeNew(stem: string, text: string): Promise<string> {
  await mkdir(dirname(stem), { recursive: true, mode: 0o700 });
  for (let attempt = 1; ; attempt++) {
    const path = `${stem}${attempt > 1 ? `-${attempt}` : ''}.md`;
    try {
      // It may quote a private transcript.
      await writeNewFile(path, text, 0o600);
      return path;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** Returns its path. It never overwrites. */
export async function writeHandoff({ text, stem }: Composed): Promise<string> {
  try {
    return await writeNew(stem, text);
  } catch (error) {
    throw new DeskError(
      'not-saved',
      `The handoff could not be written in ${dirname(stem)}: ${causeOf(error)}.`,
    );
  }
}
