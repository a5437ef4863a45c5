import type { Changes } from '../../shared/handoff';
import { groupBy } from '../../shared/memo';
import { gatesAfter, verdictLabel, type Badge } from '../../shared/verdict';
import type { Row } from '../../shared/views';
import { age, count, shortSha } from '../../shared/wording';
import type { Entry } from '../engine/tasks/entries';
import type { Check } from '../engine/checks/check';
import { shortenHome } from '../common/paths';
import { maskSecrets } from '../common/secrets';
import { problemsOf, rowOf } from '../engine/views/row';

const SHAPES: Record<Badge, string> = {
  'in-sync': '●',
  drifted: '▲',
  'needs-decision': '■',
  unknown: '?',
  checking: '…',
};
const MAX_LISTED = 20;

const verdictText = ({ badge, basis }: Row): string => `${SHAPES[badge]} ${verdictLabel(badge, basis)}`;

function rowText(row: Row): string {
  const facts = [
    row.badge !== 'in-sync' && row.summary,
    row.isLost && 'WORK LOST',
    row.state !== 'pending' && row.state,
    row.questions > 0 && count(row.questions, 'question'),
    row.errors > 0 && count(row.errors, 'error'),
    age(row.time, Date.now()),
    row.id,
  ];
  return [
    `  ${row.title}`,
    `    ${[verdictText(row), ...facts].filter(Boolean).join(' · ')}`,
    ...(row.nextStep ? [`    Next: ${row.nextStep}`] : []),
  ].join('\n');
}

export function listText(rows: Row[]): string {
  return [...groupBy(rows, ({ repo }) => repo?.key).values()]
    .map((group) => {
      const repo = group[0]?.repo;
      return [repo ? `${repo.name}  ${shortenHome(repo.path)}` : 'No repo', ...group.map(rowText)].join('\n');
    })
    .join('\n\n');
}

function section(heading: string, lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more; --json lists them`] : [];
  return lines.length > 0 ? [[`${heading}:`, ...lines.slice(0, MAX_LISTED), ...more].join('\n  ')] : [];
}

export function checkText(entry: Entry, check: Check, changes: Changes): string {
  const row = rowOf(entry, check);
  const { handoff } = entry;
  const { drift, work } = check;
  const verdict = [
    `${verdictText(row)}. ${row.summary}.`,
    drift.fix?.text,
    ...drift.notes,
    handoff.recorded.fingerprint && work?.sentence,
  ];
  return [
    [row.title, handoff.path].filter(Boolean).join('\n'),
    maskSecrets(verdict.filter(Boolean).join('\n')),
    ...section(
      'Problems',
      problemsOf(entry, check).map(
        ({ severity, line, code, message }) =>
          `${severity}${line ? `, line ${line}` : ''}: ${message} (${code})`,
      ),
    ),
    ...section(
      'Waiting on you',
      handoff.openQuestions.map(({ text }) => text),
    ),
    ...section('Next step', handoff.nextStep ? [handoff.nextStep] : []),
    ...section(
      'Gates',
      gatesAfter(handoff.gates, drift.verdict).map(({ status, command }) => `${status.padEnd(5)} ${command}`),
    ),
    ...section(
      'Commits',
      changes.commits.map(({ sha, subject }) => `${shortSha(sha)} ${subject}`),
    ),
    ...section(
      'Files',
      changes.files.map(
        ({ status, path, from }) => `${status.padEnd(8)} ${from ? `${from} -> ` : ''}${path}`,
      ),
    ),
    ...section(
      'Listed as uncommitted',
      changes.listed.map(
        ({ path, uncommitted }) => `${path}: ${uncommitted ? 'still' : 'no longer'} uncommitted`,
      ),
    ),
    ...(changes.note && changes.files.length + changes.listed.length > 0 ? [changes.note] : []),
  ].join('\n\n');
}
