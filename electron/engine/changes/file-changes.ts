import type { ChangedFile, Changes } from '../../../shared/handoff';
import type { ChangesLimit } from '../model/drift';

export interface Patch {
  bytes: Buffer;
  /** Files whose two sides are not both at hand. */
  omitted: string[];
}

/** The files that differ from a baseline, and the patch for any of them. */
export interface FileChanges extends Pick<Changes, 'files' | 'listed'> {
  limit: ChangesLimit | null;
  patch(files: ChangedFile[], maxBytes?: number): Promise<Patch>;
}

export const noChanges = (limit: ChangesLimit | null): FileChanges => ({
  files: [],
  listed: [],
  limit,
  patch: () => Promise.resolve({ bytes: Buffer.alloc(0), omitted: [] }),
});
