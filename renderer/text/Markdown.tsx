import './markdown.css';
import { lazy, memo, Suspense, type ReactNode } from 'react';
import { Boundary } from '../ui/Boundary';

const RenderedMarkdown = lazy(() => import('./RenderedMarkdown'));

const MAX_RENDERED_CHARS = 100_000;
/** Very long lines and deep nesting cost a Markdown parser far more than their length. */
const COSTLY = /^.{5000}|^[\s>*+\d.-]{120}[^\s|-]|[*_[]{100}/m;

export const canRender = (text: string): boolean => text.length <= MAX_RENDERED_CHARS && !COSTLY.test(text);

export const Markdown = memo(function Markdown({ text }: { text: string }): ReactNode {
  const plain = <p className="plain-text">{text.slice(0, MAX_RENDERED_CHARS / 10)}</p>;
  return (
    <div className="markdown">
      <Boundary key={text} fallback={plain}>
        <Suspense fallback={<p className="plain-text pending">{text.slice(0, 400)}</p>}>
          {canRender(text) ? <RenderedMarkdown text={text} /> : plain}
        </Suspense>
      </Boundary>
    </div>
  );
});
