import { basename, dirname } from 'node:path';
import { orNull, realPath } from '../../base/files';
import { readHandoffBytes } from '../../base/text';
import { matchesGlob } from '../../base/walk';
import type { Parsed } from '../../model/handoff';
import type { FileFormat, HandoffFile } from '../common/format';
import { isYaml, readNote } from '../common/free-text/note';
import { readOutline } from '../common/free-text/outline';
import { describeOutline } from '../common/free-text/overview';
import { plainPrompt } from '../common/prompts';
import { LOCATIONS, LOOSE_GLOBS, NO_HANDOFFS } from './locations';
import { isLookalike } from './lookalikes';

/** A longer latest.md that names another handoff is a handoff that cites the one before. */
const MAX_POINTER_BYTES = 400;

function onlyPoints(latest: string, others: string[]): boolean {
  if (others.includes(realPath(latest))) return true;
  // This runs at each scan, so the bytes are compared undecoded.
  const bare = (bytes: Buffer): string =>
    bytes
      .toString('latin1')
      .replace(/^\xef\xbb\xbf|\xff\xfe|[\0\r]/g, '')
      .trim();
  const bareAt = (path: string): string | null => orNull(() => bare(readHandoffBytes(path)));
  const text = bareAt(latest);
  if (!text) return false;
  const isNamed = (other: string): boolean =>
    text.length <= MAX_POINTER_BYTES && text.includes(bare(Buffer.from(basename(other))));
  return others.some(isNamed) || others.toReversed().some((other) => bareAt(other) === text);
}

/** Leaves out a latest.md that only links to, names or repeats another handoff. */
function withoutPointers(paths: string[]): string[] {
  const isLatest = (path: string): boolean => basename(path).toLowerCase() === 'latest.md';
  const others = paths.filter((path) => !isLatest(path));
  return paths.filter((path) => !isLatest(path) || !onlyPoints(path, others));
}

const ARCHIVE = /^[._]?(archived?s?|done|completed)$/i;

function parse(file: HandoffFile): Parsed {
  const note = readNote(file);
  return {
    ...note.parsed,
    isNoHandoff: isLookalike(file.path, note),
    ownState: ARCHIVE.test(basename(dirname(file.path))) ? 'done' : undefined,
  };
}

function sniff(path: string): boolean {
  const end = `${basename(dirname(path))}/${basename(path)}`;
  const matches = (glob: string): boolean => matchesGlob(end, glob);
  return (LOOSE_GLOBS.some(matches) || /[\\/]handoffs[\\/].*\.md$/i.test(path)) && !NO_HANDOFFS.some(matches);
}

export const markdown: FileFormat = {
  kind: 'files',
  id: 'markdown',
  label: 'Markdown',
  where:
    'Markdown and YAML files in your repos with a word such as handoff or handover in the file or folder name',
  traits: { usesFileCommit: true },
  locations: LOCATIONS,
  sniff,
  parse,
  select: withoutPointers,
  prompt: plainPrompt,
  describe: ({ document, path }) => describeOutline(readOutline(document, isYaml(path))),
};
