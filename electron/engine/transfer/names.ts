// Refuses a checkout whose names this system cannot hold, or its disk cannot keep apart.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { upsert } from '../../../shared/memo';
import { foldName, lengthProblem, nameProblem } from '../base/file-names';
import { linkStatOf } from '../base/files';
import { onDisk } from '../base/path-bytes';
import type { Start } from '../model/restore';
import { blobId } from '../repo/objects';
import type { Receiver } from './crossing';
import { withEnding } from './line-endings';
import { parentsOf, refuseNames } from './paths';
import { filesFor, isImport, type Plan } from './plan';
import { bytesOf, isPresent, pathsOf } from './task';

interface PlannedFile {
  path: string;
  /** Git lists such a file as the disk spells it. */
  isUntracked: boolean;
  /** The ids that git may give its contents. */
  ids: () => string[];
}

interface Name {
  path: string;
  /** Null for a folder. */
  file: PlannedFile | null;
  holdsUntracked: boolean;
}

/** Git's own comparison knows no other letters. */
const asciiLower = (path: string): string => path.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

/** Whether one entry can stand for both, as in any checkout on such a disk, with nothing lost or hidden from git. */
function canShare(a: Name, b: Name, gitIgnoresCase: boolean): boolean {
  if (a.holdsUntracked && b.holdsUntracked) return false;
  if (!a.file || !b.file) return !a.file && !b.file;
  const isHidden =
    (a.holdsUntracked || b.holdsUntracked) && gitIgnoresCase && asciiLower(a.path) === asciiLower(b.path);
  const ids = b.file.ids();
  return !isHidden && a.file.ids().some((id) => ids.includes(id));
}

/** Disks differ in which letters they fold, so this one is asked. */
async function takesForOne(probe: string, a: string, b: string): Promise<boolean> {
  await mkdir(onDisk(join(probe, a)), { recursive: true });
  const isOne = linkStatOf(join(probe, b)) !== null;
  await rm(probe, { recursive: true });
  return isOne;
}

async function collisionsAmong(
  files: PlannedFile[],
  probe: string,
  gitIgnoresCase: boolean,
): Promise<[string, string][]> {
  const groups = new Map<string, Map<string, Name>>();
  for (const file of files)
    for (const path of [file.path, ...parentsOf(file.path)]) {
      const group = upsert(groups, foldName(path), () => new Map<string, Name>());
      const own = path === file.path ? file : null;
      upsert(group, path, () => ({ path, file: own, holdsUntracked: false })).holdsUntracked ||=
        file.isUntracked;
    }
  const collisions: [string, string][] = [];
  for (const names of [...groups.values()].map((group) => [...group.values()]))
    for (const [at, a] of names.entries())
      for (const b of names.slice(at + 1))
        if (!canShare(a, b, gitIgnoresCase) && (await takesForOne(probe, a.path, b.path)))
          collisions.push([a.path, b.path]);
  return collisions;
}

/** `root` is where the worktree will lie, and `probe` a free path on that disk. */
export async function checkNames(
  plan: Plan,
  start: Start,
  { rules, committed }: Receiver,
  { root, probe }: { root: string; probe: string },
): Promise<void> {
  const { task, contents } = plan;
  const { laid } = filesFor(task, start);
  const idsOf = (file: { hash: string | null }) => (): string[] =>
    [bytesOf(contents, file), withEnding(bytesOf(contents, file), 'lf')].map((bytes) =>
      blobId(bytes, start.commit),
    );
  // A sparse checkout may leave out just what cannot exist here.
  const files = new Map<string, PlannedFile>();
  for (const { path, oid } of rules.isSparse ? [] : committed.values())
    files.set(path, { path, isUntracked: false, ids: () => [oid] });
  const problems = [...new Set([...files.keys(), ...pathsOf(laid)])].flatMap((path) => {
    const problem =
      nameProblem(path, process.platform) ??
      lengthProblem(join(root, path), process.platform, rules.hasLongPaths);
    return problem ? { paths: [path], problem } : [];
  });
  refuseNames(problems);

  for (const file of laid)
    if (isPresent(file))
      files.set(file.path, { path: file.path, isUntracked: !file.isTracked, ids: idsOf(file) });
    else files.delete(file.path);
  // Where case was ignored, another spelling of the handoff is the handoff.
  const mayMeetOthers = isImport(plan) && task.handoff.place === 'repo' && !task.sender?.ignoresCase;
  for (const file of mayMeetOthers ? task.handoff.files : [])
    if (!files.has(file.path))
      files.set(file.path, { path: file.path, isUntracked: false, ids: idsOf(file) });
  const collisions = await collisionsAmong([...files.values()], probe, rules.ignoresCase);
  refuseNames(collisions.map((paths) => ({ paths, problem: 'are the same name on this file system' })));
}
