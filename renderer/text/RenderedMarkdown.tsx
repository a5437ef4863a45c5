import type { Element, ElementContent, Root } from 'hast';
import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { call } from '../engine/call';
import { attempt } from '../state/feedback';
import { ASSUMED, ASSUMED_HINT } from './Inline';

function markAssumed(parent: Root | Element): void {
  parent.children = (parent.children as ElementContent[]).flatMap((child): ElementContent[] => {
    if (child.type === 'element' && child.tagName !== 'code') markAssumed(child);
    if (child.type !== 'text') return [child];
    return child.value.split(ASSUMED).map((value, index) =>
      index % 2
        ? {
            type: 'element',
            tagName: 'mark',
            properties: { title: ASSUMED_HINT },
            children: [{ type: 'text', value }],
          }
        : { type: 'text', value },
    );
  });
}

// The page has its own outline, so a document's headings sit below it, whatever levels they skip.
const heading = (className: string): Components['h1'] =>
  function Heading({ children }) {
    return children ? <h3 className={className}>{children}</h3> : null;
  };

/** react-markdown turns raw HTML into text. Images become their description, and only web links are links. */
const COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    /^https?:\/\//i.test(href) ? (
      <a
        className="link"
        href={href}
        title={href}
        onClick={(event) => {
          event.preventDefault();
          attempt(call('system.openLink', { url: href }));
        }}
      >
        {children}
      </a>
    ) : (
      <span>{children}</span>
    ),
  img: ({ alt }) => <span className="muted">[image{alt && `: ${alt}`}]</span>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'To do'} />
  ),
  h1: heading('large'),
  h2: heading('medium'),
  h3: heading(''),
  h4: heading(''),
  h5: heading(''),
  h6: heading(''),
};

export default function RenderedMarkdown({ text }: { text: string }): ReactNode {
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} rehypePlugins={[() => markAssumed]} components={COMPONENTS}>
      {text}
    </ReactMarkdown>
  );
}
