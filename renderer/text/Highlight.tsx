import type { ReactNode } from 'react';
import { fold, searchTerms, unfoldedPosition } from '../../shared/search';

export function Highlight({ text, query }: { text: string; query: string }): ReactNode {
  const terms = searchTerms(query).map((term) => RegExp.escape(term));
  if (terms.length === 0) return text;
  const edges = [...fold(text).matchAll(new RegExp(terms.join('|'), 'g'))]
    .flatMap(({ index, 0: match }) => [index, index + match.length])
    .map((position) => unfoldedPosition(text, position));
  return [0, ...edges].map((start, index) => {
    const part = text.slice(start, edges[index]);
    return index % 2 ? <mark key={index}>{part}</mark> : part;
  });
}
