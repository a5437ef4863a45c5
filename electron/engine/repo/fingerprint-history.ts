import { gathered } from '../base/gathered';
import type { Pair } from './edits';
import { FingerprintHash, withoutTextconvCache } from './fingerprint';
import { git } from './git/run';
import { isAtOrUnder, readBlobs, streamBlob, SUBMODULE_MODE } from './objects';
import type { WorktreeReader } from './reader';

/** A tree as history holds it: the change from `base` to `commit`, and the files that were untracked. */
export interface PastTree {
  base: string;
  commit: string;
  /** What was added between these two commits, at `paths` if those are known. */
  untracked: { added: Pair; paths?: string[] } | null;
}

const MAX_UNTRACKED_FILES = 200;
/** Larger files are streamed, each by a process of its own. */
const GATHERED_LIMITS = { fileBytes: 1 << 20, totalBytes: 16 << 20 };

/** Takes the fingerprints of past trees. Those that are asked for together share all git calls but their patches. */
export class PastFingerprints {
  constructor(private readonly reader: WorktreeReader) {}

  private readonly blobs = gathered(async (lists: string[][]) => {
    const { blobs } = await readBlobs(this.reader, lists.flat(), GATHERED_LIMITS);
    return lists.map(() => blobs);
  });

  /** Those that such a tree would have had, at each length of abbreviated hashes. */
  async of({ base, commit, untracked }: PastTree): Promise<string[]> {
    const { reader } = this;
    if ((untracked?.paths?.length ?? 0) > MAX_UNTRACKED_FILES) return [];
    const files = await this.untrackedFiles(untracked);
    if (files.length > MAX_UNTRACKED_FILES) return [];

    const hash = new FingerprintHash();
    const prefixes = reader.config.hasMnemonicPrefix ? ['--src-prefix=c/', '--dst-prefix=w/'] : [];
    // A stash keeps them in a commit of their own. In an ordinary commit they are among its files.
    const apart = untracked?.added[1] === commit ? files : [];
    const excluded = apart.map(({ path }) => `:(exclude,literal)${path}`);
    const [blobs] = await Promise.all([
      this.blobs(files.map(({ oid }) => oid)),
      git(reader, ['diff', '--binary', ...prefixes, base, commit, '--', ...excluded], {
        config: withoutTextconvCache(reader),
        isAsConfigured: true,
        onData: (chunk) => hash.addPatch(chunk),
      }),
    ]);
    for (const { path, oid } of files.sort((a, b) => (a.path < b.path ? -1 : 1))) {
      hash.add(`\0${path}\0`);
      const bytes = blobs.get(oid);
      if (bytes) hash.add(bytes);
      else await streamBlob(reader, oid, (chunk) => hash.add(chunk));
    }
    return hash.finish();
  }

  private async untrackedFiles(untracked: PastTree['untracked']): Promise<{ path: string; oid: string }[]> {
    if (!untracked || untracked.paths?.length === 0) return [];
    const { added, paths } = untracked;
    return (await this.reader.repo.editsBetween(...added)).flatMap(({ path, before, after }) => {
      const isListed = paths?.some((listed) => isAtOrUnder(path, listed)) ?? true;
      return !before && after && after.mode !== SUBMODULE_MODE && isListed ? { path, oid: after.oid } : [];
    });
  }
}
