import { posix, win32 } from 'node:path';
import { DETACHED, type Problem, type Recorded } from '../../../../shared/handoff';
import { upsert } from '../../../../shared/memo';
import { expandHome } from '../../../common/paths';
import { uncode, type Line } from '../../text/markdown';
import { parseTime } from '../../text/time';
import { error, warning } from '../common/parts';

export interface Identity {
  folder: string | null;
  recorded: Recorded;
  written: string | null;
  problems: Problem[];
}

const SHAPE = 'Repository: … | Branch: … | HEAD: … | Tree: … | Written: …';
const NO_COMMIT = /^none\b/i;
const LABEL =
  /(?:^[\s>*-]{0,8}|\|\s{0,8})[*_]{0,2}(repository|branch|head|tree|written)[*_]{0,2} ?[:：](?:\*\*|__)?/gi;

/** A path or a branch may hold a bar too, so only a bar before a label divides fields. */
function fieldsOf(line: string): Map<string, string> {
  const labels = [...line.matchAll(LABEL)];
  const fields = new Map<string, string>();
  labels.forEach((label, index) => {
    const value = line.slice(label.index + label[0].length, labels[index + 1]?.index).trim();
    upsert(fields, (label[1] ?? '').toLowerCase(), () => uncode(value));
  });
  return fields;
}

export function parseIdentity(lines: Line[], titleLine: number): Identity {
  const line = lines.find(({ text, isCode }) => {
    const fields = isCode ? null : fieldsOf(text);
    return fields && (fields.has('repository') || fields.size > 2);
  });
  if (!line) {
    const problems = [error('bad-identity', titleLine + 1, `There is no identity line (${SHAPE}).`)];
    return {
      folder: null,
      recorded: { branch: null, commit: null, fingerprint: null },
      written: null,
      problems,
    };
  }

  const fields = fieldsOf(line.text);
  const problems: Problem[] = [];
  const field = (label: string, isValid: (value: string) => boolean, expected: string): string | null => {
    const value = fields.get(label.toLowerCase());
    if (value && isValid(value)) return value;
    const fault = value ? `must be ${expected}` : 'is missing';
    problems.push(error('bad-identity', line.number, `${label} ${fault} in the identity line.`));
    return null;
  };
  const hex = (value: string | null): string | null =>
    value && !NO_COMMIT.test(value) ? value.toLowerCase() : null;

  const folder = field(
    'Repository',
    (path) => posix.isAbsolute(expandHome(path)) || win32.isAbsolute(expandHome(path)),
    'an absolute path',
  );
  const branch = field('Branch', (name) => /^[^\s<][^\s]*$/.test(name), `a branch name or ${DETACHED}`);
  const commit = field(
    'HEAD',
    (sha) => /^([0-9a-f]{40}|[0-9a-f]{64})$/i.test(sha) || NO_COMMIT.test(sha),
    'a full commit hash',
  );
  const tree = field(
    'Tree',
    (value) => /^[0-9a-f]{16}$/i.test(value) || NO_COMMIT.test(value),
    '16 hex digits',
  );
  const written = field('Written', () => true, 'a time');
  if (written && !parseTime(written)) {
    const message =
      "Written is not a time with one reading (use yyyy-mm-dd hh:mm zone), so the file's name or date stands in.";
    problems.push(warning('unclear-date', line.number, message));
  }
  return {
    folder: folder && expandHome(folder),
    recorded: {
      branch: branch?.toLowerCase() === DETACHED ? DETACHED : branch,
      commit: hex(commit),
      fingerprint: hex(tree),
    },
    written,
    problems,
  };
}
