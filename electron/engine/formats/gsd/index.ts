import { basename, dirname } from 'node:path';
import { saysNone } from '../../text/markdown';
import { parseTime, writtenTime } from '../../text/time';
import { isRecord, parseJsonObject, textIn, timeIn } from '../../text/json';
import { blank, factsBlock, question, warning } from '../parts';
import { checkPlain, plainPrompt } from '../plain';
import type { HandoffFile, Parsed, Source } from '../format';

const PLACE = '.planning/handoff.json';

/** GSD's lists hold strings in some versions and objects in others. */
function textsIn(list: unknown): string[] {
  return (Array.isArray(list) ? (list as unknown[]) : [list])
    .flatMap(
      (item) =>
        (isRecord(item)
          ? [item.description, item.action, item.path, ...Object.values(item)].map(textIn).find(Boolean)
          : textIn(item)) ?? [],
    )
    .filter((text) => !saysNone(text));
}

function parse(file: HandoffFile): Parsed {
  const record = parseJsonObject(file.text());
  const phase = typeof record.phase === 'number' ? String(record.phase) : textIn(record.phase);
  const timestamp =
    typeof record.timestamp === 'number'
      ? new Date(timeIn(record.timestamp)).toISOString()
      : textIn(record.timestamp);
  const nextStep = textIn(record.next_action) ?? null;
  return {
    ...blank(textIn(record.phase_name) ?? (phase ? `Phase ${phase}` : (nextStep ?? 'Paused GSD work'))),
    writtenAt: writtenTime([timestamp], file.savedAt),
    folder: dirname(file.path),
    nextStep,
    openQuestions: [
      ...textsIn(record.blockers).map((text) => question(text, 'A blocker')),
      ...textsIn(record.human_actions_pending).map((text) => question(text, 'Only you can do this')),
    ],
    problems: [
      ...(nextStep ? [] : [warning('missing-field', null, 'There is no "next_action".')]),
      ...(timestamp && parseTime(timestamp)
        ? []
        : [
            warning(
              'unclear-date',
              null,
              `"timestamp" is missing or has no one reading, so the file's date stands in.`,
            ),
          ]),
    ],
    data: { status: textIn(record.status) ?? '', uncommitted: textsIn(record.uncommitted_files).join('\n') },
  };
}

export const gsd: Source = {
  format: 'gsd',
  label: 'GSD',
  where: '.planning/HANDOFF.json in your repos',
  isPlainText: true,
  findIn: (root, listing) => listing.matching(root, PLACE),
  ownsRepoPath: (path) =>
    path.toLowerCase() === PLACE || /^\.planning\/(.*\/)?\.continue-here\.md$/.test(path),
  claims: (path, text) =>
    basename(path).toLowerCase() === 'handoff.json' ||
    (/\.json$/i.test(path) && text.includes('"next_action"')),
  parse,
  check: checkPlain,
  prompt: plainPrompt,
  describe({ data }) {
    const files = (data?.uncommitted?.split('\n') ?? [])
      .filter(Boolean)
      .map((path) => ({ path, note: '', isReadable: false }));
    return [
      ...(files.length > 0 ? [{ heading: 'Uncommitted at the handoff', kind: 'files' as const, files }] : []),
      ...factsBlock('State', [['Status', data?.status]]),
    ];
  },
};
