// A revision whose file is out of sight, read from the store and written out for the agent that resumes it.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { dataFolder, isInside, repoRelative } from '../../../common/paths';
import { exists, orNull, realPath } from '../../base/files';
import { moveSync } from '../../base/held-files';
import { FALLBACK_FORMAT, fileFormatOf } from '../../formats';
import { blank, warning } from '../../formats/common/parts';
import type { Handoff } from '../../model/handoff';
import type { Revision } from '../../model/task';
import { isRepoPath } from '../../repo/objects';
import { readHandoff } from '../read/handoff';
import type { HandoffTexts, TaskStore } from './task-store';

export interface Kept {
  handoff: Handoff;
  /** By their paths in our copy's folder. Empty where no text was kept. */
  files: HandoffTexts;
  /** Which of them is the handoff itself. */
  name: string;
}

type Source = Pick<
  Revision,
  'key' | 'format' | 'path' | 'foundIn' | 'repoPath' | 'file' | 'savedAt' | 'named'
> &
  Partial<Pick<Revision, 'title' | 'writtenAt' | 'digest' | 'nextStep' | 'recorded'>>;

const NO_TEXT = 'We have no copy of its text: checkpoints were turned off, or were deleted.';

export const copiesFolder = (): string => join(realPath(dataFolder()), 'tasks');

/** Where `writeCopy` puts it. */
const copyPathOf = (key: string, { name }: Pick<Kept, 'name'>): string => join(copiesFolder(), key, name);

/** The key of the revision whose copy lies at `path`. */
export const keyOfCopy = (path: string): string | null =>
  isInside(path, copiesFolder()) ? (repoRelative(copiesFolder(), path).split('/')[0] ?? null) : null;

/** Gives its path, or null where there is no text or it cannot be written. */
export function writeCopy(key: string, { files, name }: Pick<Kept, 'files' | 'name'>): string | null {
  return orNull(() => {
    for (const [each, bytes] of files) {
      const path = copyPathOf(key, { name: each });
      if (exists(path)) continue;
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // Another process may read it at once.
      writeFileSync(`${path}.${process.pid}`, bytes, { mode: 0o400 });
      moveSync(`${path}.${process.pid}`, path);
    }
    return files.size > 0 ? copyPathOf(key, { name }) : null;
  });
}

/** Companions keep their places beside it, since a format finds them there. */
function namesIn({ path, repoPath }: Source, texts: HandoffTexts): Pick<Kept, 'files' | 'name'> {
  const paths = [...texts.keys()];
  const own = paths.find((each) => basename(each) === basename(path ?? '')) ?? paths[0] ?? '';
  const name = repoPath && basename(own) === posix.basename(repoPath) ? repoPath : basename(own);
  const nameOf = (each: string): string => {
    const beside = posix.join(posix.dirname(name), repoRelative(dirname(own), each));
    return isRepoPath(beside) ? beside : basename(each);
  };
  return { name, files: new Map([...texts].map(([each, bytes]) => [nameOf(each), bytes])) };
}

/** Today's parser reads it, so only its text has to last. */
export function readKept(source: Source, texts: HandoffTexts): Kept {
  const { key, path, foundIn, file: id, savedAt, named: folder, title, writtenAt } = source;
  const { files, name } = namesIn(source, texts);
  if (files.size > 1) writeCopy(key, { files, name });
  const read = (asked: string): Buffer => {
    const bytes = files.get(repoRelative(join(copiesFolder(), key), asked)) ?? texts.get(asked);
    if (!bytes) throw new Error('we have no copy of it');
    return bytes;
  };
  const location = {
    format: fileFormatOf(source) ?? FALLBACK_FORMAT,
    anchor: foundIn ?? 'repo',
    glob: '',
    isShared: true,
  };
  const parsed =
    files.size > 0
      ? readHandoff(copyPathOf(key, { name }), location, read).handoff
      : {
          ...blank(title ?? ''),
          nextStep: source.nextStep ?? null,
          problems: [warning('no-copy', null, NO_TEXT)],
          ...(source.recorded && { recorded: source.recorded }),
          format: source.format,
          revision: '',
          files: [],
          document: '',
          isUnreadable: false,
        };
  const handoff: Handoff = {
    ...parsed,
    id,
    path,
    foundIn,
    savedAt,
    folder,
    createdAt: undefined,
    title: title ?? parsed.title,
    writtenAt: writtenAt ?? (parsed.isUndated ? null : parsed.writtenAt),
    revision: source.digest ?? parsed.revision,
  };
  return { handoff, files, name };
}

/** Reads each once, since the same object lets its verdict stand. */
export class KeptHandoffs {
  private known = new Map<string, { kept: Kept; stamp: string }>();

  constructor(private readonly tasks: TaskStore) {}

  of(revision: Revision): Kept {
    const { key, path, named } = revision;
    const stamp = `${path} ${named}`;
    const last = this.known.get(key);
    if (last?.stamp === stamp) return last.kept;
    const kept = readKept(revision, this.tasks.textsOf(key));
    this.known.set(key, { kept, stamp });
    return kept;
  }

  keepOnly(keys: Set<string>): void {
    for (const key of this.known.keys()) if (!keys.has(key)) this.known.delete(key);
  }
}
