import type { Block } from '../../../../shared/detail';
import type { FileFormat } from '../common/format';
import { carryFreeText } from '../common/free-text/carry';
import { readOutline } from '../common/free-text/outline';
import { OPENING, describeOutline } from '../common/free-text/overview';
import { listedBlock } from '../common/parts';
import { isNotes, isRecordFile, NOTES_GLOB, PLANNING, projectOf } from './files';
import { mainFileIn, parseGsd } from './parse';
import { carryAccount, describeAccount, type Account } from './record';

const GLOBS = [`${PLANNING}/HANDOFF.json`, `${PLANNING}/**/${NOTES_GLOB}`, NOTES_GLOB];
const KEYWORDS = ['hand', 'continu'];

function describeNotes(text: string): Block[] {
  const outline = readOutline(text, false);
  // The constraints stand where a title would.
  const title = outline.title?.name.includes('constraints') ? 'Blocking constraints' : null;
  return describeOutline(outline, /^remaining work$/).map((block) =>
    title && block.heading === OPENING ? { ...block, heading: title } : block,
  );
}

export const gsd: FileFormat<Account> = {
  kind: 'files',
  id: 'gsd',
  label: 'GSD',
  where: `${PLANNING}/HANDOFF.json and .continue-here.md, anywhere in your repos`,
  traits: { usesFileCommit: true },
  template: /^[a-z_]+:(?= |$)|"[a-z_]+":|^<\/?[a-z_]+>$|^## HANDOFF\.json$/gm,
  locations: [...GLOBS, `**/${PLANNING}/HANDOFF.json`, `**/${NOTES_GLOB}`].map((glob) => ({
    anchor: 'repo',
    glob,
    keywords: KEYWORDS,
  })),
  sniff: (path, text) =>
    isRecordFile(path) || isNotes(path) || (/\.json$/i.test(path) && text.includes('"next_action"')),
  parse: parseGsd,

  select: (matches) => [...new Set(matches.map(projectOf))].flatMap((project) => mainFileIn(project) ?? []),
  mainFileOf: (path) => (isNotes(path) ? (mainFileIn(projectOf(path)) ?? null) : null),

  prompt: ({ folder }, { agent }) => ({
    text: agent.syntax.command('gsd', 'resume-work'),
    roomForNews: 0,
    startsIn: folder ?? undefined,
  }),
  carry: ({ data, document }) => (data ? carryAccount(data) : carryFreeText(document, false)),
  describe: (handoff) => [
    ...(handoff.data ? describeAccount(handoff.data) : describeNotes(handoff.document)),
    ...listedBlock(handoff),
  ],
};
