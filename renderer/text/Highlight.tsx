import type { ReactNode } from 'react';
import { searchTerms } from '../../shared/search';

export function Highlight({ text, query }: { text: string; query: string }): ReactNode {
  const terms = searchTerms(query).map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  if (terms.length === 0) return text;
  return text
    .split(new RegExp(`(${terms.join('|')})`, 'i'))
    .map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}
