// What the words of one item, paragraph or subheading show it to be.
import { saysNone, unbold } from '../../../base/markdown';
import { NUMBERING, undecorated } from './outline';
import { fold, hasLetters, mentions, opensWith, without } from './vocabulary';

const DONE =
  /^(\[[xX✓]\]|~~|[✅✔✓☑]|\(?(DONE|Done|done)\b[):])|^[^(]{0,120}[—–(:-] ?(✅|(DONE|COMPLETED?|FIXED|RESOLVED|SHIPPED)\b)|(✅|✔\ufe0f?|[(—–-] ?([Dd]one|[Cc]ompleted?)\)?\.?)$/u;
const OVER =
  '(shipped|done|completed?|finished|merged|pushed|landed|fixed|resolved|deployed|released|implemented|added)';
/** Such as "Fixed the rail", "Round 7 shipped (Monday)" or "The rail is now merged". */
const REPORT = new RegExp(
  `^(?!complete )${OVER} (?!width|size)|^(?!.*\\b(not|once|when|after|until|if|be|get)\\b).* (${OVER} ?($|[(,:—–]|(in|on|as|at) )|(is|are|was|were|been) (now |all |already )?${OVER}\\b)`,
);
/** Such as "Fix the rail — implemented on Monday". */
const MARKED_OVER = new RegExp(`^[^.]{0,120} [—–] (?!complete )${OVER}\\b`);
/** A word in front of an article is a verb, unless it is one of these. */
const BEFORE_AN_OBJECT =
  /^(?!(in|on|at|of|for|from|with|without|by|to|if|when|while|once|after|before|until|since|because|and|or|but|so|then|now|only|all|both|also|not|that|what|where|why|how|which|either|about|under|over|per|via|note|see|remember|keep|leave|today|half|\w+(ed|ing|ly|[^s]s)) )[a-z]{2,} (the|an?|it|them|every|each|your|whether)\b(?!')/;
const DOCUMENT = /\.md\b|\bdocs\//;
/** Finding one's feet in the repo is no step of the task. */
const BEARINGS =
  /^((run|check|do|use|verify|confirm) )?(cd \S+$|pwd|(cd|ls|cat|source) \S*[/.~]\S*|(npm|pnpm|yarn|bun) (install|ci)(?=$|\.| \()|git (clone|status|log|pull|fetch|branch|diff|rev parse|checkout|switch))\b|^(check|verify|confirm) (that )?(the )?(current )?(branch|working tree|(repo(sitory)?|clean|git) state)\b|^\/(clear|resume|compact)|^(start|open) a (new|fresh) (\w+ )?(session|chat)/;
/** Nor is looking after the handoff itself. */
const HOUSEKEEPING =
  /^(run )?(git )?(rm|mv|del|delete|remove|archive|discard|commit|update|rewrite|overwrite|clear|gitignore)( (or \w+|-\w+|the))* (\S*(hand ?o(ff|ver)|continue here|next session)\w*(\.\w+| (file|note|doc|document))|this (\w+ )?(file|note|doc|document|hand ?o(ff|ver))|hand ?o(ff|ver)(?=$|[.,;]))\b/;
/** Saving the last session's work has often happened by the time the file is read. */
const SAVING = /^(git )?commit( and push| ?[&+/] ?push)?($|[.:]| .{0,30}\b(changes|work|everything)\b)/;
/** A slot that nobody has filled in. */
const SLOT =
  /^(todo|tbd)\W*($|describe|fill)|^(\[[^\]]*\]|<[^>]*>|\{[^}]*\})$|\bfill (this |it )?in( here)?\.?$/;
/** It makes work of a sentence that tells how things are. */
const NEED = /\b(next|should|must|needs?|(is|are|has|have) to|missing|not yet|still)\b/;
const STUDY =
  /^((re ?)?read|skim|study|familiari[sz]e)\b|^(review|explore|understand)\b(?! and ).*\b(implementation|code ?base|structure|architecture|context|documentation|docs)\b/;
/** Starting things up and looking them over, which every session may do first. */
const ROUTINE =
  /^(re ?)?(run|start|launch|open|check|verify|confirm|ensure|make sure|install|build|test|review|set|get|keep|use)\b(?! with)/;
const STATEMENT =
  /\S (is|are|was|were|has|have|had|does|did|can|will|may|remains?|works?|exits?|pass(es)?)(n't)?\b/;
const CLAUSE_END = /(?<=[.!;。])\s+|(?<=[。；])|,? (?:and )?then,? | && |然[后後]/;
const OPENER = /^((first|please|now|next|then|also|just|manually),? |先|まず)+/;
const MAX_CLAUSES = 12;

/** Without its box, its bold marks and the symbols that decorate it. */
export const cleaned = (text: string): string => undecorated(text.replace(/^\[[ ~-]?\]\s*/, ''));

const clausesOf = (text: string): string[] =>
  cleaned(unbold(text))
    .split(CLAUSE_END, MAX_CLAUSES)
    .map((clause) => fold(clause.replace(NUMBERING, '')).replace(OPENER, ''))
    .filter(hasLetters);

export const isDone = (text: string): boolean => DONE.test(text.normalize('NFKC'));

export function isNone(text: string): boolean {
  const folded = fold(text).replace(/^[(\s]+/, '');
  return (
    saysNone(text) ||
    /^all (\w+ ){0,2}(tasks|work|items|steps) (\w+ ){0,2}(done|completed?|finished)[.!]/.test(folded) ||
    /^(there (is|are) )?no (further|more|remaining|pending)\b/.test(folded) ||
    /^(nothing|none) (is |are )?(queued|left|pending|planned|required|needed|urgent|outstanding|blocking)\b/.test(
      folded,
    ) ||
    (opensWith(folded, 'none') && /^\s*($|[.,;:()。，（—–-])/.test(without(folded, 'none', 'current')))
  );
}

const isOrder = (clause: string): boolean => opensWith(clause, 'action') || BEFORE_AN_OBJECT.test(clause);

/** Both sides of a label, as in "Packaging: build the installer". */
const sidesOf = (clause: string): string[] =>
  clause.split(/[:：] ?| [—–→-]+ /, 3).map((side) => side.replace(OPENER, ''));

function isPreamble(clause: string): boolean {
  // In some languages the verb comes last.
  const reads = opensWith(clause, 'read') || mentions(clause.slice(-8), 'read');
  const isDocument = /^\S+\.md\S*($| ?[—–:(,-])/.test(clause) && !sidesOf(clause).some(isOrder);
  return (
    (reads && (mentions(clause, 'thisFile') || DOCUMENT.test(clause))) ||
    STUDY.test(clause) ||
    isDocument ||
    BEARINGS.test(clause) ||
    HOUSEKEEPING.test(clause) ||
    opensWith(clause, 'forbid')
  );
}

/** Without an opening such as "Read this file, then", which is about the handoff and not the task. */
export function withoutHousekeeping(text: string): string {
  const bare = unbold(text);
  const end = CLAUSE_END.exec(bare);
  const [clause = ''] = clausesOf(bare);
  const isOfTheFile =
    HOUSEKEEPING.test(clause) || (opensWith(clause, 'read') && mentions(clause, 'thisFile'));
  if (!end || !isOfTheFile || bare.slice(0, end.index).split('`').length % 2 === 0) return text;
  return bare.slice(end.index + end[0].length).replace(/^Then,? /, '');
}

/**
 * - `done`, `preamble`: to be passed over.
 * - `none`: it says that there is no step.
 * - `report`: it tells of finished work.
 * - `statement`: it tells how things are, and no more.
 * - `proposal`: it may be done, done later, or not be meant at all.
 * - `order`, `routine`: it asks for work, or for what may only be the way to begin.
 * - `topic`: it names something or tells of a need, which is a step only where its place says so.
 */
export type Intent =
  | 'done'
  | 'preamble'
  | 'none'
  | 'report'
  | 'proposal'
  | 'order'
  | 'routine'
  | 'statement'
  | 'topic';

const kindOf = (order: string): Intent => (ROUTINE.test(order) ? 'routine' : 'order');

export function intentOf(text: string): Intent {
  if (isDone(unbold(text))) return 'done';
  if (isNone(cleaned(text))) return 'none';
  const [first, ...rest] = clausesOf(text);
  if (first === undefined) return 'preamble';
  // What follows a ban explains it.
  if (isPreamble(first)) {
    const joined = first
      .split(' and ')
      .filter((piece) => piece.split(' ').length > 2 && opensWith(piece, 'action'));
    const order =
      !opensWith(first, 'forbid') &&
      [...joined, ...rest].find((clause) => isOrder(clause) && !isPreamble(clause));
    return order ? kindOf(order) : 'preamble';
  }
  const sides = sidesOf(first);
  const [label = '', value = ''] = sides;
  if (/^((current )?status|note|next (agent|owner))$/.test(label) || (value !== '' && isNone(value)))
    return 'preamble';
  const remarks = first.match(/[([][^()[\]]*/g) ?? [];
  if (
    [label, value].some((side) => opensWith(side.replace(/^[([]/, ''), 'proposal', 'notNow')) ||
    remarks.some(
      (remark) => opensWith(remark.slice(1), 'proposal', 'notNow') && !opensWith(remark.slice(1), 'forbid'),
    ) ||
    /\b(could|might|may want)\b/.test(label) ||
    /^[^\n]{1,200} OR /.test(text) ||
    SAVING.test(label) ||
    SLOT.test(first)
  )
    return 'proposal';
  if (MARKED_OVER.test(fold(text))) return 'report';
  if (isOrder(label)) return kindOf(label);
  if (REPORT.test(label.replace(/[.!]$/, '')) || /^(done|shipped|merged|landed)\b/.test(value))
    return 'report';
  const order = sides.find(isOrder);
  if (order) return kindOf(order);
  const isStatement =
    STATEMENT.test(`${first} ${first.endsWith(';') ? (rest[0] ?? '') : ''}`) || /^no(thing)? /.test(first);
  const isNeed =
    NEED.test(first) || rest.some((clause) => isOrder(clause) || clause.startsWith('the fix is '));
  return isStatement && !isNeed ? 'statement' : 'topic';
}
