// Markdown to a tree of plain elements. It runs in the page or in a worker, so it uses no DOM.
import type { Element, ElementContent, Root, RootContent } from 'hast';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { ASSUMED, ASSUMED_HINT } from './assumed';

/** Drawing more than this takes a good part of a second. */
const MAX_ELEMENTS = 4000;

// A lone tilde is a home folder, or means "about".
const processor = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkRehype, { allowDangerousHtml: true });

const textNode = (value: string): ElementContent => ({ type: 'text', value });

function withAssumed(text: string): ElementContent[] {
  return text.split(ASSUMED).map((value, index) =>
    index % 2
      ? {
          type: 'element',
          tagName: 'mark',
          properties: { title: ASSUMED_HINT },
          children: [textNode(value)],
        }
      : textNode(value),
  );
}

/** The marks of an emphasis that is none, since they belong to globs or to a name such as __init__. */
function literalMarks({ tagName, position }: Element, source: string): string | null {
  const [start, end] = [position?.start.offset, position?.end.offset];
  if ((tagName !== 'strong' && tagName !== 'em') || start === undefined || end === undefined) return null;
  const marks = source.slice(start, start + (tagName === 'strong' ? 2 : 1));
  const inside = source.slice(start + marks.length, end - marks.length);
  const isInPath =
    source[start - 1] === '/' ||
    (inside.endsWith('/') && (/^[/.*]/.test(inside) || /[/.*]/.test(source[end] ?? '')));
  return isInPath || (marks === '__' && /^[a-z_]+$/.test(inside)) ? marks : null;
}

/** Null where it is too large to draw. Raw HTML stays text. */
export function parseMarkdown(source: string): Root | null {
  let elements = 0;
  const plain = (node: RootContent, isCode: boolean): ElementContent[] => {
    if (node.type !== 'element') {
      const text = 'value' in node ? node.value : '';
      return isCode ? [textNode(text)] : withAssumed(text);
    }
    if (++elements > MAX_ELEMENTS) return [];
    const { tagName, properties } = node;
    const children = node.children.flatMap((child) => plain(child, isCode || tagName === 'code'));
    const marks = literalMarks(node, source);
    return marks
      ? [textNode(marks), ...children, textNode(marks)]
      : [{ type: 'element', tagName, properties, children }];
  };
  const children = processor.runSync(processor.parse(source)).children.flatMap((node) => plain(node, false));
  return elements > MAX_ELEMENTS ? null : { type: 'root', children };
}
