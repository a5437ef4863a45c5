// Trust covers the programs that a repo named when the user gave it. A program named later asks again.
import { sha256 } from '../base/digest';
import { realPath } from '../base/files';
import type { JsonFile } from '../base/store/json-file';
import type { Settings } from '../base/store/settings';
import { ownPrograms } from '../repo/own-programs';
import { openWorktree, type Worktree } from '../repo/worktree';

export function isTrusted({ trusted }: Settings, { commonDir }: Worktree, programs: string[]): boolean {
  const allowed = trusted[realPath(commonDir)] ?? [];
  return programs.every((program) => allowed.includes(sha256(program)));
}

/** Returns the programs that git may now run there. */
export async function trustRepo(
  settings: JsonFile<Settings>,
  folder: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const worktree = await openWorktree(folder, signal);
  const programs = await ownPrograms(worktree);
  const key = realPath(worktree.commonDir);
  await settings.update((current) => ({
    ...current,
    trusted: {
      ...current.trusted,
      [key]: [...new Set([...(current.trusted[key] ?? []), ...programs.map((program) => sha256(program))])],
    },
  }));
  return programs;
}
