import { homedir } from 'node:os';
import { join } from 'node:path';
import { entriesOf, realPath } from '../../base/files';
import { isHidden, isSkipped, walkFolders, type Folder } from '../../base/walk';
import { wslHomes } from '../../base/wsl';

const CODE_FOLDERS = ['code', 'src', 'dev', 'projects', 'work', 'repos', 'git'];
const MAX_SCAN_DEPTH = 4;
const MAX_SCANNED_FOLDERS = 5000;

interface Scan {
  repos: string[];
  /** Folders that are no repo, and the files in them. */
  folders: string[];
  files: string[];
}

export function codeFolders(): string[] {
  return [homedir(), ...wslHomes()].flatMap((home) =>
    entriesOf(home).flatMap(({ name }) =>
      CODE_FOLDERS.includes(name.toLowerCase()) ? join(home, name) : [],
    ),
  );
}

export async function scanForRepos(top: string): Promise<Scan> {
  const scan: Scan = { repos: [], folders: [], files: [] };
  const visit = ({ path, state: depth, files, subfolders, isRepo, enter }: Folder<number>): void => {
    if (isRepo) return void scan.repos.push(realPath(path));
    scan.folders.push(path);
    for (const file of files) if (!isHidden(file)) scan.files.push(join(path, file.name));
    for (const subfolder of subfolders)
      if (depth < MAX_SCAN_DEPTH && !isSkipped(subfolder)) enter(subfolder, depth + 1);
  };
  await walkFolders(top, 0, visit, { maxFolders: MAX_SCANNED_FOLDERS, followsLinks: true });
  return scan;
}
