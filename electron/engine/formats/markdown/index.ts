import { basename } from 'node:path';
import { splitLines, textOf } from '../../text/markdown';
import { markdownBlock } from '../common/parts';
import { plainPrompt } from '../common/plain-prompt';
import type { FileFormat } from '../common/format';
import { withoutPointers } from './pointers';
import { bodySections, NEXT_HEADING, parseMarkdown } from './parse';

const GLOBS = [
  '{HANDOFF,SESSION_HANDOFF}.md',
  '{docs,.claude}/HANDOFF.md',
  '{docs,.claude}/handoffs/*.md',
  'thoughts/shared/handoffs/**/*.md',
];
const OVERVIEW_HEADING = /\b(goal|summary|objective|decisions?|gotchas)\b/i;
const MAX_BLOCKS = 6;

export const markdown: FileFormat = {
  kind: 'files',
  id: 'markdown',
  label: 'Markdown',
  where: 'HANDOFF.md, .claude/handoffs/, thoughts/shared/handoffs/ and the like, in your repos',
  traits: { usesFileCommit: true, formerly: ['mstack'] },
  locations: GLOBS.map((glob) => ({ base: 'repo', glob, isShared: true })),
  sniff: (path) =>
    /\.md$/i.test(path) && (/hand-?off/i.test(basename(path)) || /[\\/]handoffs[\\/]/i.test(path)),
  parse: parseMarkdown,
  select: withoutPointers,
  prompt: plainPrompt,
  describe: ({ document }) =>
    bodySections(splitLines(document))
      .filter(
        ({ heading, level }) => level > 1 && (NEXT_HEADING.test(heading) || OVERVIEW_HEADING.test(heading)),
      )
      .slice(0, MAX_BLOCKS)
      .flatMap(({ heading, lines }) => markdownBlock(heading, textOf(lines))),
};
