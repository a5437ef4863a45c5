// The checkpoints that gstack's context-save writes. It files each under the last two names of the remote, or with
// no remote under the folder's name.
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { localPath } from '../../../common/system/path-forms';
import { textOrNull } from '../../base/text';
import { wslHomes } from '../../base/wsl';
import type { Handoff, Parsed } from '../../model/handoff';
import { findClone, remoteKey } from '../common/clones';
import type { FileFormat, HandoffFile, KnownRepos } from '../common/format';
import { readNote } from '../common/free-text/note';
import { itemsUnder, readOutline } from '../common/free-text/outline';
import { describeOutline } from '../common/free-text/overview';
import { listedBlock } from '../common/parts';
import { skillPrompt } from '../common/prompts';

interface Data {
  slug: string;
  /** Only newer versions record it. */
  remote: string | undefined;
  /** What gstack's skills are called before their own names. */
  prefix: string;
}

const sanitized = (name: string): string => name.replace(/[^\w.-]/g, '').toLowerCase();

async function findProject(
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

const GLOB = 'projects/*/checkpoints/*.md';
const TITLE = /^working on ?[:：] */i;

function stateFolder(): string {
  const { GSTACK_STATE_ROOT, GSTACK_HOME, GSTACK_STATE_DIR } = process.env;
  return localPath(GSTACK_STATE_ROOT || GSTACK_HOME || GSTACK_STATE_DIR || join(homedir(), '.gstack'));
}

/** gstack's own settings lie beside `projects`. */
function prefixFor({ path, watch }: HandoffFile): string {
  const config = join(dirname(path), '../../../config.yaml');
  watch(config);
  return /^skill_prefix: *true\b/m.test(textOrNull(config) ?? '') ? 'gstack-' : '';
}

function parse(file: HandoffFile): Parsed<Data> {
  const { parsed, outline, plan, frontMatter } = readNote(file);
  // gstack itself has this list in the order of its steps.
  const step = plan.part?.name === 'remaining work' ? plan.guess : plan.step;
  const title = outline.parts.find(({ heading }) => TITLE.test(heading))?.heading.replace(TITLE, '');
  const folder = [frontMatter('worktree'), frontMatter('project_root')].find(
    (path) => path && isAbsolute(path),
  );
  const listed = itemsUnder(outline, 'files_modified');
  return {
    ...parsed,
    title: title || parsed.title,
    folder: folder ?? null,
    nextStep: step?.replace(/^Open\. /, '') ?? null,
    listedPaths: listed
      .filter((path) => /^[^\s()]+$/.test(path) && path !== 'none')
      .map((path) => ({ path, isUntracked: false })),
    ownState: frontMatter('status') === 'completed' ? 'done' : undefined,
    data: {
      slug: basename(dirname(dirname(file.path))),
      remote: frontMatter('remote'),
      prefix: prefixFor(file),
    },
  };
}

export const gstack: FileFormat<Data> = {
  kind: 'files',
  id: 'gstack',
  label: 'gstack',
  where: '~/.gstack/projects/*/checkpoints, or the same under GSTACK_HOME',
  template: /^[a-z_]+:(?= |$)|^#+ (Working on:|(Summary|Decisions Made|Remaining Work|Notes)$)/gm,
  locations: [
    {
      anchor: 'home',
      start: () => [stateFolder(), ...wslHomes().map((home) => join(home, '.gstack'))],
      glob: GLOB,
    },
  ],
  sniff: (path, text) => basename(dirname(path)) === 'checkpoints' && /^files_modified:/m.test(text),
  parse,
  repoSearch: {
    find: findProject,
    clue: ({ data }) => ({ kind: 'project', name: data?.remote ?? data?.slug ?? '' }),
  },
  // Left to itself, the skill loads the branch's newest checkpoint. It takes part of a file's name, and no path.
  prompt: ({ path, data }, { agent }) =>
    skillPrompt(
      agent,
      `${data?.prefix ?? ''}context-restore`,
      basename(path ?? '', '.md').replace(/[^\w.-]/g, ''),
    ),
  describe: (handoff) => [
    ...describeOutline(readOutline(handoff.document, false), /^notes$/),
    ...listedBlock(handoff),
  ],
};
