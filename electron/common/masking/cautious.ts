// For what the turn hook stores or logs. It cannot wait for secretlint, so it masks every word that secretlint would be asked about.
import { clip } from '../../../shared/wording';
import { oneLine } from '../controls';
import { MASK, maskByOwnRules } from './rules';
import { looksRandom, randomWordsIn } from './words';

/** The folders and the host before the random part stay, as does the name that it is assigned to. */
function maskWord(word: string): string {
  const parts = word.split(/(?<=[/=:])/);
  const first = parts.findIndex((part) => looksRandom(part, 4));
  return parts.slice(0, Math.max(first, 0)).join('') + MASK;
}

export function maskCautiously(given: string): string {
  const text = maskByOwnRules(given);
  let [result, done] = ['', 0];
  for (const { start, end } of randomWordsIn(text)) {
    result += text.slice(done, start) + maskWord(text.slice(start, end));
    done = end;
  }
  return result + text.slice(done);
}

/** As `shortLine`. */
export const cautiousLine = (text: string, length: number): string =>
  clip(oneLine(maskCautiously(text)), length);
