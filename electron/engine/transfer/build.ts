// Builds a task's checkout aside: its commit, its files over that, and its index.
import { join, posix } from 'node:path';
import { foldName, lengthProblem, nameProblem } from '../base/file-names';
import { linkStatOf } from '../base/files';
import type { Lacking, Start } from '../model/restore';
import { blobId } from '../repo/objects';
import { readRules } from './checkout-rules';
import { collisionsAmong, type Planned } from './collisions';
import { withLineEndings, withModesAndNames, type Receiver } from './crossing';
import { layFiles, layHandoff, makeSubfolder, removeFiles } from './lay';
import { withEnding } from './line-endings';
import { parentsOf, refuseNames } from './paths';
import { filesFor, type Plan } from './plan';
import { stageUnseen, stagingFor } from './staging';
import { bytesOf, isPresent, pathsOf, type PackedTask, type WorkFile } from './task';
import type { Quarantine } from './writer/quarantine';

export interface Built extends Lacking {
  /** With its files as they were laid. */
  task: PackedTask;
}

interface Site {
  quarantine: Quarantine;
  /** Where it is built, and where it will lie. */
  tree: string;
  root: string;
  signal: AbortSignal;
}

const isImport = ({ source, checkpoint }: Plan): boolean => !source && !checkpoint;

async function checkNames(
  plan: Plan,
  start: Start,
  { rules, committed }: Receiver,
  { tree, root }: Site,
): Promise<void> {
  const { task, contents } = plan;
  const { laid } = filesFor(task, start);
  const idsOf = (file: { hash: string | null }) => (): string[] =>
    [bytesOf(contents, file), withEnding(bytesOf(contents, file), 'lf')].map((bytes) =>
      blobId(bytes, start.commit),
    );
  // A sparse checkout may leave out just what cannot exist here.
  const files = new Map<string, Planned>();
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
  const collisions = await collisionsAmong([...files.values()], `${tree}-probe`, rules.ignoresCase);
  refuseNames(collisions.map((paths) => ({ paths, problem: 'are the same name on this file system' })));
}

/** The committed files that went along with a deleted one, since the disk takes their names for the same. */
function takenAlong(laid: WorkFile[], { rules, committed }: Receiver, tree: string): string[] {
  const deleted = new Set(pathsOf(laid.filter((file) => !isPresent(file))).map(foldName));
  const isNear = (path: string): boolean =>
    [path, ...parentsOf(path)].some((each) => deleted.has(foldName(each)));
  const own = new Set(pathsOf(laid));
  const paths = deleted.size === 0 || rules.isSparse ? [] : [...committed.keys()];
  return paths.filter((path) => !own.has(path) && isNear(path) && !linkStatOf(join(tree, path)));
}

export async function build(plan: Plan, start: Start, site: Site): Promise<Built> {
  const { contents, pack, reader } = plan;
  const { quarantine, tree, signal } = site;
  await quarantine.create();
  if (pack) await quarantine.addPack(pack.bytes);
  const [rules, entries] = await Promise.all([readRules(reader), quarantine.filesOf(start.commit)]);
  const receiver = { rules, committed: new Map(entries.map((entry) => [entry.path, entry])) };
  let task = isImport(plan) ? await withModesAndNames(plan.task, receiver) : plan.task;
  await checkNames({ ...plan, task }, start, receiver, site);

  const lacking = await quarantine.checkOut(start.commit, entries);
  const sent = filesFor(task, start).laid;
  let laid = sent;
  // Deletions come first, since a file may have given way to a folder, or a folder to a file.
  await removeFiles(tree, pathsOf(laid.filter((file) => !isPresent(file))));
  await quarantine.checkOutAgain(takenAlong(laid, receiver, tree));
  if (isImport(plan)) {
    const ownRules = laid.filter((file) => isPresent(file) && posix.basename(file.path) === '.gitattributes');
    await layFiles(tree, ownRules, contents, signal);
    task = await withLineEndings(task, contents, rules, (paths) => quarantine.attributesOf(paths));
    laid = filesFor(task, start).laid;
  }
  await layFiles(tree, laid.filter(isPresent), contents, signal);
  await makeSubfolder(tree, task.subfolder);
  if (task.handoff.place === 'repo') await layHandoff(tree, task.handoff, contents, start.tip !== null);
  await quarantine.stage(stagingFor(laid, start.commit, receiver, tree));
  if (isImport(plan)) await stageUnseen(sent, plan, receiver, quarantine);
  return { ...lacking, task };
}
