import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isSkipped } from '../formats/listing';
import type { Shelf } from '../formats/format';
import { causeOf, errorCode } from '../../common/errors';
import { entriesOf, isFolder, realPath } from '../system/files';
import { pace } from '../system/pace';

const CODE_FOLDERS = ['code', 'src', 'dev', 'projects', 'work', 'repos', 'git'];
const MAX_SCAN_DEPTH = 4;
const MAX_SCANNED_FOLDERS = 5000;

export interface Scan {
  repos: string[];
  /** Folders that are no repo, and the files in them. */
  folders: string[];
  files: string[];
  faults: string[];
}

export function codeFolders(): string[] {
  return entriesOf(homedir())
    .filter(({ name }) => CODE_FOLDERS.includes(name.toLowerCase()))
    .map(({ name }) => join(homedir(), name));
}

function whyEmpty(folder: string): string[] {
  try {
    accessSync(folder, constants.R_OK | constants.X_OK);
    return [];
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? [] : [`${folder} cannot be read: ${causeOf(error)}.`];
  }
}

/** Breadth first, so that what a bound cuts off is the deepest. */
async function walk(top: string, maxDepth: number, maxFolders: number, stopsAtRepos: boolean): Promise<Scan> {
  const scan: Scan = { repos: [], folders: [], files: [], faults: [] };
  const queue = [{ folder: top, depth: 0 }];
  const linked = new Set([realPath(top)]);
  for (const [index, { folder, depth }] of queue.entries()) {
    if (index >= maxFolders) break;
    await pace();
    const entries = entriesOf(folder);
    if (stopsAtRepos && entries.some(({ name }) => name === '.git')) {
      scan.repos.push(realPath(folder));
      continue;
    }
    scan.folders.push(folder);
    if (entries.length === 0) scan.faults.push(...whyEmpty(folder));
    for (const entry of entries) {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() && isFolder(path) ? realPath(path) : null;
      if (!entry.isDirectory() && !target) {
        if (!entry.name.startsWith('.')) scan.files.push(path);
      } else if (
        !(stopsAtRepos ? isSkipped(entry.name) : entry.name === '.git') &&
        !(target && linked.has(target))
      ) {
        if (target) linked.add(target);
        if (depth < maxDepth) queue.push({ folder: path, depth: depth + 1 });
        else if (!stopsAtRepos && maxDepth > 0)
          scan.faults.push(`${path} lies more than ${maxDepth} folders deep, and is not read.`);
      }
    }
  }
  return scan;
}

export const scanForRepos = (top: string): Promise<Scan> =>
  walk(top, MAX_SCAN_DEPTH, MAX_SCANNED_FOLDERS, true);

export async function scanShelf(shelf: Shelf): Promise<Scan> {
  const scan = await walk(shelf.folder, shelf.depth, Infinity, false);
  return { ...scan, files: scan.files.filter((path) => shelf.accepts(path)) };
}
