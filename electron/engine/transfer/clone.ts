// Which clone on this machine an exported task belongs in.
import pLimit from 'p-limit';
import { groupBy } from '../../../shared/memo';
import { shortSha, someOf } from '../../../shared/wording';
import { shortenHome } from '../../common/paths';
import { shortLine } from '../../common/secrets';
import { shellWord } from '../../common/shell';
import type { Desk } from '../desk/desk';
import { remoteKey } from '../formats/common/clones';
import { emptyTree } from '../repo/diff';
import { objectFormatOf, resolveAll } from '../repo/objects';
import type { Repos } from '../repo/repos';
import { isIntact, type Worktree } from '../repo/worktrees';
import type { Manifest } from './archive';

interface Clone {
  worktree: Worktree;
  /** Whether it shares a remote or a commit with the task's. */
  isRelated: boolean;
  sharesRemote: boolean;
  isEmpty: boolean;
  isShallow: boolean;
  /** The bases that it lacks, each with its own name for the remote to fetch from. */
  missing: (Manifest['bases'][number] & { remote: string | null })[];
}

const PARALLEL_REPOS = 4;

async function examineClone(
  { commit, bases, repo, bundle }: Manifest,
  worktree: Worktree,
  repos: Repos,
  signal: AbortSignal,
): Promise<Clone> {
  const clone = await repos.open(worktree, signal);
  const commits = [commit, ...bases.map((base) => base.commit), ...repo.firstCommits];
  const [found, remotes] = await Promise.all([
    resolveAll(
      clone.at,
      ['HEAD', ...commits].map((each) => `${each}^{commit}`),
    ),
    clone.remotes(),
  ]);
  const has = (each: string): boolean => found.has(`${each}^{commit}`);
  const remoteAt = (url: string | null): string | null =>
    remotes.find((remote) => url !== null && remoteKey(remote.url) === remoteKey(url))?.name ?? null;
  const sharesRemote = repo.remotes.some(remoteAt);
  const needed = bundle || bases.length > 0 ? bases : [{ commit, url: null, branch: null }];
  return {
    worktree,
    sharesRemote,
    isRelated: sharesRemote || commits.some(has),
    isEmpty: !has('HEAD'),
    isShallow: clone.shallowCommits.length > 0,
    missing: has(commit)
      ? []
      : needed.flatMap((base) => (has(base.commit) ? [] : { ...base, remote: remoteAt(base.url) })),
  };
}

/** Those that fit best. The clone that the user is in wins, if it can take the task. */
async function findClones(
  manifest: Manifest,
  { catalog, repos }: Desk,
  here: Worktree | null,
  signal: AbortSignal,
): Promise<Clone[]> {
  const known = groupBy(
    [...catalog.finder.worktrees.values(), ...(here ? [here] : [])].filter(isIntact),
    ({ repo }) => repo.key,
  );
  const examined = await pLimit(PARALLEL_REPOS).map(known.values(), async ([first]) =>
    first ? examineClone(manifest, first, repos, signal).catch(() => []) : [],
  );
  signal.throwIfAborted();
  const rankOf = ({ missing, sharesRemote, worktree }: Clone): number =>
    Number(missing.length === 0) * 4 +
    Number(worktree.repo.key === here?.repo.key) * 2 +
    Number(sharesRemote);
  const related = examined.flat().filter(({ isRelated }) => isRelated);
  const best = Math.max(...related.map(rankOf));
  return related.filter((clone) => rankOf(clone) === best);
}

/** The names come from the file, so the command takes only a remote of the clone's own and a plain branch name. */
function fetchSentence(root: string, missing: Clone['missing'], isShallow: boolean): string {
  const { url, branch, remote } = missing[0] ?? {};
  const isPlain = branch && /^\w[\w./-]*$/.test(branch);
  const what = remote ? [shellWord(remote), ...(isPlain ? [branch] : [])] : ['--all'];
  const command = ['git -C', shellWord(root), 'fetch', ...(isShallow ? ['--unshallow'] : []), ...what].join(
    ' ',
  );
  const commits = `${missing.length === 1 ? 'commit' : 'commits'} ${someOf(missing.map(({ commit }) => shortSha(commit)))}`;
  const source =
    url && branch
      ? `It was on ${shortLine(branch, 200)} at ${shortLine(url, 200)}${remote ? '' : ', which is not a remote of this clone'}. `
      : '';
  return `${shortenHome(root)} lacks the ${commits} that the task builds on. ${source}Fetch it first: ${command}`;
}

const initCommand = (commit: string): string =>
  objectFormatOf(commit) === 'sha1' ? 'git init' : 'git init --object-format=sha256';

function noCloneSentence({
  repo: {
    name,
    remotes: [url],
  },
  commit,
}: Manifest): string {
  const way = url
    ? `Clone it from ${shortLine(url, 200)}`
    : `It had no remote, so make an empty one with ${initCommand(commit)}`;
  return `No clone of ${shortLine(name, 100)} was found. ${way}, or say where yours is.`;
}

type CloneChoice = { worktree: Worktree } | { problem: string; candidates: Worktree[] };

/** `named` is the one that the user chose. An empty repo can take a task that brings its whole history. */
export async function chooseClone(
  desk: Desk,
  manifest: Manifest,
  { named, here }: { named: Worktree | null; here: Worktree | null },
  signal: AbortSignal,
): Promise<CloneChoice> {
  const clones = named
    ? [await examineClone(manifest, named, desk.repos, signal)]
    : await findClones(manifest, desk, here, signal);
  const [clone] = clones;
  const refuse = (problem: string): CloneChoice => ({
    problem,
    candidates: clones.length > 1 ? clones.map(({ worktree }) => worktree) : [],
  });
  if (!clone) return refuse(noCloneSentence(manifest));
  const name = shortLine(manifest.repo.name, 100);
  if (clones.length > 1)
    return refuse(`There is more than one clone of ${name}. Choose which one to import the task into.`);

  const { worktree, isRelated, isEmpty, isShallow, missing } = clone;
  const [own, there] = [await emptyTree({ root: worktree.root, signal }), manifest.commit].map(
    objectFormatOf,
  );
  if (own !== there)
    return refuse(
      `${shortenHome(worktree.root)} has ${own} commit ids and ${name} has ${there}, which git cannot mix. Name a clone of ${name}, or a repo made with git init --object-format=${there}.`,
    );
  if (!isRelated && !isEmpty && !isShallow)
    return refuse(
      `${shortenHome(worktree.root)} is not a clone of ${name}: it shares no commit and no remote with it.`,
    );
  return missing.length > 0 ? refuse(fetchSentence(worktree.root, missing, isShallow)) : { worktree };
}
