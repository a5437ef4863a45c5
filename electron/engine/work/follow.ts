// Follows each file of a checkpoint to where its changes are now.
import { join } from 'node:path';
import type { KeptFile } from '../model/checkpoint';
import type { FileFate } from '../model/work';
import { convertedPaths } from '../repo/files';
import { GitError } from '../repo/git/errors';
import { wordFault } from '../repo/git/faults';
import { changesToSeek, surroundingsOf } from './changes';
import { fileNow, isSameFile, readState } from './checkpoints/file-state';
import type { CheckpointStore } from './checkpoints/store';
import { Examiner, type Surroundings } from './examiner';
import { fateOf, findsOf, isFound, isTouched, type Trail } from './fate';
import { pathsToKeep } from './own-work';
import { searchesByWords, searchesFor, straySearches, type Search, type Subject } from './searches';
import { committedAt } from './versions';

const MAX_SOUGHT_BY_WORDS = 200;

/** Adds what one search finds to `trails`. A search that fails leaves a doubt, and the others go on. */
async function pursue(
  search: Search,
  trails: Trail[],
  { reader, checkpoint, lineages }: Subject,
  around: Surroundings,
): Promise<void> {
  const run = async (): Promise<Pick<Examiner, 'evidence'> & { isWhole: boolean }> => {
    const examiner = new Examiner(
      trails.map(({ change }) => change),
      around,
      search.seeksWords,
    );
    return { isWhole: await search.run(examiner), evidence: examiner.evidence };
  };
  const question = (key: string[]): string => {
    const files = trails.map(({ change }) => [change.file.path, change.isComparable, ...change.ids]);
    return `search ${JSON.stringify([checkpoint.id, lineages.commits, reader.root, reader.head, key, files, around.copies])}`;
  };
  try {
    const { evidence, isWhole } = await (search.key
      ? reader.repo.remember(question(search.key), [checkpoint.commit ?? ''], run)
      : run());
    for (const trail of trails) {
      trail.evidence.push(...[evidence.get(trail.change.file.path) ?? []].flat());
      if (!isWhole) trail.doubt ??= { kind: 'cap' };
    }
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    for (const trail of trails) trail.doubt ??= { kind: 'failed', cause: wordFault(error.fault).summary };
  }
}

/** A removed worktree can leave its folder behind. */
async function stateOnDisk(file: KeptFile, { reader, removed }: Subject): Promise<Trail['onDisk']> {
  const now = await (removed ? readState(join(removed, file.path)) : fileNow(reader, file.path));
  return now.kind === 'deleted' ? 'absent' : isSameFile(file, now) ? 'same' : 'changed';
}

async function trace(
  files: KeptFile[],
  subject: Subject,
  store: CheckpointStore,
  uncommitted: Set<string>,
): Promise<FileFate[]> {
  const { reader, checkpoint, removed } = subject;
  const { head } = reader;
  const clean = files.flatMap(({ path }) => (uncommitted.has(path) ? [] : path));
  const [changes, inHead] = await Promise.all([
    changesToSeek(files, checkpoint, store, reader),
    head && !removed ? committedAt(reader, head, clean) : null,
  ]);
  const trails: Trail[] = [];
  const ignored: string[] = [];
  let hasMissing = false;
  for (const change of changes) {
    const { path, isTracked, kind } = change.file;
    // A mode that only the index had is gone with git's sight of it, though the file is as it was.
    const isUnstaged = change.mode !== change.file.mode && !uncommitted.has(path);
    const onDisk = isUnstaged ? 'changed' : await stateOnDisk(change.file, subject);
    const committed = inHead?.get(path);
    // Git calls the file clean, so HEAD holds it, whatever a filter such as LFS has made of its bytes.
    if (onDisk === 'same' && committed) change.ids.add(committed.oid);
    if (onDisk !== 'absent' && !committed && !uncommitted.has(path)) ignored.push(path);
    hasMissing ||= onDisk === 'absent' && isTracked && kind !== 'deleted';
    const doubt = removed && onDisk === 'changed' ? { kind: 'not-comparable' as const } : undefined;
    trails.push({ change, evidence: [], onDisk, doubt });
  }

  const around = await surroundingsOf(subject, store, hasMissing);
  let sought = trails;
  for await (const search of searchesFor(subject, ignored)) {
    await pursue(search, sought, subject, around);
    if ((sought = sought.filter((trail) => !isFound(trail))).length === 0) break;
  }

  const isLost = (trail: Trail): boolean => fateOf(trail).fate === 'lost';
  const reworded = sought.filter((trail) => trail.change.text && isLost(trail)).slice(0, MAX_SOUGHT_BY_WORDS);
  for (const search of reworded.length > 0 ? searchesByWords(subject) : [])
    await pursue(search, reworded, subject, around);

  const touched = sought.filter((trail) => isLost(trail) && isTouched(trail));
  const converted = await convertedPaths(
    reader,
    touched.map(({ change }) => change.file.path),
  );
  for (const trail of touched)
    if (converted.has(trail.change.file.path)) trail.doubt = { kind: 'not-comparable' };

  const strays = new Map(
    sought.filter(isLost).map((trail): [Trail, Trail] => [trail, { ...trail, evidence: [] }]),
  );
  for (const search of strays.size > 0 ? await straySearches(subject) : [])
    await pursue(search, [...strays.values()], subject, around);
  return trails.map((trail) => {
    const stray = strays.get(trail);
    return stray ? { ...fateOf(trail), holder: findsOf(stray)[0]?.holder ?? null } : fateOf(trail);
  });
}

/** In the order given. */
export function followFiles(
  files: KeptFile[],
  subject: Subject,
  store: CheckpointStore,
): Promise<FileFate[]> {
  const { reader, checkpoint, branch, removed, lineages } = subject;
  const question = JSON.stringify([checkpoint.id, branch, removed, lineages, files.map(({ path }) => path)]);
  return reader.ask(`follow ${question}`, () => follow(files, subject, store));
}

async function follow(files: KeptFile[], subject: Subject, store: CheckpointStore): Promise<FileFate[]> {
  const { reader, removed } = subject;
  const uncommitted = new Set(removed ? [] : (await pathsToKeep(reader)).map(({ path }) => path));
  const disturbed: KeptFile[] = [];
  for (const file of files)
    if (!uncommitted.has(file.path) || !isSameFile(file, await fileNow(reader, file.path)))
      disturbed.push(file);
  const traced = disturbed.length > 0 ? await trace(disturbed, subject, store, uncommitted) : [];
  const fates = new Map(traced.map((fate) => [fate.path, fate]));
  return files.map(
    ({ path }) => fates.get(path) ?? { path, fate: 'in-tree', holder: { kind: 'tree' }, lines: null },
  );
}
