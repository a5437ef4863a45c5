// For which repos each folder of a fixed location holds handoffs. A scope of one repo then reads only its own folders,
// and those that have gained or lost a file.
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
  /** Those of its files that are among the location's newest. */
  recent: (Pick<ParsedFile, 'stamps'> & { savedAt: number })[];
}

/** A file that is written over leaves no trace in its folder, so this many of the newest are looked at too. */
const MAX_RECENT = 200;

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
      known?.named.every(isInOther) &&
      known.stamp === fileStamp(folder) &&
      known.recent.every(({ stamps }) => isUnchanged(stamps));
    if (known && isSame) this.next.set(folder, known);
    return Boolean(isSame);
  }

  /** Takes the files that were read. `isLeaf` tells the folders that hold no others. */
  update(files: ParsedFile[], isLeaf: (folder: string) => boolean): void {
    const { next, last } = this;
    let isChanged = false;
    for (const [folder, own] of groupBy(files, ({ handoff }) => dirname(handoff.path ?? ''))) {
      const named = [...new Set(own.map(({ handoff }) => namedFolder(handoff)))];
      const stamp = isLeaf(folder) && settledStamp(folder, this.began);
      if (!stamp || !named.every((each) => each !== null) || !own.every(isSettledFile)) continue;
      const recent = own.map(({ handoff: { savedAt }, stamps }) => ({ savedAt, stamps }));
      next.set(folder, { stamp, named, recent });
      isChanged ||= !isAsIndexed(last().get(folder), { stamp, named, recent });
    }
    if (!isChanged && next.size === last().size) return;
    const all = [...next.values()].flatMap(({ recent }) => recent);
    const newest = new Set(all.sort((a, b) => b.savedAt - a.savedAt).slice(0, MAX_RECENT));
    for (const each of next.values()) each.recent = each.recent.filter((file) => newest.has(file));
    this.cache.setJson(this.key, [...next]);
  }
}

const isSettledFile = ({ stamps }: ParsedFile): boolean => !Object.values(stamps).includes(UNSETTLED);

const isAsIndexed = (known: Indexed | undefined, { stamp, named, recent }: Indexed): boolean =>
  known?.stamp === stamp &&
  isDeepStrictEqual(known.named, named) &&
  known.recent.every((file) => recent.some((each) => isDeepStrictEqual(each, file)));
