import { posix, win32 } from 'node:path';
import { DETACHED, type Problem, type Recorded } from '../../../../shared/handoff';
import { upsert } from '../../../../shared/memo';
import { localPath } from '../../../common/system/path-forms';
import { isFolder } from '../../base/files';
import { cellsOf, unbold, type Line } from '../../base/markdown';
import { parseTime } from '../../base/time';
import { error, warning } from '../common/parts';

interface Identity {
  /** Where it starts, or belongs. */
  line: number;
  folder: string | null;
  recorded: Recorded;
  written: string | null;
  problems: Problem[];
}

type Fields = Map<string, { value: string; line: number }>;

const SHAPE = 'Repository: … | Branch: … | HEAD: … | Tree: … | Written: …';
const NO_COMMIT = /^none\b/i;
const NAMES = 'repository|branch|head|tree|written';
const LABEL = new RegExp(
  `(?:^[\\s>*+•-]{0,8}|[|·]\\s{0,8})[*_]{0,2}(${NAMES})[*_]{0,2} ?[:：](?:\\*\\*|__)?`,
  'gi',
);
const ROW_LABEL = new RegExp(`^(${NAMES}):?$`, 'i');
/** "shop (2)" and "shop (copy)" are folders' names. */
const REMARK = / \((?!(copy|\d+| )+\)).*\)$| [—–] .*| - [a-z].*/;
const FIELD_COUNT = 5;

export const isAbsolutePath = (path: string): boolean => posix.isAbsolute(path) || win32.isAbsolute(path);

/** A path or a branch may hold a bar too, so only a bar before a label divides fields. */
function pairsIn(text: string): [label: string, value: string][] {
  // A title may quote one.
  if (text.startsWith('#')) return [];
  const [first = '', second = ''] = cellsOf(text) ?? [];
  const row = ROW_LABEL.exec(unbold(first))?.[1];
  if (row) return [[row.toLowerCase(), second]];
  const labels = [...text.matchAll(LABEL)];
  return labels.map((label, index) => [
    (label[1] ?? '').toLowerCase(),
    text
      .slice(label.index + label[0].length, labels[index + 1]?.index)
      .replace(/ \|$/, '')
      .trim(),
  ]);
}

/** From the line that opens the identity, and those right after it, since models wrap it or make a list of it. */
function fieldsIn(lines: Line[]): Fields {
  const opens = (index: number): boolean => {
    const own = pairsIn(lines[index]?.text ?? '');
    return own.length > 2 || own.some(([label]) => label === 'repository');
  };
  const inProse = lines.findIndex(({ isCode }, index) => !isCode && opens(index));
  let start = inProse < 0 ? lines.findIndex((_, index) => opens(index)) : inProse;
  const fields: Fields = new Map();
  if (start < 0) return fields;
  while (pairsIn(lines[start - 1]?.text ?? '').length > 0 && pairsIn(lines[start]?.text ?? '').length < 3)
    start--;
  for (const { text, number } of lines.slice(start, start + FIELD_COUNT * 3)) {
    if (fields.size === FIELD_COUNT || text.startsWith('#')) break;
    for (const [label, value] of pairsIn(text)) upsert(fields, label, () => ({ value, line: number }));
  }
  return fields;
}

/** Without its backticks or quotes, and whatever follows them. */
const unwrap = (value: string): string => /^([`"])(.+?)\1/.exec(unbold(value))?.[2] ?? unbold(value);

function folderIn(value: string, file: string): string | null {
  const whole = localPath(value, file);
  const path = REMARK.test(whole) && !isFolder(whole) ? whole.replace(REMARK, '') : whole;
  return isAbsolutePath(path) ? path : null;
}

function branchIn(value: string): string | null {
  if (/^(\(detached\b|detached( head\b.*| at .*)?$)/i.test(value)) return DETACHED;
  return /^([^\s<]\S*?),?(?:$| [(—–-]|(?<=,) )/.exec(value)?.[1] ?? null;
}

export function parseIdentity(lines: Line[], titleLine: number, file: string): Identity {
  const fields = fieldsIn(lines);
  const line = [...fields.values()][0]?.line ?? titleLine + 1;
  const problems: Problem[] = [];
  const field = (
    label: string,
    read: (value: string) => string | null | undefined,
    expected: string,
  ): string | null => {
    const found = fields.get(label.toLowerCase());
    const value = found?.value && read(unwrap(found.value));
    if (value) return value;
    const fault = found?.value ? `must be ${expected}` : 'is missing';
    problems.push(error('bad-identity', found?.line ?? line, `${label} ${fault} in the identity line.`));
    return null;
  };
  const hex = (label: string, pattern: RegExp, expected: string): string | null => {
    const value = field(label, (text) => (NO_COMMIT.test(text) ? text : pattern.exec(text)?.[1]), expected);
    return value && !NO_COMMIT.test(value) ? value.toLowerCase() : null;
  };

  const folder = field('Repository', (value) => folderIn(value, file), 'an absolute path');
  const recorded = {
    branch: field('Branch', branchIn, `a branch name or ${DETACHED}`),
    commit: hex('HEAD', /^([0-9a-f]{7,64})\b/i, 'a commit hash'),
    fingerprint: hex('Tree', /^([0-9a-f]{16})(?:[0-9a-f]{48})?\b/i, '16 hex digits'),
  };
  const written = field('Written', (text) => text, 'a time');
  if (written && !parseTime(written)) {
    const message =
      "Written is an invalid or ambiguous time (use yyyy-mm-dd hh:mm zone), so the time is taken from the file's name or age.";
    problems.push(warning('unclear-date', fields.get('written')?.line ?? line, message));
  }
  const absent = [error('bad-identity', line, `There is no identity line (${SHAPE}).`)];
  return { line, folder, recorded, written, problems: fields.size > 0 ? problems : absent };
}
