// What a repo's answers come from, beside the commits that a question names. Each part is null while it has only
// just changed, since it could then change again and look the same.
import { join, resolve, sep } from 'node:path';
import { once, upsert } from '../../../shared/memo';
import { localPath } from '../../common/system/path-forms';
import { shortDigest } from '../base/digest';
import { exactEntriesOf, orNull, readSmallText } from '../base/files';
import { unquotePath } from '../base/path-bytes';
import { fileStamp, settledStamp } from '../base/stamps';
import { gitProgram } from './git/program';

const MAX_LENDERS = 10;
/** Past this many loose refs, asking git costs less than looking at each. */
const MAX_LOOSE_REFS = 1000;

const joined = (parts: (string | null)[]): string | null => (parts.includes(null) ? null : parts.join());

export class RepoState {
  private readonly stamps = new Map<string, string | null>();

  constructor(
    private readonly key: string,
    /** Stands for the commits that are cut off or replaced, which changes what all others lead to. */
    private readonly history: () => string,
  ) {}

  /** Differs once the clone may have gained or lost one of these commits. */
  ofCommits(commits: string[]): string | null {
    const folders = new Set(commits.map((commit) => commit.slice(0, 2)));
    const stamps = this.objectFolders().flatMap((objects) =>
      [...folders].map((folder) => this.stampOf(objects + sep + folder)),
    );
    return joined([this.ofAnyCommit(), ...stamps]);
  }

  /** Differs once any ref or stash has changed, or what a branch tracks. */
  readonly ofRefs = once((): string | null => {
    const { key } = this;
    const paths = [join(key, 'refs')];
    for (const folders = [...paths]; folders.length > 0 && paths.length <= MAX_LOOSE_REFS;) {
      const folder = folders.pop() ?? '';
      for (const entry of exactEntriesOf(folder)) {
        paths.push(folder + sep + entry.name);
        if (!entry.isFile()) folders.push(folder + sep + entry.name);
      }
    }
    if (paths.length > MAX_LOOSE_REFS) return null;
    const others = ['packed-refs', 'config', 'logs/refs/stash', 'reftable'].map((name) => join(key, name));
    const stamps = joined([this.ofAnyCommit(), ...[...paths, ...others].map(this.stampOf)]);
    return stamps && shortDigest(stamps);
  });

  private readonly ofAnyCommit = once((): string | null => {
    const packs = this.objectFolders().map((objects) => join(objects, 'pack'));
    const files = [...packs, join(this.key, 'info', 'grafts')];
    return joined([this.history(), orNull(() => fileStamp(gitProgram())) ?? '', ...files.map(this.stampOf)]);
  });

  /** Its own, and those that it borrows from. */
  private readonly objectFolders = once((): string[] => {
    const folders = new Set([join(this.key, 'objects')]);
    for (const folder of folders)
      for (const line of readSmallText(join(folder, 'info', 'alternates'))?.match(/^[^#\n].*/gm) ?? [])
        if (folders.size < MAX_LENDERS) folders.add(resolve(folder, localPath(unquotePath(line), folder)));
    return [...folders];
  });

  private stampOf = (path: string): string | null => upsert(this.stamps, path, () => settledStamp(path));
}
