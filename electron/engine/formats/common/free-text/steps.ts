// The first thing to do, out of one part of a plain handoff. What is done or only a preamble is passed over. The
// first thing that is left is the step, or else there is no sure one: a later one would be a guess.
import { cellsOf, isHeading, unbold, type Line } from '../../../base/markdown';
import { extentOf, introduces, withoutMarker } from '../whole-step';
import { blocksOf, lineOf, linesOf, MAX_BLOCKS, type Block } from './blocks';
import { NUMBERING, subjectOf, type Part } from './outline';
import { fold, hasLetters, isAbout, mentions, opensWith, STEP_KINDS, without } from './vocabulary';
import { cleaned, isDone, withoutHousekeeping, intentOf, type Intent } from './intent';

/** What a heading promises: the one step, steps, work that is left, or only that work may stand below it. */
export type Promised = 'step' | 'steps' | 'work' | 'hint';

export interface Found {
  /** Empty where the part says that there is no step. */
  lines: Line[];
  isSure: boolean;
}

/** The less a heading promises, the more the step's own words have to show. */
const SURE: Record<Promised, Intent[]> = {
  step: ['order', 'routine', 'topic'],
  steps: ['order', 'routine', 'topic'],
  work: ['order', 'routine'],
  hint: ['order'],
};
const NONE: Found = { lines: [], isSure: false };
/** Such as "Do these in order:". */
const POINTS_BELOW =
  /\b(in (\w+ )?order|top to bottom|(do|follow|through|complete|with) (these|the following)|(steps|tasks|items|work|priorities|order)\b.{0,20}:$)/;

