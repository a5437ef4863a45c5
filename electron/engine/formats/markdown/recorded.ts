import type { Problem } from '../../../../shared/handoff';
import { parseTime } from '../../text/time';
import { warning } from '../common/parts';
import type { Field } from './fields';

/** Each list runs from the most telling labels to the least. */
const BRANCH_LABELS = [['git branch', 'current branch'], ['branch']];
const COMMIT_LABELS = [
  ['head at handoff'],
  ['git commit', 'head', 'head commit'],
  ['last commit', 'latest commit'],
  ['commit'],
];
const DATE_LABELS = ['last updated', 'updated', 'date', 'generated', 'created'];
const NOT_A_VALUE = /^(n\/?a|none|unknown|tbd|todo|null|detached|head|-+)$/i;

const unlink = (value: string): string => value.replace(/^\[([^\]]+)\]\([^)]*\)/, '$1');

function branchIn(value: string): string | null {
  const [, spanned] = /^`([^`\s]+)`/.exec(unlink(value)) ?? [];
  // Bare words followed by more words are a sentence, not a name.
  const [, bare] =
    /^([^\s`,;(]+?)\.?(?:$|[,;]| +[(—–@→#-]| at )/.exec(unlink(value)) ??
    /^([^\s`,;]+\/[^\s`,;]+) /.exec(value) ??
    [];
  const name = spanned ?? bare;
  return name && !NOT_A_VALUE.test(name) && !/^[-<{($]|[~^:?*[\]\\]|\.\./.test(name) ? name : null;
}

function commitIn(value: string): string | null {
  return /^`?([0-9a-f]{7,64})(?![\w-]|\.\.)/i.exec(unlink(value))?.[1]?.toLowerCase() ?? null;
}

/** The value under the most telling label. Where such labels disagree, none: a wrong guess is worse. */
function pick(
  fields: Field[],
  name: string,
  ranks: string[][],
  read: (value: string) => string | null,
  problems: Problem[],
): string | null {
  for (const pool of [fields.filter(({ isFrontMatter }) => isFrontMatter), fields]) {
    for (const labels of ranks) {
      const found = pool.flatMap(({ label, value, line }) => {
        const text = labels.includes(label) ? read(value) : null;
        return text ? [{ text, line }] : [];
      });
      const [first] = found;
      if (!first) continue;
      const agrees = (text: string): boolean =>
        name === 'commit' ? text.startsWith(first.text) || first.text.startsWith(text) : text === first.text;
      const other = found.find(({ text }) => !agrees(text));
      if (!other) return first.text;
      problems.push(
        warning(
          'ambiguous-field',
          other.line,
          `Lines ${first.line} and ${other.line} each name another ${name}, so neither is used.`,
        ),
      );
      return null;
    }
  }
  return null;
}

export function readRecorded(fields: Field[]): {
  branch: string | null;
  commit: string | null;
  dates: string[];
  problems: Problem[];
} {
  const problems: Problem[] = [];
  const branch = pick(fields, 'branch', BRANCH_LABELS, branchIn, problems);
  const commit = pick(fields, 'commit', COMMIT_LABELS, commitIn, problems);
  const dated = DATE_LABELS.flatMap(
    (label) => fields.find((field) => field.label === label && /\d/.test(field.value)) ?? [],
  );
  const times = dated.flatMap(({ value }) => {
    const time = parseTime(value);
    return time ? [{ value, ...time }] : [];
  });
  if (dated[0] && times.length === 0) {
    problems.push(
      warning(
        'unclear-date',
        dated[0].line,
        "This is not a date with one reading (use yyyy-mm-dd), so the file's name or date stands in.",
      ),
    );
  }
  return { branch, commit, dates: times.sort((a, b) => b.time - a.time).map(({ value }) => value), problems };
}
