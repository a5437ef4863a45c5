import type { Block } from '../../../../shared/views';
import { compare } from '../../drift/verdict';
import { isIgnored } from '../../git/files';
import { isInside } from '../../../common/paths';
import { saysNone, sectionsOf, splitLines, textOf } from '../../text/markdown';
import { factsBlock, markdownBlock, warning } from '../parts';
import type { Handoff, Source } from '../format';
import { mstackFolder } from './folder';
import { parseStateFacts, parseUncommitted } from './items';
import { parseMstack } from './parse';
import { namedSections, type SectionName } from './structure';

const SHELF_DEPTH = 8;
const SIGNS = [
  /^[\s>*_-]{0,8}repository[*_]{0,2} ?:.{0,2000}\| ?[*_]{0,2}tree[*_]{0,2} ?:/im,
  /^## \**if the state changed/im,
];

function describe({ document }: Handoff): Block[] {
  const named = namedSections(sectionsOf(splitLines(document)));
  const section = (name: SectionName): Block[] => {
    const text = textOf(named[name]?.lines ?? []);
    return !text.includes('\n') && saysNone(text.replace(/^[-*] /, '')) ? [] : markdownBlock(name, text);
  };
  const files = parseUncommitted(named.State).map(({ path, note }) => ({ path, note, isReadable: false }));
  return [
    ...section('Goal'),
    ...section('Decisions'),
    ...(files.length > 0 ? [{ heading: 'Uncommitted at the handoff', kind: 'files' as const, files }] : []),
    ...factsBlock('State', [...parseStateFacts(named.State)]),
    ...section('Scope'),
    ...section('Gotchas'),
    ...section('Suggested skills'),
  ];
}

export const mstack: Source = {
  format: 'mstack',
  label: 'mstack',
  where: '~/.mstack/handoffs',
  shelves: () => [{ folder: mstackFolder(), depth: SHELF_DEPTH, accepts: (path) => /\.md$/i.test(path) }],
  claims: (path, text) => isInside(path, mstackFolder()) || SIGNS.some((sign) => sign.test(text)),
  parse: parseMstack,

  async check(handoff, reader) {
    const { root } = reader.worktree;
    const isExposed =
      handoff.path !== null && isInside(handoff.path, root) && !(await isIgnored(root, handoff.path));
    const message = 'The handoff lies unignored inside its own repo, where it can be committed by accident.';
    return {
      drift: await compare(handoff, reader),
      problems: isExposed ? [warning('inside-repo', null, message)] : [],
    };
  },

  prompt: ({ path }, { news }) =>
    `Read ${path} completely and follow its "Start here" section. It records the previous session: do not redo what it marks as done, but run its first gate again before you trust any of it.${news}`,
  describe,
};
