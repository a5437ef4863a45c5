import type { ElementContent, Root } from 'hast';
import { toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { useMemo, type ComponentProps, type JSX, type ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { call } from '../engine/call';
import { attempt } from '../state/feedback';
import { useStalePattern, WithStalePaths } from './StalePaths';
import { useTree } from './use-tree';

type Components = { [Tag in keyof JSX.IntrinsicElements]?: (props: ComponentProps<Tag>) => ReactNode };

const WEB_LINK = /^https?:\/\//i;

// The page has its own outline, so a document's headings sit below it, whatever levels they skip.
const heading = (className: string): Components['h1'] =>
  function Heading({ children }) {
    return children ? <h3 className={className}>{children}</h3> : null;
  };

/** Images become their description, and only web links are links. */
const COMPONENTS: Components = {
  a: ({ href = '', children }) =>
    WEB_LINK.test(href) ? (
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
  data: ({ value }) => <WithStalePaths text={String(value)} />,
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

/** Puts each text with a stale path in it into an element, which Markdown itself never makes. */
function withMarks(node: ElementContent, pattern: RegExp): ElementContent {
  if (node.type === 'text' && pattern.test(node.value))
    return { type: 'element', tagName: 'data', properties: { value: node.value }, children: [] };
  const isWebLink = node.type === 'element' && WEB_LINK.test(String(node.properties.href));
  return node.type === 'element' && !isWebLink
    ? { ...node, children: node.children.map((child) => withMarks(child, pattern)) }
    : node;
}

const marked = (tree: Root, pattern: RegExp | null): Root =>
  pattern
    ? {
        ...tree,
        children: tree.children.map((node) => (node.type === 'element' ? withMarks(node, pattern) : node)),
      }
    : tree;

interface Props {
  text: string;
  pending: ReactNode;
  fallback: ReactNode;
}

export default function RenderedMarkdown({ text, pending, fallback }: Props): ReactNode {
  const tree = useTree(text);
  const pattern = useStalePattern();
  const content = useMemo(
    () =>
      tree &&
      (toJsxRuntime(marked(tree, pattern), { Fragment, jsx, jsxs, components: COMPONENTS }) as ReactNode),
    [tree, pattern],
  );
  if (tree === undefined) return pending;
  return tree ? <div className="markdown">{content}</div> : fallback;
}
