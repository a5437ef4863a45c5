// Putting a task into one file. The repo is only read. Of a secret it says where it is, and never what.
import { dirname, join } from 'node:path';
import { DeskError } from '../../../shared/api/errors';
import { shortSha, size } from '../../../shared/wording';
import { causeOf } from '../../common/errors';
import { bytesHoldSecret, holdsSecret, MAX_SCANNED_BYTES } from '../../common/secrets';
import { sha256 } from '../base/digest';
import { isFolder, linkStatOf } from '../base/files';
import { move } from '../base/held-files';
import { writeNewFile } from '../base/new-files';
import { pace } from '../base/pace';
import type { Notices } from '../desk/notices';
import {
  addedText,
  findUnpushed,
  firstCommits,
  makeBundle,
  remoteBranchesWith,
  type AddedText,
  type Unpushed,
} from '../repo/bundle';
import type { WorktreeReader } from '../repo/reader';
import { isBranchName, type Stash } from '../repo/refs/list';
import { packTask, type Manifest } from './archive';
import { asSent } from './crossing';
import type { Gathered } from './gather';
import { bytesOf, isCarried, MAX_TASK_BYTES } from './task';
import { withJob } from './undo';

const TELLING_NAME =
  /(^|\/)(\.env(\.(?!example$|sample$|template$)[^/]+)?|\.netrc|\.pgpass|id_(rsa|dsa|ecdsa|ed25519)|[^/]+\.(p12|pfx|key|keystore|jks))$/i;

export interface Secrets {
  places: string[];
  /** True where there was more than we read. */
  isPartial: boolean;
}

async function findSecretsIn({ task, contents }: Gathered, history: AddedText): Promise<Secrets> {
  const { handoff, answers, note = '', work, left } = task;
  const places = [
    ...(handoff.files.some((file) => bytesHoldSecret(bytesOf(contents, file))) ? ['the handoff'] : []),
    ...(answers.some(({ answer }) => holdsSecret(answer)) ? ['your answers'] : []),
    ...(holdsSecret(note) ? ['your note'] : []),
  ];
  const files = [...(work?.files ?? []), ...(left?.files ?? [])].filter(
    (file) => file.kind === 'file' && isCarried(file),
  );
  for (const file of files) {
    await pace();
    if (TELLING_NAME.test(file.path) || bytesHoldSecret(bytesOf(contents, file))) places.push(file.path);
  }
  for (const { sha, text } of history.commits) {
    await pace();
    const paths = [...text.matchAll(/^\+\+\+ b\/(.*?)\t?$/gm)].map(([, path = '']) => path);
    if (holdsSecret(text) || paths.some((path) => TELLING_NAME.test(path)))
      places.push(`commit ${shortSha(sha)}`);
  }
  return {
    places: [...new Set(places)],
    isPartial: history.isCut || files.some(({ size }) => size > MAX_SCANNED_BYTES),
  };
}

export interface Export extends Gathered {
  unpushed: Unpushed;
  /** Whether those commits point at files of Git LFS, which no bundle holds. */
  addsLargeFiles: boolean;
  secrets: Secrets;
  /** The names of those that were made on its branch. */
  stashes: string[];
}

const MAX_NAMED_BASES = 10;
const LFS_POINTER = /^\+oid sha256:[0-9a-f]{64}$/m;

/** An address may hold a password or a token. SSH's user, as a rule `git`, is neither, and a clone needs it. */
const withoutCredentials = (url: string): string =>
  url.replace(/^(?!ssh:\/\/[^/:@]+@)([a-z+]+:\/\/)[^/]*@/i, '$1').replace(/\?.*/, '');

export async function prepareExport(gathered: Gathered): Promise<Export> {
  const { reader } = gathered;
  const { commit } = gathered.task;
  const unpushed = await findUnpushed(reader, commit);
  const history = await addedText(reader, { commit, bases: unpushed.bases }, MAX_SCANNED_BYTES);
  const addsLargeFiles = history.commits.some(({ text }) => LFS_POINTER.test(text));
  const isOwn = ({ branch }: Stash): boolean => branch === gathered.task.branch;
  const stashes = (await reader.repo.stashes()).filter(isOwn).map(({ name }) => name);
  return { ...gathered, stashes, unpushed, addsLargeFiles, secrets: await findSecretsIn(gathered, history) };
}

/** Of the branches that hold it, the task's own is the likeliest to be still there. */
async function whereToFetch(
  reader: WorktreeReader,
  commit: string,
  own: string | null,
): Promise<Manifest['bases'][number]> {
  const sources = (await remoteBranchesWith(reader, commit)).flatMap((ref) => {
    const remote = reader.config.remotes.find(({ name }) => ref.startsWith(`${name}/`));
    return remote ? { url: withoutCredentials(remote.url), branch: ref.slice(remote.name.length + 1) } : [];
  });
  return { commit, url: null, branch: null, ...(sources.find(({ branch }) => branch === own) ?? sources[0]) };
}

async function bundleOf({ task: { commit, branch }, reader, unpushed }: Export): Promise<Buffer | null> {
  if (unpushed.commits.length === 0) return null;
  const ref = branch && (await isBranchName(reader, branch)) ? `refs/heads/${branch}` : 'HEAD';
  const bundle = await makeBundle(reader, { commit, ref, bases: unpushed.bases }, MAX_TASK_BYTES);
  if (bundle) return bundle;
  throw new DeskError(
    'bad-input',
    `Nothing was written: the commits that no remote has are larger than ${size(MAX_TASK_BYTES)}. Push them first.`,
  );
}

export function checkExportPath(path: string): void {
  const cause = linkStatOf(path)
    ? `it already exists, and an export never overwrites`
    : !isFolder(dirname(path)) && `there is no folder ${dirname(path)}`;
  if (cause) throw new DeskError('bad-input', `${path} was not written: ${cause}.`);
}

/** Owner-only, and whole or not at all. Gives its size. */
export async function writeExport(prepared: Export, path: string, notices: Notices): Promise<number> {
  const { task, contents, reader, unpushed } = prepared;
  const [bundle, first, bases] = await Promise.all([
    bundleOf(prepared),
    // They only help to find the clone.
    firstCommits(reader, task.commit).catch(() => []),
    Promise.all(
      unpushed.bases.map(async (commit, index) =>
        index < MAX_NAMED_BASES
          ? whereToFetch(reader, commit, task.branch)
          : { commit, url: null, branch: null },
      ),
    ),
  ]);
  const remotes = reader.config.remotes.map(({ url }) => withoutCredentials(url));
  const manifest = {
    ...(await asSent(task, contents, reader)),
    repo: { name: reader.repo.name, remotes, firstCommits: first },
    bases,
    bundle: bundle && { hash: sha256(bundle), commits: unpushed.commits.length },
  };
  const packed = await packTask({ manifest, contents, bundle });
  await withJob(notices, async (job) => {
    const partial = join(dirname(path), job.scratchName);
    await job.note({ scratch: [partial] });
    try {
      await writeNewFile(partial, packed, 0o600);
      reader.signal?.throwIfAborted();
      // A hard link would close the gap between these two, but the disks that people carry have none.
      checkExportPath(path);
      await move(partial, path);
    } catch (error) {
      throw error instanceof DeskError
        ? error
        : new DeskError('not-saved', `${path} was not written: ${causeOf(error)}.`);
    }
  });
  return packed.length;
}
