import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import { once } from '../../../../shared/memo';
import { linkStatOf } from '../../base/files';
import { isDependencies, walkFolders, type Folder } from '../../base/walk';
import { isIn, type FormatLocation } from './locations';

/** Reading this many folders costs about as much as one git call. */
const MAX_WALKED_FOLDERS = 64;

interface Tree {
  root: string;
  /** Every path that is sought holds one of these. */
  keywords: string[];
  read: (folder: string) => Dirent[];
  /** The paths with those keywords that lie in no ignored folder. Null where git cannot tell. */
  askGit: () => Promise<string[] | null>;
  /** What was found last time. */
  known: () => string[];
}

/** Finds what may lie anywhere in a repo. A small repo is walked, and git is asked only if that is not enough. */
export class TreeSearch {
  constructor(private readonly tree: Tree) {}

  private readonly askGit = once(() => this.tree.askGit());

  private readonly walk = once(async (): Promise<{ paths: string[]; isWhole: boolean }> => {
    const { root, keywords, read } = this.tree;
    const paths: string[] = [];
    const visit = ({ state: prefix, files, subfolders, isRepo, enter }: Folder<string>): void => {
      if (isRepo && prefix) return;
      for (const { name } of files) {
        const lower = (prefix + name).toLowerCase();
        if (keywords.some((word) => lower.includes(word))) paths.push(prefix + name);
      }
      for (const subfolder of subfolders)
        if (!isDependencies(subfolder.name)) enter(subfolder, `${prefix}${subfolder.name}/`);
    };
    return { isWhole: await walkFolders(root, '', visit, { maxFolders: MAX_WALKED_FOLDERS, read }), paths };
  });

  /** `isFound` tells the files that need no proof of not being ignored. */
  async find(location: FormatLocation, isFound: (path: string) => boolean): Promise<string[]> {
    const { root, known } = this.tree;
    const matching = (paths: string[]): string[] =>
      paths.filter((path) => isIn(location, path) && !path.split('/').some(isDependencies));
    const { paths, isWhole } = await this.walk();
    const walked = matching(paths);
    const isSure = (path: string): boolean => !path.includes('/') || isFound(join(root, path));
    if (isWhole && walked.every(isSure)) return walked.map((path) => join(root, path));
    const listed = matching((await this.askGit()) ?? [...paths, ...known()]);
    return [...new Set([...walked.filter(isSure), ...listed])]
      .map((path) => join(root, path))
      .filter(linkStatOf);
  }
}
