import { basename, dirname, join } from 'node:path';
import { compare } from '../../drift/verdict';
import { linkStatOf } from '../../system/files';
import { asSentence, factsBlock, markdownBlock } from '../parts';
import type { Handoff, PromptFacts, Source } from '../format';
import { copyFolder, isCopy, isOurs, keepCopy, keyOf, liveFolder } from './files';
import { folderWithKey } from './key';
import { parseRecord, readGoal } from './parse';

const MAX_PROMPT_CHARS = 599;

const isLive = (path: string | null): boolean => path !== null && dirname(path) === liveFolder();

function prompt({ path, document, data }: Handoff, { folder, news }: PromptFacts): string | null {
  if (!data) return null;
  // handoff-read only sees the temp folder.
  const opening = isLive(path)
    ? `resume handoff: call handoff-read for ${folder ?? 'this folder'}.`
    : `Resume the handoff in ${path}: read that file, since the live record was cleared or lost.`;
  const confirm =
    ' Before acting, confirm with exactly four questions: the objective, the blocker, what to preserve, and the next action with permission to take it. Then run until the done-condition holds.';
  const swarm = document.includes('swarm(5)')
    ? ' After the confirmation call swarm(5), and pass plan files on by path, unread.'
    : '';
  const length = (opening + confirm + swarm + news).length - ((isLive(path) ? folder : path)?.length ?? 0);
  return (
    opening +
    confirm +
    swarm +
    (length > MAX_PROMPT_CHARS ? ' The repo has moved on since; check it first.' : news)
  );
}

export const subagentMcp: Source = {
  format: 'subagent-mcp',
  label: 'subagent-mcp',
  where: 'subagent-mcp/ in the temp folder, which a reboot may clear, so we keep a copy',
  shelves: () =>
    [liveFolder(), copyFolder()].map((folder) => ({
      folder,
      depth: 0,
      accepts: (path) => keyOf(path) !== undefined && isOurs(path),
    })),
  claims: (path, text) =>
    keyOf(path) !== undefined || (/\.json$/i.test(path) && text.includes('"created_by_session"')),
  parse: parseRecord,
  keep: keepCopy,
  place: ({ path }, known) => folderWithKey(keyOf(path ?? ''), known),
  whyUnplaced: () => "Unplaced: no known repo has this record's key",
  sameness: ({ path }) => ({
    key: path && (isLive(path) || isCopy(path)) ? basename(path) : `${path}`,
    rank: Number(isLive(path)),
  }),
  check: async (handoff, reader) => ({ drift: await compare(handoff, reader), problems: [] }),
  prompt,

  describe({ document, data, path }) {
    const { goal, done } = readGoal(document);
    return [
      ...markdownBlock('Goal', goal && asSentence(goal)),
      ...markdownBlock('Done when', done && asSentence(done)),
      ...factsBlock('Record', [
        ['Lifecycle', data?.lifecycle?.replaceAll('_', ' ')],
        ['Kept in', isLive(path) ? 'The temp folder, which a reboot may clear. We keep a copy.' : null],
      ]),
    ];
  },

  trashFiles: ({ path, data }) =>
    [path, data?.overflowPath, isLive(path) ? join(copyFolder(), basename(path ?? '')) : null].flatMap(
      (file) => (file && linkStatOf(file) ? [file] : []),
    ),
};
