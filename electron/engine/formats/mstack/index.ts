import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Block } from '../../../../shared/detail';
import { isInside } from '../../../common/paths';
import { quotedPath } from '../../../common/quoting';
import { saysNone, textOf, wholeTextOf } from '../../base/markdown';
import type { Carried } from '../../model/continuation';
import type { Handoff } from '../../model/handoff';
import type { FileFormat } from '../common/format';
import { factsBlock, listedBlock, markdownBlock } from '../common/parts';
import { parseStateFacts, parseUncommitted } from './items';
import { parseMstack } from './parse';
import { readStructure, type SectionName } from './structure';
import { TEMPLATE } from './template';

const FOLDER_IN_HOME = '.mstack/handoffs';

export const mstackFolder = (): string => join(homedir(), FOLDER_IN_HOME);

/** The identity on one line, the fingerprint wherever it stands, or its last two sections together. */
const SIGNATURE = new RegExp(
  [
    /^[\s>*_-]{0,8}repository[*_]{0,2} ?:.{0,2000}\| ?[*_]{0,2}tree[*_]{0,2} ?:/,
    /(?:^|\|)[ >*_-]{0,8}tree[*_]{0,2} ?[:|][ *_`]{0,6}[0-9a-f]{16}\b/,
    /^## \**if the state changed(?<=^## \**suggested skills[^]{0,3000})/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'im',
);

const isEmpty = (text: string): boolean => !text.includes('\n') && saysNone(text.replace(/^[-*] /, ''));

function describe(handoff: Handoff): Block[] {
  const { named } = readStructure(handoff.document);
  const section = (name: SectionName): Block[] => {
    const text = textOf(named[name]?.lines ?? []);
    return isEmpty(text) ? [] : markdownBlock(name, text);
  };
  return [
    ...section('Goal'),
    ...section('Decisions'),
    ...listedBlock({ ...handoff, listedPaths: parseUncommitted(named.State) }),
    ...factsBlock('State', [...parseStateFacts(named.State)]),
    ...section('Scope'),
    ...section('Gotchas'),
    ...section('Suggested skills'),
  ];
}

function carry({ document }: Handoff): Carried {
  const { named } = readStructure(document);
  const text = (name: SectionName): string => {
    const whole = wholeTextOf(named[name]?.lines ?? [], document);
    return isEmpty(whole) ? '' : whole;
  };
  return { goal: text('Goal'), decisions: text('Decisions'), gotchas: text('Gotchas') };
}

export const mstack: FileFormat = {
  kind: 'files',
  id: 'mstack',
  label: 'mstack',
  where: `~/${FOLDER_IN_HOME}`,
  traits: { belongsOutsideRepos: true, usesFileCommit: true, waitsOnRewrite: true },
  template: TEMPLATE,
  locations: [{ anchor: 'home', glob: `${FOLDER_IN_HOME}/**/*.md`, entersHidden: true }],
  sniff: (path, text) => isInside(path, mstackFolder()) || SIGNATURE.test(text),
  signature: SIGNATURE,
  parse: parseMstack,
  prompt: ({ path }) => ({
    text: `Read ${quotedPath(path ?? '')} completely and follow its "Start here" section. It records the previous session: do not redo what it marks as done, but run its first gate again before you trust any of it.`,
    roomForNews: Infinity,
  }),
  describe,
  carry,
};
