import './markdown.css';
import { lazy, memo, Suspense, type ReactNode } from 'react';
import { Boundary } from '../ui/Boundary';

const RenderedMarkdown = lazy(() => import('./RenderedMarkdown'));

const MAX_RENDERED_CHARS = 100_000;
const MAX_PLAIN_CHARS = 5000;
/** Deep nesting costs a Markdown parser far more than its length. */
const COSTLY = /^[\s>*+\d.-]{120}[^\s|-]|[*_[]{100}/m;

export const canRender = (text: string): boolean => text.length <= MAX_RENDERED_CHARS && !COSTLY.test(text);

function Plain({ text }: { text: string }): ReactNode {
  return (
    <div className="markdown">
      <p className="plain-text">{text.slice(0, MAX_PLAIN_CHARS)}</p>
      {text.length > MAX_PLAIN_CHARS && <p className="note">It goes on in the Document tab.</p>}
    </div>
  );
}

/** `source` is shown for a text that cannot be formatted in time. */
export const Markdown = memo(function Markdown({
  text,
  source,
}: {
  text: string;
  source?: ReactNode;
}): ReactNode {
  const fallback = source ?? <Plain text={text} />;
  const pending = <p className="plain-text pending">{text.slice(0, 400)}</p>;
  if (!canRender(text)) return fallback;
  return (
    <Boundary key={text} fallback={fallback}>
      <Suspense fallback={pending}>
        <RenderedMarkdown text={text} pending={pending} fallback={fallback} />
      </Suspense>
    </Boundary>
  );
});
