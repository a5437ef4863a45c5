// What the user has opened or picked in the window. The paths stay here, and the page has an id.
import { shortDigest } from '../base/digest';
import type { Worktree } from '../repo/worktrees';

interface Picked {
  file?: string;
  folder?: string;
  clone?: Worktree;
}

/** By the id of a handoff, or of an exported file. */
export const picked = new Map<string, Picked>();

export const pick = (id: string, change: Picked): void =>
  void picked.set(id, { ...picked.get(id), ...change });

export function openTaskFile(file: string): string {
  const id = shortDigest('task', file);
  picked.set(id, { file });
  return id;
}
