import { searchTerms } from '../../../shared/search';
import type { Entry } from '../catalog/entries';
import type { Handoff } from '../sources/source';
import { pace } from '../system/pace';
import { oneLine } from '../text/controls';

const CONTEXT_BEFORE_CHARS = 24;
const EXCERPT_CHARS = 160;
const ENTRIES_PER_PAUSE = 64;

const folded = new WeakMap<Handoff, string>();

function haystack({ handoff }: Entry): string {
  let text = folded.get(handoff);
  if (text === undefined)
    folded.set(
      handoff,
      (text = [handoff.title, handoff.recorded.branch, handoff.document].join('\n').toLowerCase()),
    );
  return text;
}

/** The entries that hold every word. It searches the masked text, so a secret cannot be found by guessing. */
export async function search(entries: Iterable<Entry>, query: string): Promise<string[]> {
  const terms = searchTerms(query);
  const ids: string[] = [];
  let seen = 0;
  for (const entry of entries) {
    if (++seen % ENTRIES_PER_PAUSE === 0) await pace();
    const text = haystack(entry);
    if (terms.every((term) => text.includes(term) || entry.repo?.name.toLowerCase().includes(term)))
      ids.push(entry.id);
  }
  return ids;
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
