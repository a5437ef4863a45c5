import type { ElementContent, RootContent } from 'hast';
import { common, createLowlight } from 'lowlight';

export interface Token {
  text: string;
  className: string;
}

const MAX_LINE_CHARS = 1000;
const lowlight = createLowlight(common);

/** Each line's tokens. The lines are read together, so a comment or a string may span them. */
export function tokenize(lines: string[], path: string): Token[][] | null {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? '';
  if (!lowlight.registered(language) || lines.some(({ length }) => length > MAX_LINE_CHARS)) return null;
  const result: Token[][] = [[]];
  const walk = (nodes: (RootContent | ElementContent)[], className: string): void => {
    for (const node of nodes) {
      if (node.type === 'element')
        walk(node.children, String(node.properties.className).replaceAll(',', ' '));
      if (node.type !== 'text') continue;
      node.value.split('\n').forEach((text, index) => {
        if (index > 0) result.push([]);
        result.at(-1)?.push({ text, className });
      });
    }
  };
  walk(lowlight.highlight(language, lines.join('\n')).children, '');
  return result;
}
