import { homedir } from 'node:os';
import { dirname } from 'node:path';
import type { Entry } from './tasks/entries';
import { checkoutAround } from './git/layout';
import { sourceOf } from './formats';
import { realPath } from './system/files';

/** Empty for a handoff inside a repo, which we never change. A home folder kept in git does not count as one. */
export function trashFilesOf({ handoff }: Entry): string[] {
  if (!handoff.path) return [];
  const source = sourceOf(handoff);
  const root = checkoutAround(dirname(handoff.path))?.root;
  if (root && (root !== realPath(homedir()) || source.findIn)) return [];
  return source.trashFiles?.(handoff) ?? [handoff.path];
}
