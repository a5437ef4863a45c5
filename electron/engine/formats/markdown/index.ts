import { basename } from 'node:path';
import { splitLines, textOf } from '../../text/markdown';
import { markdownBlock } from '../parts';
import { checkPlain, plainPrompt } from '../plain';
import type { Source } from '../format';
import { findMarkdown, isMarkdownPlace } from './find';
import { bodySections, NEXT_HEADING, parseMarkdown } from './parse';

const OVERVIEW_HEADING = /\b(goal|summary|objective|decisions?|gotchas)\b/i;
const MAX_BLOCKS = 6;

export const markdown: Source = {
  format: 'markdown',
  label: 'Markdown',
  where: 'HANDOFF.md, .claude/handoffs/, thoughts/shared/handoffs/ and the like, in your repos',
  findIn: findMarkdown,
  ownsRepoPath: isMarkdownPlace,
  claims: (path) =>
    /\.md$/i.test(path) && (/hand-?off/i.test(basename(path)) || /[\\/]handoffs[\\/]/i.test(path)),
  parse: parseMarkdown,
  check: checkPlain,
  prompt: plainPrompt,
  describe: ({ document }) =>
    bodySections(splitLines(document))
      .filter(
        ({ heading, level }) => level > 1 && (NEXT_HEADING.test(heading) || OVERVIEW_HEADING.test(heading)),
      )
      .slice(0, MAX_BLOCKS)
      .flatMap(({ heading, lines }) => markdownBlock(heading, textOf(lines))),
};
