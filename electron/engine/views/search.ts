import { upsert } from '../../../shared/memo';
import { searchTerms } from '../../../shared/search';
import type { Entry } from '../tasks/entry';
import type { Handoff } from '../model/handoff';
import { pace } from '../system/pace';
import { oneLine } from '../../common/controls';

const CONTEXT_BEFORE_CHARS = 24;
const EXCERPT_CHARS = 160;
const ENTRIES_PER_PAUSE = 256;
const MAX_REMEMBERED_TERMS = 64;

interface Index {
  ids: string[];
  texts: string[];
  /** For recent words, where each text first holds it, or -1. */
  hits: Map<string, Int32Array>;
}

type Entries = ReadonlyMap<string, Entry>;

const folded = new WeakMap<Handoff, { repo: string | undefined; text: string }>();
const indexes = new WeakMap<Entries, Promise<Index>>();

function haystack({ handoff, repo }: Entry): string {
  const known = folded.get(handoff);
  if (known && known.repo === repo?.name) return known.text;
  const text = [handoff.title, repo?.name, handoff.recorded.branch, handoff.document]
    .join('\n')
    .toLowerCase();
  folded.set(handoff, { repo: repo?.name, text });
  return text;
}

async function buildIndex(entries: Entries): Promise<Index> {
  const texts: string[] = [];
  for (const entry of entries.values())
    if (texts.push(haystack(entry)) % ENTRIES_PER_PAUSE === 0) await pace();
  return { ids: [...entries.keys()], texts, hits: new Map() };
}

/** Each text is searched from where a shorter form of the term was last found, so one more letter reads little. */
async function hitsOf({ texts, hits }: Index, term: string): Promise<Int32Array> {
  let shorter = term;
  while (shorter && !hits.has(shorter)) shorter = shorter.slice(0, -1);
  const found = hits.get(shorter)?.slice() ?? new Int32Array(texts.length);
  for (let index = 0; shorter !== term && index < found.length; index++) {
    const from = found[index] ?? -1;
    if (from >= 0) found[index] = texts[index]?.indexOf(term, from) ?? -1;
    if (index % ENTRIES_PER_PAUSE === 0) await pace();
  }
  if (hits.size >= MAX_REMEMBERED_TERMS) hits.clear();
  hits.set(term, found);
  return found;
}

/** The entries that hold every word. It searches the masked text, so a secret cannot be found by guessing. */
export async function search(entries: Entries, query: string): Promise<string[]> {
  const index = await upsert(indexes, entries, () => buildIndex(entries));
  const hits = await Promise.all(searchTerms(query).map((term) => hitsOf(index, term)));
  return index.ids.filter((_, at) => hits.every((found) => found[at] !== -1));
}

/** The text around the first word that the title does not already show. */
export function excerptOf({ handoff }: Entry, query: string): string | null {
  const body = handoff.document.toLowerCase();
  const term = searchTerms(query).find(
    (word) => !handoff.title.toLowerCase().includes(word) && body.includes(word),
  );
  if (!term) return null;
  const at = body.indexOf(term);
  const lineStart = body.lastIndexOf('\n', at) + 1;
  const start = Math.max(lineStart, at - CONTEXT_BEFORE_CHARS);
  const [line = ''] = handoff.document.slice(start, at + EXCERPT_CHARS).split('\n');
  return `${start > lineStart ? '…' : ''}${oneLine(line).replace(/^([-*#>]+|\d+\.) /, '')}`;
}
