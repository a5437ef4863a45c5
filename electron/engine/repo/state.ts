// What a repo's answers come from, beside the commits that a question names.
import { join, resolve, sep } from 'node:path';
import { once, upsert } from '../../../shared/memo';
import { localPath } from '../../common/system/path-forms';
import { shortDigest } from '../base/digest';
import { entriesOf, exactEntriesOf, exists, orNull, readSmallText } from '../base/files';
import { unquotePath } from '../base/path-bytes';
import { fileStamp, settledStamp } from '../base/stamps';
import { gitProgram } from './git/program';
import { FULL_HASH } from './objects';

const MAX_LENDERS = 10;
/** Past this many loose refs, asking git costs less than looking at each. */
const MAX_LOOSE_REFS = 1000;

export class RepoState {
  private readonly looseFiles = new Map<string, string>();

  constructor(
    private readonly key: string,
    /** Stands for the commits that are cut off or replaced, which changes what all others lead to. */
    private readonly history: () => string,
  ) {}

  /** Differs once the clone may have gained or lost one of these commits. */
  ofCommits = (commits: string[]): string => [this.ofAnyCommit(), ...commits.map(this.looseFilesOf)].join();

  /** Differs once any ref or stash has changed, or what a branch tracks. Null while that cannot be told. */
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
    const others = ['packed-refs', 'config', 'logs/refs/stash', 'reftable/tables.list'];
    const stamps = [...paths, ...others.map((name) => join(key, name))].map((path) => settledStamp(path));
    return stamps.includes(null) ? null : shortDigest(this.ofAnyCommit(), ...paths, ...stamps);
  });

  private readonly ofAnyCommit = once((): string => {
    const packs = this.objectFolders().flatMap((objects) =>
      entriesOf(join(objects, 'pack')).flatMap(({ name }) => (name.endsWith('.idx') ? name : [])),
    );
    const grafts = readSmallText(join(this.key, 'info', 'grafts'));
    return shortDigest(
      this.history(),
      orNull(() => fileStamp(gitProgram())),
      grafts,
      ...packs.sort(),
    );
  });

  /** The objects outside any pack that it may name. */
  private readonly looseFilesOf = (commit: string): string =>
    upsert(this.looseFiles, commit, () => {
      const rest = commit.slice(2);
      const namesIn = (objects: string): string[] => {
        const folder = objects + sep + commit.slice(0, 2);
        if (FULL_HASH.test(commit)) return exists(folder + sep + rest) ? [rest] : [];
        return entriesOf(folder).flatMap(({ name }) => (name.startsWith(rest) ? name : []));
      };
      return this.objectFolders().flatMap(namesIn).join(' ');
    });

  /** Its own, and those that it borrows from. */
  private readonly objectFolders = once((): string[] => {
    const folders = new Set([join(this.key, 'objects')]);
    for (const folder of folders)
      for (const line of readSmallText(join(folder, 'info', 'alternates'))?.match(/^[^#\n].*/gm) ?? [])
        if (folders.size < MAX_LENDERS) folders.add(resolve(folder, localPath(unquotePath(line), folder)));
    return [...folders];
  });
}
