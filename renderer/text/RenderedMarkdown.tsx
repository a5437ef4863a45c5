import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { useMemo, type ComponentProps, type JSX, type ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { call } from '../engine/call';
import { attempt } from '../state/feedback';
import { useTree } from './use-tree';

type Components = { [Tag in keyof JSX.IntrinsicElements]?: (props: ComponentProps<Tag>) => ReactNode };

// The page has its own outline, so a document's headings sit below it, whatever levels they skip.
const heading = (className: string): Components['h1'] =>
  function Heading({ children }) {
    return children ? <h3 className={className}>{children}</h3> : null;
  };

/** Images become their description, and only web links are links. */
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

interface Props {
  text: string;
  pending: ReactNode;
  fallback: ReactNode;
}

export default function RenderedMarkdown({ text, pending, fallback }: Props): ReactNode {
  const tree = useTree(text);
  const content = useMemo(
    () => tree && (toJsxRuntime(tree, { Fragment, jsx, jsxs, components: COMPONENTS }) as ReactNode),
    [tree],
  );
  if (tree === undefined) return pending;
  return tree ? <div className="markdown">{content}</div> : fallback;
}
