import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import { upsert } from '../../../shared/memo';
import { entriesOf, isFolder } from '../system/files';

const DEPENDENCY_FOLDERS = new Set([
  'node_modules',
  'vendor',
  'bower_components',
  'venv',
  'site-packages',
  '__pycache__',
  'target',
  'Pods',
]);

/** Hidden and dependency folders, which no search enters. */
export const isSkipped = (name: string): boolean => name.startsWith('.') || DEPENDENCY_FOLDERS.has(name);

/** Reads folders for the sources, each folder once. The folders that they ask about are the ones to watch. */
export class Listing {
  private readonly read = new Map<string, Dirent[]>();
  readonly watched = new Set<string>();

  /** For a wide search, whose folders are too many to watch. */
  peek(folder: string): Dirent[] {
    return upsert(this.read, folder, () => entriesOf(folder));
  }

  entries(folder: string): Dirent[] {
    this.watched.add(folder);
    return this.peek(folder);
  }

  /** The paths under `folder` that spell `relative` in any letter case. */
  matching(folder: string, relative: string): string[] {
    return relative.split('/').reduce(
      (parents, name) =>
        parents.flatMap((parent) =>
          this.entries(parent)
            .filter((entry) => entry.name.toLowerCase() === name)
            .map((entry) => join(parent, entry.name)),
        ),
      [folder],
    );
  }

  /** All but folders and hidden files, down to `depth` folders below. */
  files(folder: string, depth: number): string[] {
    return this.entries(folder).flatMap((entry) => {
      if (entry.name.startsWith('.')) return [];
      const path = join(folder, entry.name);
      if (!entry.isDirectory() && !(entry.isSymbolicLink() && isFolder(path))) return [path];
      // A linked folder is read, but not followed further: it may lead back here.
      return depth > 0 ? this.files(path, entry.isDirectory() ? depth - 1 : 0) : [];
    });
  }
}
