const NOT_ASCII = /[\u0080-\uffff]/;
const ACCENTS = /[\u0300-\u036f]/g;
/** Letters that Unicode does not take apart into a plain one and its accent. */
const PLAIN: Record<string, string> = { ø: 'o', ł: 'l', đ: 'd', ı: 'i', ß: 'ss', æ: 'ae', œ: 'oe', ς: 'σ' };
const UNPLAIN = new RegExp(`[${Object.keys(PLAIN).join('')}]`, 'g');

/** As a search compares it: in lower case and without accents. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (!NOT_ASCII.test(lower)) return lower;
  return lower
    .normalize('NFD')
    .replace(ACCENTS, '')
    .replace(UNPLAIN, (letter) => PLAIN[letter] ?? letter);
}

export const searchTerms = (query: string): string[] => fold(query).split(/\s+/).filter(Boolean);

/** From a position in `fold(text)` to the same one in `text`, past any accent that stands there. */
export function unfoldedPosition(text: string, position: number): number {
  if (!NOT_ASCII.test(text)) return position;
  let [low, high] = [0, text.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fold(text.slice(0, middle)).length <= position) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The first this many ranks of a search's results hold all its words in their titles. */
export const TITLE_RANKS = 3;
