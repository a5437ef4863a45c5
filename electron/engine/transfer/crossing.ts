// A task that crosses to another clone arrives as a commit here and a checkout there would have brought it.
import { sha256 } from '../base/digest';
import { foldName } from '../base/file-names';
import { pace } from '../base/pace';
import { askAt, attributesOf } from '../repo/attributes';
import { entriesAt, LINK_MODE, readBlobs, type TreeEntry } from '../repo/objects';
import type { WorktreeReader } from '../repo/reader';
import { READ_LIMITS } from '../work/versions';
import { rulesFrom, type CheckoutRules } from './checkout-rules';
import { ATTRIBUTES, endingOf, withEndingsHere, type Attributes } from './line-endings';
import { parentsOf } from './paths';
import { bytesOf, isCarried, withEachWork, type Contents, type PackedTask, type WorkFile } from './task';

const [PLAIN_MODE, RUNNABLE_MODE] = ['100644', '100755'];
/** What Node reports of every writable file on Windows. */
const NO_PERMISSIONS = 0o666;

const isPlainFile = (file: WorkFile): boolean =>
  file.kind === 'file' && isCarried(file) && file.gitMode !== LINK_MODE;

const plainPaths = (files: WorkFile[]): string[] => files.filter(isPlainFile).map(({ path }) => path);

/** Adds what only the clone that it leaves can tell. */
export async function asSent(task: PackedTask, contents: Contents, at: WorktreeReader): Promise<PackedTask> {
  const rules = rulesFrom(at.config);
  const sent = await withEachWork(task, async ({ commit, files }) => {
    const paths = plainPaths(files);
    const [attributes, entries] = await Promise.all([
      attributesOf(askAt(at), paths, ATTRIBUTES),
      // The commit of work as it was left may have been rewritten and collected since.
      entriesAt(at, commit, paths).catch(() => new Map<string, TreeEntry>()),
    ]);
    const { blobs } = await readBlobs(
      at,
      [...entries.values()].map(({ oid }) => oid),
      READ_LIMITS,
    );
    return files.map((file) => {
      if (!isPlainFile(file)) return file;
      const committed = blobs.get(entries.get(file.path)?.oid ?? '');
      const ending = endingOf(bytesOf(contents, file), committed, attributes.get(file.path) ?? {}, rules);
      return { ...file, ending };
    });
  });
  return { ...sent, sender: { hasModes: rules.hasModes, ignoresCase: rules.ignoresCase } };
}

export interface Receiver {
  rules: CheckoutRules;
  /** The files of the commit that is checked out, by path. */
  committed: Map<string, TreeEntry>;
}

/** The folders of the files that are in the index, once the work is laid. */
function indexedFolders(files: WorkFile[], { committed }: Receiver): Set<string> {
  const paths = new Set(committed.keys());
  for (const { path, kind, isInIndex } of files)
    if (kind !== 'deleted' && isInIndex) paths.add(path);
    else paths.delete(path);
  return new Set([...paths].flatMap(parentsOf));
}

/** Git that ignores case adds a new file to a folder as the index spells that. On a Mac it composes the name. */
function respelling(task: PackedTask, files: WorkFile[], receiver: Receiver): (file: WorkFile) => string {
  const { rules, committed } = receiver;
  const folders =
    task.sender?.ignoresCase && !rules.ignoresCase ? indexedFolders(files, receiver) : new Set<string>();
  const byFold = new Map([...folders].map((folder) => [foldName(folder), folder]));
  const taken = new Set(files.map(({ path }) => path));
  return ({ path, isTracked }) => {
    const folder = isTracked ? undefined : parentsOf(path).find((each) => byFold.has(foldName(each)));
    const placed =
      folder && !folders.has(folder) ? `${byFold.get(foldName(folder))}${path.slice(folder.length)}` : path;
    const spelled = rules.composesNames ? placed.normalize() : placed;
    // Two names that would become one stay apart, and are refused if the disk cannot keep them so.
    if (committed.has(path) || committed.has(spelled) || taken.has(spelled)) return path;
    taken.add(spelled);
    return spelled;
  };
}

function withModeHere(file: WorkFile, { sender }: PackedTask, { rules, committed }: Receiver): WorkFile {
  if (file.kind !== 'file' && file.kind !== 'link') return file;
  const hadModes = sender?.hasModes ?? file.permissions !== NO_PERMISSIONS;
  const wasRunnable = committed.get(file.path)?.mode === RUNNABLE_MODE;
  const own = hadModes || file.kind === 'link' ? file.mode : wasRunnable ? RUNNABLE_MODE : PLAIN_MODE;
  const gitMode = file.gitMode ?? own;
  const isLink = gitMode === LINK_MODE;
  // Where the disk cannot say it, the next `git add` would lose it.
  const needsIndex = isLink ? !rules.hasLinks : gitMode === RUNNABLE_MODE && !rules.hasModes;
  const placed = {
    ...file,
    gitMode,
    ...(needsIndex && !file.isTracked && { isTracked: true, isInIndex: true }),
  };
  if (isLink)
    return rules.hasLinks
      ? { ...placed, kind: 'link', mode: LINK_MODE, permissions: 0 }
      : { ...placed, kind: 'file', mode: PLAIN_MODE, permissions: 0o644 };
  if (hadModes) return placed;
  const access = file.permissions & 0o644;
  return {
    ...placed,
    mode: gitMode,
    permissions: gitMode === RUNNABLE_MODE ? access | ((access & 0o444) >> 2) : access,
  };
}

/** With its files' names, kinds and modes as they are to be here. */
export function withModesAndNames(task: PackedTask, receiver: Receiver): Promise<PackedTask> {
  return withEachWork(task, ({ files }) => {
    const pathOf = respelling(task, files, receiver);
    return files.map((file) => ({ ...withModeHere(file, task, receiver), path: pathOf(file) }));
  });
}

/** With their line endings too. Adds the bytes that this makes to `contents`. */
export function withLineEndings(
  task: PackedTask,
  contents: Contents,
  rules: CheckoutRules,
  attributesAt: (paths: string[]) => Promise<Map<string, Attributes>>,
): Promise<PackedTask> {
  return withEachWork(task, async ({ files }) => {
    const attributes = await attributesAt(plainPaths(files));
    const converted: WorkFile[] = [];
    for (const file of files) {
      await pace();
      const sent = isPlainFile(file) ? bytesOf(contents, file) : null;
      const bytes = sent && withEndingsHere(sent, file.ending, attributes.get(file.path) ?? {}, rules);
      const hash = bytes && bytes !== sent && sha256(bytes);
      if (hash) contents.set(hash, bytes);
      converted.push(hash ? { ...file, hash, size: bytes.length } : file);
    }
    return converted;
  });
}
