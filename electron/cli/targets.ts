// From what the user typed to entries of the list.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { EVERYTHING } from '../engine/catalog/catalog';
import { newestFirst, type Entry } from '../engine/tasks/entries';
import { fileId } from '../engine/catalog/read-handoff';
import type { Desk } from '../engine/desk';
import { checkoutAround } from '../engine/git/layout';
import { handoffFileAt } from '../engine/places';
import { causeOf, DeskError, NoMatchError } from '../common/errors';
import { isFolder, linkStatOf, realPath } from '../engine/system/files';
import { isInside } from '../common/paths';

const ID = /^[0-9a-f]{6,16}$/;

export async function loadFiles({ catalog }: Desk): Promise<void> {
  await catalog.restore({ show: false });
  await catalog.scan(EVERYTHING);
}

export function existingFolder(given: string): string {
  try {
    if (statSync(given).isDirectory()) return realPath(resolve(given));
  } catch (error) {
    throw new DeskError(`${given} cannot be read: ${causeOf(error)}.`);
  }
  throw new DeskError(`${given} is not a folder.`);
}

export const namesFolder = (given: string): boolean =>
  isFolder(given) && handoffFileAt(resolve(given)) === realPath(resolve(given));

async function entryWithId(desk: Desk, prefix: string): Promise<Entry> {
  const matching = (): Entry[] =>
    [...desk.catalog.entries.values()].filter(({ id }) => id.startsWith(prefix));
  await loadFiles(desk);
  if (matching().length === 0) await desk.catalog.askServers();
  const [entry, ...others] = matching();
  if (!entry) throw new NoMatchError(`No handoff has the id ${prefix}.`);
  if (others.length > 0) throw new DeskError(`Several ids start with ${prefix}. Give more of it.`);
  return entry;
}

/** The handoff with this path or id. */
export async function findEntry(desk: Desk, given: string): Promise<Entry> {
  const exists = linkStatOf(given) !== null;
  if (!exists && !ID.test(given)) throw new DeskError(`${given} cannot be read: it does not exist.`);
  if (namesFolder(given)) throw new DeskError(`${given} is a folder. Name a handoff's file or id.`);
  let entry: Entry | undefined;
  if (exists) {
    const path = handoffFileAt(resolve(given));
    desk.catalog.pin(path);
    await loadFiles(desk);
    const id = fileId(path);
    entry = [...desk.catalog.entries.values()].find(({ handoff }) => handoff.id === id);
  }
  return entry ?? entryWithId(desk, given);
}

/** Newest first. A folder stands for the repo around it, or for that one worktree, or else for the repos below it. */
export function entriesAt({ catalog }: Desk, folder: string, reach: 'repo' | 'worktree'): Entry[] {
  const here = checkoutAround(folder);
  const isHere = ({ checkout, folder: own }: Entry): boolean => {
    if (here) return reach === 'repo' ? checkout?.repo.key === here.repo.key : checkout?.root === here.root;
    return (
      own !== null && (reach === 'repo' ? isInside(checkout?.root ?? own, folder) : realPath(own) === folder)
    );
  };
  return [...catalog.entries.values()].filter(isHere).sort(newestFirst);
}
