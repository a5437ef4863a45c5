// The branch and the commit that a plain handoff says its task is at. A wrong guess is worse than none.
import type { Problem, Recorded } from '../../../../../shared/handoff';
import { unbold } from '../../../base/markdown';
import { warning } from '../parts';
import { valueOf, type Field } from './fields';
import { subjectOf, trailOf, type Outline, type Part } from './outline';
import { fold, isAbout, mentions } from './vocabulary';

interface Claim {
  text: string;
  line: number;
  /** Higher for a more telling label. */
  rank: number;
}

const NOT_A_NAME = /^(n\/?a|none|unknown|tbd|todo|null|detached|head|-+|origin\/.*|[0-9a-f]{7,64})$/i;
const HASH = '`?([0-9a-f]{7,64})(?![\\w-]|\\.\\.)`?';
const LEADING_HASH = new RegExp(`^${HASH}(?! ?(?:→|->|\\.\\.|…|, ?\`?[0-9a-f]{7}))`, 'i');
/** Such as: `search` @ `7be20c4`. */
const HASH_AFTER_BRANCH = new RegExp(
  `^\\S+?(?: ?@ ?| at | / | ?[(,] ?(?:HEAD|at|@):? )(?:commit )?${HASH}`,
  'i',
);
const BRANCH_AT_HASH = /(?:^|[·|] )(`[^`\s]+` ?@ ?`[0-9a-f]{7,64}`)/;
/** Such as: Branch `search` @ 7be20c4. It opens its sentence, since "the base branch `main`" is another one. */
const UNLABELLED =
  /(?:^[^\p{L}`|]*|[.·—] )(?:(?:currently |working )?on |current |working |git )?branch (?:left on:? )?(`[^`\s]+`.*|[\w./-]+ @ .*)/iu;
const LISTED_HEAD = new RegExp(
  `^[\\s*+|-]*${HASH}.*(?:[([]HEAD(?: ->[^)]*|,[^)]*)?[)\\]]|(?:←|<-+) ?HEAD\\b)`,
);
const FRONT_MATTER_RANK = 10;

const unlink = (value: string): string => value.replace(/\[([^\]]+)\]\([^)]*\)/, '$1');

function branchIn(value: string): string | null {
  // Two names, or a branch that is over.
  if (
    /^\S+ ?(,|and|\+|&|→|->) `(?!origin\b)/.test(value) ||
    /^\S+ [(—–-]+ ?(already |now )?(merged|deleted)\b/i.test(value)
  )
    return null;
  const [, spanned] = /^`([^`\s@]+)(?: ?@ ?[0-9a-f]+)?`/.exec(value) ?? [];
  // Bare words followed by more words are a sentence, not a name.
  const [, bare] =
    /^([\w][\w./+#-]*?)\.?(?:$|[,;（@]| +[(—–@→#/-]| at )/.exec(value) ??
    /^([^\s`,;]+\/[^\s`,;]+)(?: |$)/.exec(value) ??
    [];
  const name = spanned ?? bare;
  return name && !NOT_A_NAME.test(name) && !/^[-<{($]|[~^:?*[\]\\<>]|\.\./.test(name) ? name : null;
}

const isPast = (part: Part | null): boolean =>
  trailOf(part).some(({ name }) => mentions(name, 'past', 'notNow') && !mentions(name, 'current'));

/** The opening, or a part about the repo's state. Elsewhere a bare "Commit:" belongs to one fix among several. */
function isAboutTheWhole(part: Part | null): boolean {
  if (!part) return true;
  const subject = subjectOf(part);
  return mentions(subject, 'state', 'branch', 'handoff') || /\b(git|repo|repository|context)\b/.test(subject);
}

function claimsOf(field: Field): { branch?: Claim; commit?: Claim } {
  const { label, line, part, isFrontMatter } = field;
  const isBranch = isAbout(label, 'branch', 'commit');
  if ((!isBranch && !isAbout(label, 'commit', 'branch')) || isPast(part)) return {};
  const value = unlink(valueOf(field));
  const [isCurrent, isHead] = [mentions(label, 'current'), /\bhead\b/.test(label)];
  const base = isFrontMatter ? FRONT_MATTER_RANK : 0;
  const claim = (text: string | null | undefined, rank: number): Claim | undefined =>
    text ? { text, line, rank: base + rank } : undefined;
  const hash = (
    LEADING_HASH.exec(value) ?? (isBranch ? HASH_AFTER_BRANCH.exec(value) : null)
  )?.[1]?.toLowerCase();
  const rank = label.includes('at handoff')
    ? 4
    : isHead || isBranch || label.startsWith('git')
      ? 3
      : isCurrent
        ? 2
        : 1;
  return {
    branch: claim(isBranch ? branchIn(value) : null, isCurrent ? 2 : 1),
    commit: claim(rank > 1 || isAboutTheWhole(part) ? hash : null, rank),
  };
}

/** The most telling claim. Where such claims disagree, none. */
function pick(name: 'branch' | 'commit', claims: Claim[], problems: Problem[]): string | null {
  const [first, ...others] = claims.toSorted((a, b) => b.rank - a.rank);
  if (!first) return null;
  const agrees = (text: string): boolean =>
    name === 'commit' ? text.startsWith(first.text) || first.text.startsWith(text) : text === first.text;
  const other = others.find(({ rank, text }) => rank === first.rank && !agrees(text));
  if (!other) return first.text;
  const message = `Lines ${first.line} and ${other.line} each name a different ${name}, so neither is used.`;
  problems.push(warning('ambiguous-field', other.line, message));
  return null;
}

export function readRecorded(
  { opening, parts }: Outline,
  fields: Field[],
): { recorded: Recorded; problems: Problem[] } {
  const unlabelled = [null, ...parts.filter(isAboutTheWhole)].flatMap((part) =>
    (part?.own ?? opening).flatMap(({ text, number: line, isCode }): Field[] => {
      const bare = isCode ? '' : unbold(text).replace(/^> /, '');
      const value = UNLABELLED.exec(bare)?.[1] ?? (part ? undefined : BRANCH_AT_HASH.exec(bare)?.[1]);
      return value ? [{ label: 'branch', value, line, part, isFrontMatter: false, after: () => [] }] : [];
    }),
  );
  const claims = fields.map(claimsOf);
  // A sentence counts only for what no label gives.
  const inSentences = unlabelled.map(claimsOf);
  const all = (name: 'branch' | 'commit'): Claim[] =>
    [claims, inSentences]
      .map((list) => list.flatMap((each) => each[name] ?? []))
      .find(({ length }) => length > 0) ?? [];
  const listed = parts.flatMap((part) =>
    part.own.flatMap(({ text, number: line }) => {
      const hash = text.includes('HEAD') ? LISTED_HEAD.exec(text)?.[1] : undefined;
      return hash && (mentions(fold(part.heading), 'commit') || !isPast(part))
        ? { text: hash, line, rank: 1.5 }
        : [];
    }),
  );
  const problems: Problem[] = [];
  const branch = pick('branch', all('branch'), problems);
  const commit = pick('commit', [...all('commit'), ...listed], problems);
  return { recorded: { branch, commit, fingerprint: null }, problems };
}
