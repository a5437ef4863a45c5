import type { CodeLine } from '../text/CodeLines';

/** The hunks of one file's patch, which may be cut short. */
export function diffLines(patch: string): CodeLine[] {
  const lines: CodeLine[] = [];
  let [before, after] = [0, 0];
  let isInHunk = false;
  for (const line of patch.split('\n')) {
    const hunk = /^@@ -(\d+)(?:,\d+)? \+(\d+)/.exec(line);
    const text = line.slice(1);
    if (hunk) [before, after] = [Number(hunk[1]), Number(hunk[2])];
    isInHunk = hunk !== null || (isInHunk && !line.startsWith('diff '));
    if (!isInHunk || line === '') continue;
    if (line.startsWith('+')) lines.push({ kind: 'added', text, numbers: [null, after++] });
    else if (line.startsWith('-')) lines.push({ kind: 'removed', text, numbers: [before++, null] });
    else if (line.startsWith(' ')) lines.push({ kind: 'same', text, numbers: [before++, after++] });
    else lines.push({ kind: 'hunk', text: line, numbers: [null, null] });
  }
  return lines;
}
