import './code-lines.css';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, type ReactNode } from 'react';
import { clip } from '../../shared/wording';
import { useShowMore } from '../ui/ShowMore';
import { WithStalePaths } from './StalePaths';

export interface CodeLine {
  kind: 'same' | 'added' | 'removed' | 'hunk';
  text: string;
  /** One number for a file, and the old and the new one for a diff. */
  numbers: (number | null)[];
}

const LINES_PER_STEP = 600;
const MAX_LINE_CHARS = 2000;
const MAX_JUMP_LINES = 20_000;
const SIGNS = { same: '', added: '+', removed: '−', hunk: '' };

export const linesOf = (text: string): CodeLine[] =>
  text
    .replace(/\n$/, '')
    .split('\n')
    .map((line, index) => ({ kind: 'same', text: line, numbers: [index + 1] }));

export function CodeLines({
  lines,
  path,
  focusLine = 0,
}: {
  lines: CodeLine[];
  path?: string;
  focusLine?: number;
}): ReactNode {
  const [shown, more] = useShowMore(lines, LINES_PER_STEP, 'line', Math.min(focusLine + 50, MAX_JUMP_LINES));
  const syntax = useQuery({
    queryKey: ['syntax'],
    queryFn: async () => (await import('./syntax')).tokenize,
    enabled: path !== undefined,
    gcTime: Infinity,
  }).data;
  const { length } = shown;
  const tokens = useMemo(
    () =>
      path
        ? syntax?.(
            lines.slice(0, length).map(({ kind, text }) => (kind === 'hunk' ? '' : text)),
            path,
          )
        : null,
    [syntax, lines, length, path],
  );
  const focused = useRef<HTMLDivElement>(null);
  useEffect(() => void focused.current?.scrollIntoView({ block: 'center' }), [focusLine]);

  return (
    <div className="code-lines">
      {shown.map(({ kind, text, numbers }, index) => (
        <div
          key={index}
          ref={index + 1 === focusLine ? focused : undefined}
          className={`code-line ${index + 1 === focusLine ? 'focused' : kind}`}
        >
          {numbers.map((number, column) => (
            <span key={column} className="line-number" aria-hidden>
              {number}
            </span>
          ))}
          <span className="line-sign">{SIGNS[kind]}</span>
          <span className="line-text">
            {(kind === 'hunk' ? undefined : tokens?.[index])?.map((token, at) => (
              <span key={at} className={token.className}>
                {token.text}
              </span>
            )) ?? (path ? clip(text, MAX_LINE_CHARS) : <WithStalePaths text={clip(text, MAX_LINE_CHARS)} />)}
          </span>
        </div>
      ))}
      {more}
    </div>
  );
}
