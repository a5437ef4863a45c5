import { upsert } from '../../../shared/memo';
import type { FileChange } from './file-change';
import { wordLines } from './lines';

/** Fewer lines than this can turn up in another file by chance. */
export const TELLING_LINES = 3;
/** A line that more files of one checkpoint add is boilerplate. */
const MAX_FILES_A_LINE = 8;

/** Tells quickly which changes another file may hold, so that few are tested against it. */
export class Suspects {
  private readonly byId = new Map<string, FileChange[]>();
  private readonly byLine = new Map<string, Set<FileChange>>();
  private readonly needed = new Map<FileChange, number>();

  constructor(changes: FileChange[]) {
    for (const change of changes) {
      for (const id of change.ids) upsert(this.byId, id, () => []).push(change);
      for (const { text, isAdded } of change.text?.view === wordLines ? change.text.changed : [])
        if (isAdded) upsert(this.byLine, text, () => new Set()).add(change);
    }
    for (const [line, adders] of this.byLine) {
      if (adders.size > MAX_FILES_A_LINE) this.byLine.delete(line);
      else for (const change of adders) this.needed.set(change, (this.needed.get(change) ?? 0) + 1 / 2);
    }
  }

  get seeksLines(): boolean {
    return this.byLine.size > 0;
  }

  withId = (id: string): FileChange[] => this.byId.get(id) ?? [];

  /** Those of which `lines` has half, or enough to be telling. */
  withLines(lines: string[]): FileChange[] {
    const hits = new Map<FileChange, number>();
    for (const line of new Set(wordLines(lines)))
      for (const change of this.byLine.get(line) ?? []) hits.set(change, (hits.get(change) ?? 0) + 1);
    return [...hits].flatMap(([change, count]) =>
      count >= Math.min(TELLING_LINES, this.needed.get(change) ?? 0) ? change : [],
    );
  }
}
