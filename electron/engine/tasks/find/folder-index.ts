// For which repos each folder of a fixed location holds handoffs. A scope of one repo then reads only its own folders,
// and those that have changed.
import { dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { groupBy, once } from '../../../../shared/memo';
import { fileStamp, settledStamp } from '../../base/stamps';
import type { Cache } from '../../base/store/cache';
import { fileFormatOf } from '../../formats';
import type { Handoff } from '../../model/handoff';
import { isUnchanged, UNSETTLED, type ParsedFile } from '../read/handoff';

interface Indexed {
  stamp: string;
  /** The folders that its handoffs name. */
  named: string[];
  /** A file that is written over leaves no trace in its folder's stamp. */
  files: ParsedFile['stamps'][];
}

/** Null where that does not settle which repo it is for. */
export const namedFolder = (handoff: Handoff): string | null =>
  fileFormatOf(handoff)?.repoSearch ? null : handoff.folder;

/** For one scan of one location. */
export class FolderIndex {
  private readonly began = Date.now();
  private readonly next = new Map<string, Indexed>();
  private readonly last = once(() => new Map(this.cache.json<[string, Indexed][]>(this.key)));
  private readonly key: string;

  constructor(
    private readonly cache: Cache,
    location: string,
  ) {
    this.key = `folders ${location}`;
  }

  /** Whether all that the folder holds is plainly for other repos. */
  passesOver(folder: string, isInOther: (named: string) => boolean): boolean {
    const known = this.last().get(folder);
    const isSame =
      known?.named.every(isInOther) && known.stamp === fileStamp(folder) && known.files.every(isUnchanged);
    if (known && isSame) this.next.set(folder, known);
    return Boolean(isSame);
  }

  /** Takes the files that were read. `isLeaf` tells the folders that hold no others. */
  update(files: ParsedFile[], isLeaf: (folder: string) => boolean): void {
    const { next, last } = this;
    for (const [folder, own] of groupBy(files, ({ handoff }) => dirname(handoff.path ?? ''))) {
      const named = [...new Set(own.map(({ handoff }) => namedFolder(handoff)))];
      const stamp = isLeaf(folder) && settledStamp(folder, this.began);
      if (!stamp || !named.every((each) => each !== null) || !own.every(isSettledFile)) continue;
      next.set(folder, { stamp, named, files: own.map(({ stamps }) => stamps) });
    }
    if (!isDeepStrictEqual(next, last())) this.cache.setJson(this.key, [...next]);
  }
}

const isSettledFile = ({ stamps }: ParsedFile): boolean => !Object.values(stamps).includes(UNSETTLED);
