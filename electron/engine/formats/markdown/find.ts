import { basename } from 'node:path';
import { realPath } from '../../system/files';
import { readHandoffText } from '../../text/read';
import type { Listing } from '../listing';

const FILES = ['handoff.md', 'session_handoff.md', 'docs/handoff.md', '.claude/handoff.md'];
const FOLDERS: [path: string, depth: number][] = [
  ['.claude/handoffs', 0],
  ['docs/handoffs', 0],
  ['thoughts/shared/handoffs', 8],
];
/** A longer latest.md that names another handoff is a handoff that cites the one before. */
const MAX_POINTER_CHARS = 400;

const isMarkdown = (path: string): boolean => /\.md$/i.test(path);

export function isMarkdownPlace(repoPath: string): boolean {
  const path = repoPath.toLowerCase();
  return (
    FILES.includes(path) || (isMarkdown(path) && FOLDERS.some(([folder]) => path.startsWith(`${folder}/`)))
  );
}

function textOrNull(path: string): string | null {
  try {
    return readHandoffText(path).trim();
  } catch {
    return null;
  }
}

function onlyPoints(latest: string, others: string[]): boolean {
  if (others.includes(realPath(latest))) return true;
  const text = textOrNull(latest);
  if (!text) return false;
  const isNamed = (other: string): boolean =>
    text.length <= MAX_POINTER_CHARS && text.includes(basename(other));
  return others.some(isNamed) || others.toReversed().some((other) => textOrNull(other) === text);
}

export function findMarkdown(root: string, listing: Listing): string[] {
  const paths = [
    ...FILES.flatMap((file) => listing.matching(root, file)),
    ...FOLDERS.flatMap(([path, depth]) =>
      listing.matching(root, path).flatMap((folder) => listing.files(folder, depth).filter(isMarkdown)),
    ),
  ];
  const isLatest = (path: string): boolean => basename(path).toLowerCase() === 'latest.md';
  const others = paths.filter((path) => !isLatest(path));
  return paths.filter((path) => !isLatest(path) || !onlyPoints(path, others));
}
