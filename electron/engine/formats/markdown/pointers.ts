import { basename } from 'node:path';
import { realPath } from '../../base/files';
import { textOrNull } from '../../base/text';

/** A longer latest.md that names another handoff is a handoff that cites the one before. */
const MAX_POINTER_CHARS = 400;

function onlyPoints(latest: string, others: string[]): boolean {
  if (others.includes(realPath(latest))) return true;
  const text = textOrNull(latest)?.trim();
  if (!text) return false;
  const isNamed = (other: string): boolean =>
    text.length <= MAX_POINTER_CHARS && text.includes(basename(other));
  return others.some(isNamed) || others.toReversed().some((other) => textOrNull(other)?.trim() === text);
}

/** Leaves out a latest.md that only links to, names or repeats another handoff. */
export function withoutPointers(paths: string[]): string[] {
  const isLatest = (path: string): boolean => basename(path).toLowerCase() === 'latest.md';
  const others = paths.filter((path) => !isLatest(path));
  return paths.filter((path) => !isLatest(path) || !onlyPoints(path, others));
}
