import { basename, dirname } from 'node:path';
import { saysNone } from '../../text/markdown';
import { parseTime, writtenTime } from '../../text/time';
import { isRecord, parseJsonObject, textIn, timeIn } from '../../text/json';
import { blank, factsBlock, question, warning } from '../common/parts';
import { plainPrompt } from '../common/plain-prompt';
import type { Parsed } from '../../model/handoff';
import type { FileFormat, HandoffFile } from '../common/format';

interface Data {
  status: string | undefined;
  uncommitted: string[];
}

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

function parse(file: HandoffFile): Parsed<Data> {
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
    data: { status: textIn(record.status), uncommitted: textsIn(record.uncommitted_files) },
  };
}

export const gsd: FileFormat<Data> = {
  kind: 'files',
  id: 'gsd',
  label: 'GSD',
  where: '.planning/HANDOFF.json in your repos',
  traits: { isPlainText: true, usesFileCommit: true },
  locations: [{ base: 'repo', glob: '.planning/HANDOFF.json' }],
  companions: ['.planning/**/.continue-here.md'],
  sniff: (path, text) =>
    basename(path).toLowerCase() === 'handoff.json' ||
    (/\.json$/i.test(path) && text.includes('"next_action"')),
  parse,
  prompt: plainPrompt,
  describe({ data }) {
    const files = (data?.uncommitted ?? []).map((path) => ({ path, note: '', isReadable: false }));
    return [
      ...(files.length > 0 ? [{ heading: 'Uncommitted at the handoff', kind: 'files' as const, files }] : []),
      ...factsBlock('State', [['Status', data?.status]]),
    ];
  },
};
