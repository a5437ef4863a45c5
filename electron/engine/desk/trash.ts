import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { keptCopyPath } from '../catalog/kept-copies';
import { livesInRepos } from '../catalog/locations';
import { fileFormatOf } from '../formats';
import { checkoutAround } from '../git/layout';
import { linkStatOf, realPath } from '../system/files';
import type { Entry } from '../tasks/entry';

/** Empty for a handoff inside a repo, which we never change. A home folder kept in git does not count as one. */
export function trashFilesOf({ handoff }: Entry): string[] {
  const { path, attachments = [] } = handoff;
  const format = fileFormatOf(handoff);
  if (!path || !format || handoff.former || format.traits?.isTranscript) return [];
  const root = checkoutAround(dirname(path))?.root;
  if (root && (root !== realPath(homedir()) || livesInRepos(format))) return [];
  return [path, ...attachments, keptCopyPath(handoff)].flatMap((file) =>
    file && linkStatOf(file) ? file : [],
  );
}
