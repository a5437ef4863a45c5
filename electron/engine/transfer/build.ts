// Builds a task's checkout aside: its commit, its files over that, and its index.
import { join, posix } from 'node:path';
import { foldName } from '../base/file-names';
import { linkStatOf } from '../base/files';
import type { Lacking, Start } from '../model/restore';
import { rulesFrom } from './checkout-rules';
import { withLineEndings, withModesAndNames, type Receiver } from './crossing';
import { layFiles, layHandoff, makeSubfolder, removeFiles } from './lay';
import { checkNames } from './names';
import { parentsOf } from './paths';
import { filesFor, isImport, type Plan } from './plan';
import { stageUnseen, stagingFor } from './staging';
import { isPresent, pathsOf, type PackedTask, type WorkFile } from './task';
import type { Quarantine } from './writer/quarantine';

export interface Built extends Lacking {
  /** With its files as they were laid. */
  task: PackedTask;
}

interface Aside {
  quarantine: Quarantine;
  /** Where it is built, and where it will lie. */
  tree: string;
  root: string;
  signal: AbortSignal;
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

/** Takes in the commits and checks the names, and checks nothing out. A dry run ends here. */
export async function prepare(
  plan: Plan,
  start: Start,
  quarantine: Quarantine,
  where: { root: string; probe: string },
): Promise<{ task: PackedTask; receiver: Receiver }> {
  const { pack, reader } = plan;
  await quarantine.create(join(reader.repo.key, 'objects'));
  if (pack) await quarantine.addPack(pack.bytes);
  const entries = await quarantine.filesOf(start.commit);
  const receiver = {
    rules: rulesFrom(reader.config),
    committed: new Map(entries.map((entry) => [entry.path, entry])),
  };
  const task = isImport(plan) ? await withModesAndNames(plan.task, receiver) : plan.task;
  await checkNames({ ...plan, task }, start, receiver, where);
  return { task, receiver };
}

export async function build(
  plan: Plan,
  start: Start,
  { quarantine, tree, root, signal }: Aside,
): Promise<Built> {
  const { contents } = plan;
  const prepared = await prepare(plan, start, quarantine, { root, probe: `${tree}-probe` });
  const { receiver } = prepared;
  let { task } = prepared;

  const lacking = await quarantine.checkOut(start.commit, [...receiver.committed.values()]);
  const sent = filesFor(task, start).laid;
  let laid = sent;
  // Deletions come first, since a file may have given way to a folder, or a folder to a file.
  await removeFiles(tree, pathsOf(laid.filter((file) => !isPresent(file))));
  await quarantine.checkOutAgain(takenAlong(laid, receiver, tree));
  if (isImport(plan)) {
    const ownRules = laid.filter((file) => isPresent(file) && posix.basename(file.path) === '.gitattributes');
    await layFiles(tree, ownRules, contents, signal);
    task = await withLineEndings(task, contents, receiver.rules, (paths) => quarantine.attributesOf(paths));
    laid = filesFor(task, start).laid;
  }
  await layFiles(tree, laid.filter(isPresent), contents, signal);
  await makeSubfolder(tree, task.subfolder);
  if (task.handoff.place === 'repo') await layHandoff(tree, task.handoff, contents, start.tip !== null);
  await quarantine.stage(stagingFor(laid, start.commit, receiver, tree));
  if (isImport(plan)) await stageUnseen(sent, plan, receiver, quarantine);
  return { ...lacking, task };
}
