import { basename } from 'node:path';
import { quotedPath } from '../../../common/quoting';
import { isOurs } from '../../agents/temp-notes';
import { parseJsonObject } from '../../base/json';
import type { Handoff } from '../../model/handoff';
import type { FileFormat, Prompt, PromptContext } from '../common/format';
import { carryFreeText } from '../common/free-text/carry';
import { asSentence, factsBlock, markdownBlock } from '../common/parts';
import { folderWithKey, keyOf } from './key';
import { parseRecord, readGoal, type Data } from './parse';

const COPY_VERSION = 1;

/** The copy is the record itself, with its overflow text folded in, so that an agent can read it alone. */
function copyToKeep({ data }: Handoff<Data>, text: string, lastCopy: string | null): string | null {
  if (!data) return null;
  const record = parseJsonObject(text);
  const last = lastCopy?.startsWith('{') && lastCopy.endsWith('}\n') ? parseJsonObject(lastCopy) : {};
  if (Number(last.copy_version) > COPY_VERSION) return null;
  const kept = last.created_at === record.created_at ? last : {};
  const copy = {
    ...kept,
    copy_version: COPY_VERSION,
    ...record,
    overflow_path: null,
    // A cleaner can take the overflow file before it takes the record.
    overflow_text: data.overflow || (kept.overflow_text ?? null),
  };
  return `${JSON.stringify(copy, null, 2)}\n`;
}

/** Not counting the path in it. */
const MAX_PROMPT_CHARS = 599;

function prompt(
  { path, foundIn, document, data }: Handoff<Data>,
  { folder, hasMoved }: PromptContext,
): Prompt | null {
  if (!data) return null;
  // handoff-read only sees the temp folder, and finds a record there by the repo's path.
  const isLive = foundIn === 'temp' && !hasMoved;
  const where = quotedPath((isLive ? folder : path) ?? '');
  const opening = isLive
    ? `resume handoff: call handoff-read for ${folder ? where : 'this folder'}.`
    : `Resume the handoff in ${where}: read that file, since ${foundIn === 'temp' ? 'the repo has moved' : 'the live record was cleared or lost'}.`;
  const confirm =
    ' Before acting, confirm with exactly four questions: the objective, the blocker, what to preserve, and the next action with permission to take it. Then run until the done-condition holds.';
  const swarm = document.includes('swarm(5)')
    ? ' After the confirmation call swarm(5), and pass plan files on by path, unread.'
    : '';
  const text = opening + confirm + swarm;
  return { text, roomForNews: MAX_PROMPT_CHARS - text.length + where.length };
}

export const subagentMcp: FileFormat<Data> = {
  kind: 'files',
  id: 'subagent-mcp',
  label: 'subagent-mcp',
  where: 'subagent-mcp/ in the temp folder, which a reboot may clear, so we keep a copy',
  traits: { omitsWorktree: true },
  locations: [
    { anchor: 'temp', glob: 'subagent-mcp/handoff-*.json' },
    { anchor: 'kept', glob: 'handoff-*.json' },
  ],
  sniff: (path, text) =>
    keyOf(path) !== undefined || (/\.json$/i.test(path) && text.includes('"created_by_session"')),
  parse: parseRecord,

  select: (matches) => matches.filter((path) => keyOf(path) !== undefined && isOurs(path)),
  twins: ({ path, foundIn }) => ({
    key: path && foundIn ? basename(path) : `${path}`,
    rank: Number(foundIn === 'temp'),
  }),
  repoSearch: {
    find: ({ path }, known) => folderWithKey(keyOf(path ?? ''), known),
    clue: () => ({ kind: 'key' }),
  },
  copy: { pathOf: ({ path }) => basename(path ?? ''), textOf: copyToKeep },

  prompt,
  carry({ document }) {
    const { goal, done } = readGoal(document);
    const carried = carryFreeText(document, false);
    return goal
      ? { ...carried, goal: [goal, done && `Done when: ${done}`].filter(Boolean).join('\n\n') }
      : carried;
  },
  describe({ document, data, foundIn }) {
    const { goal, done } = readGoal(document);
    return [
      ...markdownBlock('Goal', goal && asSentence(goal)),
      ...markdownBlock('Done when', done && asSentence(done)),
      ...factsBlock('Record', [
        ['Lifecycle', data?.lifecycle.replaceAll('_', ' ')],
        ['Kept in', foundIn === 'temp' ? 'The temp folder, which a reboot may clear. We keep a copy.' : null],
      ]),
    ];
  },
};
