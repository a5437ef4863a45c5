// How a handoff travels with its task, and where it is put on the other side.
import { basename, dirname, join, posix } from 'node:path';
import { dataFolder, isInside, repoRelative } from '../../common/paths';
import { sha256 } from '../base/digest';
import { realPath, statOf } from '../base/files';
import { freePath } from '../base/new-files';
import { readHandoffBytes, textDigest, textDigestAt } from '../base/text';
import { matchesGlob } from '../base/walk';
import type { Checked } from '../check/check';
import { fileFormatOf, fileFormats } from '../formats';
import { isShipped } from '../model/drift';
import { timeOf, type Handoff } from '../model/handoff';
import { worktreeAround } from '../repo/worktrees';
import type { Entry } from '../tasks/entry';
import { fixedLocations, type FixedLocation } from '../tasks/find/locations';
import type { Kept } from '../tasks/store/kept';
import type { Contents, PackedTask } from './task';

type HandoffFiles = Pick<PackedTask['handoff'], 'place' | 'path'> & { files: Map<string, Buffer> };

const homeLocations = (format: string): FixedLocation[] =>
  fixedLocations(fileFormats().filter(({ id, traits }) => id === format && !traits?.isTranscript)).filter(
    ({ anchor }) => anchor === 'home',
  );

const single = (place: HandoffFiles['place'], path: string, bytes: Buffer): HandoffFiles => ({
  place,
  path,
  files: new Map([[path, bytes]]),
});

/** For one whose own files cannot go along: a transcript, a server's record, or files that are gone. */
function asMarkdown(handoff: Handoff): Buffer {
  const { title, nextStep, openQuestions, document, recorded } = handoff;
  const parts = [
    `# ${title}`,
    [`Date: ${new Date(timeOf(handoff)).toISOString()}`, recorded.branch ? `Branch: ${recorded.branch}` : []]
      .flat()
      .join('\n'),
    nextStep && `## Next step\n\n${nextStep}`,
    openQuestions.length > 0 &&
      `## Open questions\n\n${openQuestions.map(({ text }) => `- ${text}`).join('\n')}`,
    document.trim(),
  ];
  return Buffer.from(`${parts.filter(Boolean).join('\n\n')}\n`);
}

/** A session takes along the handoff that it began from. */
function sessionAsMarkdown({ handoff, begunFrom }: Entry): Buffer {
  if (!begunFrom) return asMarkdown(handoff);
  const { title, openQuestions, document } = begunFrom.handoff;
  const quoted = `## The handoff that this session began from\n\n${document.trim().replace(/^/gm, '> ')}`;
  return asMarkdown({
    ...handoff,
    title,
    openQuestions,
    document: `${handoff.document.trim()}\n\n${quoted}`,
  });
}

function fromOurCopy({ files, name }: Kept, { handoff, revision }: Entry, isInRepo: boolean): HandoffFiles {
  const bytes = files.get(name);
  if (bytes && revision.repoPath && isInRepo) return { place: 'repo', path: name, files };
  return bytes && files.size === 1
    ? single('loose', posix.basename(name), bytes)
    : single('loose', 'handoff.md', asMarkdown(handoff));
}

function filesToCarry({ entry, check }: Checked): HandoffFiles {
  const { handoff, repo, kept } = entry;
  const { path, foundIn, readFrom } = handoff;
  const format = fileFormatOf(handoff);
  if (!path || !format || format.traits?.isTranscript)
    return single('loose', 'handoff.md', sessionAsMarkdown(entry));
  // An uncommitted file in the worktree would change a fingerprint.
  const mayLieInRepo = !handoff.recorded.fingerprint || isShipped(check.drift);
  if (kept) return fromOurCopy(kept, entry, mayLieInRepo);
  const paths = handoff.files;
  const home = foundIn === 'repo' ? worktreeAround(dirname(path)) : null;
  if (home && home.repo.key === repo?.key && mayLieInRepo) {
    const inRepo = (file: string): string =>
      repoRelative(home.root, join(realPath(dirname(file)), basename(file)));
    // A link to a file elsewhere is not the handoff's to give away.
    const own = readFrom ? [] : paths.filter((each) => each === path || isInside(realPath(each), home.root));
    return {
      place: 'repo',
      path: inRepo(path),
      files: new Map(own.map((each) => [inRepo(each), readHandoffBytes(each)])),
    };
  }
  if (paths.length > 1) return single('loose', 'handoff.md', asMarkdown(handoff));
  const location = homeLocations(format.id).find((each) =>
    isInside(realPath(dirname(path)), realPath(each.folder)),
  );
  return location
    ? single(
        'home',
        posix.join(repoRelative(realPath(location.folder), realPath(dirname(path))), basename(path)),
        readHandoffBytes(path),
      )
    : single('loose', basename(path), readHandoffBytes(path));
}

/** Adds the bytes of its files to `contents`. */
export function handoffOf(checked: Checked, contents: Contents): PackedTask['handoff'] {
  const { place, path, files } = filesToCarry(checked);
  const { format, savedAt } = checked.entry.handoff;
  for (const bytes of files.values()) contents.set(sha256(bytes), bytes);
  return {
    place,
    format,
    path,
    savedAt: Math.max(Math.floor(savedAt), 0),
    files: [...files].map(([each, bytes]) => ({ path: each, hash: sha256(bytes) })),
  };
}

/** For one outside its repo: where its own tool looks, or else among our data. The same text may be there already. */
export function homeFor({ place, format, path }: PackedTask['handoff'], bytes: Buffer): string {
  const location = place === 'home' && homeLocations(format).find(({ glob }) => matchesGlob(path, glob));
  const wanted = location
    ? join(location.folder, path)
    : join(dataFolder(), 'imported', sha256(bytes).slice(0, 16), basename(path));
  const ending = /\.\w+$/.exec(wanted)?.[0] ?? '';
  const isOther = (each: string): boolean =>
    statOf(each) !== null && textDigestAt(each) !== textDigest(bytes);
  return freePath(wanted.slice(0, wanted.length - ending.length), ending, isOther);
}
