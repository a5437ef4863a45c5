import { upsert } from '../../../shared/memo';
import { fold, searchTerms, unfoldedPosition } from '../../../shared/search';
import { oneLine } from '../../common/controls';
import { pace } from '../base/pace';
import { formatOf } from '../formats';
import type { Handoff } from '../model/handoff';
import type { Entry } from '../tasks/entry';

const CONTEXT_BEFORE_CHARS = 24;
const EXCERPT_CHARS = 160;
const ENTRIES_PER_PAUSE = 256;
const MAX_REMEMBERED_TERMS = 64;

/** Folded for search. Each holds the one before it. */
interface Haystack {
  title: string;
  /** With the repo and the branch. */
  names: string;
  text: string;
}

interface Index {
  entries: [id: string, entry: Entry][];
  haystacks: Haystack[];
  /** For recent words, where each text first holds it, or -1. */
  hits: Map<string, Int32Array>;
}

type Entries = ReadonlyMap<string, Entry>;

const folded = new WeakMap<Handoff, Haystack & { repo: string | undefined }>();
const indexes = new WeakMap<Entries, Promise<Index>>();

/** Without what every handoff of its format says. No line is added or taken away. */
function ownWords(handoff: Handoff): string {
  const { template } = formatOf(handoff);
  return template ? handoff.document.replace(template, ' ') : handoff.document;
}

function haystackOf({ handoff, repo }: Entry): Haystack {
  const known = folded.get(handoff);
  if (known && known.repo === repo?.name) return known;
  const title = fold(handoff.title);
  const names = [title, fold(repo?.name ?? ''), fold(handoff.recorded.branch ?? '')].join('\n');
  const haystack = { repo: repo?.name, title, names, text: [names, fold(ownWords(handoff))].join('\n') };
  folded.set(handoff, haystack);
  return haystack;
}

async function buildIndex(entries: Entries): Promise<Index> {
  const haystacks: Haystack[] = [];
  for (const entry of entries.values())
    if (haystacks.push(haystackOf(entry)) % ENTRIES_PER_PAUSE === 0) await pace();
  return { entries: [...entries], haystacks, hits: new Map() };
}

/**
 * Each text is searched from where a shorter form of the term was last found, so one more letter reads little.
 * It never pauses, since each pause would let the checks in ahead of the key.
 */
function hitsOf({ haystacks, hits }: Index, term: string): Int32Array {
  let shorter = term;
  while (shorter && !hits.has(shorter)) shorter = shorter.slice(0, -1);
  const found = hits.get(shorter)?.slice() ?? new Int32Array(haystacks.length);
  for (let index = 0; shorter !== term && index < found.length; index++) {
    const from = found[index] ?? -1;
    if (from >= 0) found[index] = haystacks[index]?.text.indexOf(term, from) ?? -1;
  }
  if (hits.size >= MAX_REMEMBERED_TERMS) hits.clear();
  hits.set(term, found);
  return found;
}

const RANKS = 5;

/** `end` is how far the text must be read to find every word. */
function rankOf({ title, names }: Haystack, phrase: string, end: number): number {
  if (end > title.length) return end > names.length ? 4 : 3;
  return title === phrase ? 0 : ` ${title}`.includes(` ${phrase}`) ? 1 : 2;
}

/**
 * The entries that hold every word, by rank: as the whole title, in a row in the title, anywhere in the title, in
 * the names, in the text. It searches the masked text, so a secret cannot be found by guessing.
 */
export async function search(
  entries: Entries,
  query: string,
  isListed: (entry: Entry) => boolean = () => true,
): Promise<string[][]> {
  const index = await upsert(indexes, entries, () => buildIndex(entries));
  const terms = searchTerms(query);
  const phrase = terms.join(' ');
  const hits = terms.map((term) => hitsOf(index, term));
  const ranks = Array.from({ length: RANKS }, (): string[] => []);
  index.haystacks.forEach((haystack, at) => {
    const [id = '', entry] = index.entries[at] ?? [];
    if (!entry || hits.some((found) => found[at] === -1) || !isListed(entry)) return;
    const end = hits.reduce((last, found) => Math.max(last, (found[at] ?? 0) + 1), 0);
    ranks[rankOf(haystack, phrase, end)]?.push(id);
  });
  return ranks;
}

/** The text around the first word that the title does not already show. */
export function excerptOf(entry: Entry, query: string): string | null {
  const { title, names, text } = haystackOf(entry);
  const body = text.slice(names.length + 1);
  const term = searchTerms(query).find((word) => !title.includes(word) && body.includes(word));
  if (!term) return null;
  const number = body.slice(0, body.indexOf(term)).split('\n').length;
  const line = entry.handoff.document.split('\n', number).at(-1) ?? '';
  const at = unfoldedPosition(line, Math.max(fold(line).indexOf(term), 0));
  const start = Math.max(0, at - CONTEXT_BEFORE_CHARS);
  return `${start > 0 ? '…' : ''}${oneLine(line.slice(start, at + EXCERPT_CHARS)).replace(/^([-*#>]+|\d+\.) /, '')}`;
}