/** Such as "High priority", which says nothing of the work. */
const isGroup = (name: string): boolean =>
  !hasLetters(without(name.replace(/[(（].*/, ''), ...STEP_KINDS, 'priority', 'filler'));

const isAllTicked = (lines: Line[]): boolean =>
  lines.some(({ text }) => /^\W*\[x\]/i.test(text)) && !lines.some(({ text }) => text.includes('[ ]'));

/** Such as "Done: the importer", "The importer ✅" or "The importer (merged)". */
export const isOver = (part: Part): boolean =>
  opensWith(part.name, 'past') ||
  isAbout(part.name.slice(subjectOf(part).length), 'past') ||
  isDone(part.heading);

/** Null for what is passed over. */
function judged(intent: Intent, [first, ...rest]: Line[], promised: Promised): Found | null {
  if (intent === 'done' || intent === 'preamble' || !first) return null;
  if (intent === 'none') return NONE;
  const text = withoutHousekeeping(cleaned(withoutMarker(first.text)));
  return { lines: [{ ...first, text }, ...rest], isSure: SURE[promised].includes(intent) };
}

function inItem({ lines, text }: Block, promised: Promised): Found | null {
  const name = fold(cleaned(text));
  if (lines.length > 1 && isGroup(name)) return inBlocks(blocksOf(lines.slice(1)), promised);
  if (isAllTicked(lines)) return null;
  const isNumbered = /^\s*\d/.test(lines[0]?.text ?? '');
  const intent = intentOf(text);
  // In a numbered list of steps, a bold name is the work, and the sentence after it only the reason.
  const isNamed =
    intent === 'statement' && isNumbered && promised === 'steps' && /^\*\*[^*]+(:\*\*|\*\*:)/.test(text);
  // A box to tick shows an item to be work, however it is worded.
  const needed = text.startsWith('[ ]') && promised === 'work' ? 'steps' : promised;
  return judged(isNamed ? 'topic' : intent, lines, needed);
}

function inTable({ lines }: Block, promised: Promised): Found | null {
  const open = lines
    .slice(2)
    .map(({ text }) => (cellsOf(text) ?? []).map(unbold))
    .find((cells) => !cells.some((cell) => isDone(cell) || isAbout(fold(cell), 'finished')));
  const text = open
    ?.map(cleaned)
    .filter((cell) => cell.length > 3 && !isGroup(fold(cell)))
    .join(': ');
  return text ? judged(intentOf(text), [lineOf(text)], promised) : null;
}

/** Up to the next paragraph, which starts a list that the heading may not speak for. */
function inList(blocks: Block[], promised: Promised): Found | null {
  let needed = promised;
  for (const block of blocks) {
    if (block.kind === 'paragraph') break;
    if (block.kind === 'code') continue;
    const found = block.kind === 'item' ? inItem(block, needed) : inTable(block, needed);
    if (found) return found;
    // A list that opens with a preamble often goes on with more of it.
    if (intentOf(block.text) === 'preamble' && needed !== 'steps' && needed !== 'step') needed = 'hint';
  }
  return null;
}

function inCode({ lines }: Block): Found | null {
  const texts = lines.slice(1, -1).map(({ text }) => text.trim());
  const isWork = texts.some((text) => !text.startsWith('#') && intentOf(text) !== 'preamble');
  return isWork ? { lines, isSure: true } : null;
}

/** A step in the paragraphs that open a part. Under a heading for one step, all that follows is about it. */
function inProse(blocks: Block[], count: number, promised: Promised): Found | null {
  let unsure: Found | null = null;
  for (const [index, block] of blocks.slice(0, count).entries()) {
    const rest = linesOf(blocks.slice(index));
    const intent = intentOf(block.text);
    const isAlone =
      promised === 'steps' && blocks.length === 1 && intent === 'topic' && !introduces(block.text);
    const needed = promised === 'step' || isAlone || intent === 'routine' ? promised : 'hint';
    const found =
      block.kind === 'code'
        ? promised === 'step' && inCode(block)
        : judged(intent, promised === 'step' ? rest : extentOf(rest), needed);
    if (found && (found.isSure || intent === 'none' || intent === 'proposal')) return found;
    if (found) unsure ??= found;
  }
  return unsure;
}

/** It offers a choice, or shows that the list below only goes on with something earlier. */
const castsDoubt = ({ text }: Block): boolean =>
  intentOf(text) === 'proposal' ||
  mentions(fold(text), 'choice') ||
  /^(p\d\b.{20}|(then|after (that|this)|afterwards?)\b.{0,20}:$)/.test(fold(text));

function inBlocks(
  blocks: Block[],
  promised: Promised,
  inChildren: () => Found | null = () => null,
): Found | null {
  const start = blocks.findIndex(({ kind }) => kind === 'item' || kind === 'table');
  const leads = start < 0 ? blocks : blocks.slice(0, start);
  const intro = start > 0 ? (leads.at(-1)?.text ?? '') : '';
  const intent = introduces(intro) ? intentOf(intro) : null;
  const isOfSteps =
    POINTS_BELOW.test(fold(intro)) || isGroup(fold(intro)) || mentions(fold(intro), 'nextSteps');
  // "Read these:" and "Shipped today:" introduce no steps, and "Key files:" may not.
  const listed =
    start < 0 || intent === 'preamble' || intent === 'done' || intent === 'report'
      ? inChildren()
      : (inList(blocks.slice(start), intent && !isOfSteps ? 'hint' : promised) ?? inChildren());
  const prose = inProse(blocks, leads.length - Number(intro !== '' && isOfSteps), promised);
  if (prose === NONE || !listed) return prose;
  if (leads.some(castsDoubt)) return { ...listed, isSure: false };
  const isLeading = promised === 'step' || !listed.isSure || (intent !== null && !isOfSteps);
  return prose?.isSure && isLeading ? prose : listed;
}

function inChild(child: Part, promised: Promised): Found | null {
  if (isOver(child) || isAllTicked(child.lines)) return null;
  const heading = cleaned(child.heading.replace(NUMBERING, ''));
  const intent = mentions(child.name, 'notNow', 'choice') ? 'proposal' : intentOf(heading);
  if ((isGroup(child.name) || child.name.endsWith('in order')) && intent !== 'proposal')
    return stepIn(child, promised);
  if (intent === 'report') return null;
  const body = child.lines.map((line) =>
    isHeading(line) ? { ...line, text: line.text.replace(/^\s*#+ /, '') } : line,
  );
  const whole = judged(intent, [lineOf(heading), ...body], promised);
  if ((intent !== 'topic' && intent !== 'statement') || NUMBERING.test(child.heading)) return whole;
  // It names a topic, so what stands below it has to show that it is work.
  const isAside = mentions(child.name, 'advice', 'state', 'questions', 'gotchas', 'trouble');
  const inside = stepIn(child, isAside || promised === 'hint' ? 'hint' : 'work');
  const [first, ...rest] = inside?.lines ?? [];
  const [opening] = blocksOf(child.own);
  const isDescribed = opening ? opening.kind === 'paragraph' && first : child.children.length === 0;
  if (isDescribed && !isAside && !inside?.isSure) return whole;
  if (!inside || !first) return null;
  const text = `${heading.replace(/\s*[:：.]$/, '')}: ${first.text}`;
  return { ...inside, lines: [{ ...first, text }, ...rest] };
}

/** Null where the part holds nothing but what is passed over. */
export function stepIn(part: Part, promised: Promised): Found | null {
  return inBlocks(blocksOf(part.own), promised, () => {
    for (const child of part.children.slice(0, MAX_BLOCKS)) {
      const found = inChild(child, promised);
      if (found) return found;
    }
    return null;
  });
}
