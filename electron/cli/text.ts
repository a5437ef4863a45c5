import { inOrder, type CheckpointView, type RevisionView, type Timeline } from '../../shared/history';
import { workText, type LeftBehind } from '../../shared/left-behind';
import { groupBy } from '../../shared/memo';
import type { FullReport, Report } from '../../shared/reports';
import type { Row } from '../../shared/rows';
import { verdictLabel, type Badge } from '../../shared/verdict';
import { age, count, endingText, grouped, runningText, shortSha } from '../../shared/wording';
import { oneLine } from '../common/controls';
import { shortenHome } from '../common/paths';

const SHAPES: Record<Badge, string> = {
  'in-sync': '●',
  drifted: '▲',
  'needs-decision': '■',
  unknown: '?',
  checking: '…',
  parked: '‖',
  finished: '✓',
  deleted: '–',
};
const MAX_LISTED = 20;
const MAX_STALE_IN_STATUS = 5;

const LOST = '✕ WORK LOST';

const verdictText = ({ badge, basis, isObserved }: Row): string =>
  `${SHAPES[badge]} ${verdictLabel(badge, basis, isObserved)}`;

function factsText(row: Row): string {
  const facts = [
    row.isLost ? LOST : verdictText(row),
    row.isLost || row.badge !== 'in-sync' ? row.summary : row.fact,
    row.ending && endingText(row.ending, row.resetsAt, Date.now()),
    row.running && runningText(row.running),
    row.worktreeName && `in ${row.worktreeName}`,
    row.state !== 'pending' && row.state,
    row.questions > 0 && count(row.questions, 'question'),
    row.errors > 0 && count(row.errors, 'error'),
    age(row.time, Date.now()),
    row.id,
  ];
  return facts.filter(Boolean).join(' · ');
}

const stepLines = ({ nextStep }: Row): string[] =>
  nextStep?.split('\n').map((line, index) => `${index > 0 ? '     ' : 'Next:'} ${line}`.trimEnd()) ?? [];

const rowText = (row: Row): string =>
  [`  ${row.title}`, factsText(row), ...stepLines(row), ...(row.notKept ? [row.notKept] : [])].join('\n    ');

const staleLines = ({ drift }: Report): string[] =>
  drift.staleFiles.map(({ path, fate }) => `${oneLine(path)} ${oneLine(fate)}`);

const withMore = (lines: string[], most: number): string[] => [
  ...lines.slice(0, most),
  ...(lines.length > most ? [`and ${grouped(lines.length - most)} more; --json lists them`] : []),
];

/** Numbered as `answer` takes them. */
const questionLines = ({ openQuestions }: Report): string[] =>
  openQuestions.map(
    ({ text, answer }, index) =>
      `${index + 1}. ${text}${answer === null ? '' : ` Answered: ${oneLine(answer)}`}`,
  );

export function statusText(report: Report): string {
  const { row, path, note } = report;
  const questions = questionLines(report).map((line) => `Question ${line}`);
  return [
    row.title,
    factsText(row),
    ...withMore(staleLines(report), MAX_STALE_IN_STATUS),
    ...stepLines(row),
    ...questions,
    ...(note ? [`Your note: ${oneLine(note)}`] : []),
    ...(path ? [path] : []),
  ].join('\n  ');
}

export function leftBehindText(item: LeftBehind): string {
  const { repo, worktree, branch, idleSince, lastRequest, isHidden } = item;
  const facts = [branch ?? 'detached', workText(item), age(idleSince, Date.now()), isHidden && 'hidden'];
  return [
    `${repo.name}  ${shortenHome(worktree)}`,
    facts.filter(Boolean).join(' · '),
    ...(lastRequest ? [`Last request to ${lastRequest.agent.label}: ${lastRequest.text}`] : []),
  ].join('\n  ');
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
  return lines.length > 0 ? [[`${heading}:`, ...withMore(lines, MAX_LISTED)].join('\n  ')] : [];
}

export function checkText(report: FullReport): string {
  const { row, drift, work, changes, snapshot } = report;
  const hasCopy = snapshot && (snapshot.files > 0 || snapshot.unsaved.length === 0);
  const way = hasCopy && `To get the files back: ${report.rescueCommand}`;
  const verdict = [
    ...(report.loss ? [`${LOST}. ${row.summary}.`, report.loss.sentence, way] : []),
    !row.hasNoHandoff && `${verdictText(row)}. ${drift.summary}.`,
    row.ending && `${endingText(row.ending, row.resetsAt, Date.now())}.`,
    row.running && `${runningText(row.running)}.`,
    !row.hasNoHandoff && drift.fix?.text,
    ...report.branchNews,
    ...drift.notes,
    report.tracksWork && !report.loss ? work.sentence : work.news,
    !report.loss && work.fate === 'unknown' && way,
    ...(snapshot?.gaps ?? []),
    row.notKept,
  ];
  return [
    [row.title, report.path].filter(Boolean).join('\n'),
    verdict.filter(Boolean).join('\n'),
    ...section("The task's files", staleLines(report)),
    ...section(
      'Problems',
      report.problems.map(
        ({ severity, line, code, message }) =>
          `${severity}${line ? `, line ${line}` : ''}: ${message} (${code})`,
      ),
    ),
    ...section('Waiting on you', questionLines(report)),
    ...section('Your note', report.note ? [oneLine(report.note)] : []),
    ...section('Next step', row.nextStep ? [row.nextStep.replaceAll('\n', '\n  ')] : []),
    ...section(
      'Gates',
      (report.finished || row.state === 'done' ? [] : report.gates).map(
        ({ status, command }) => `${status.padEnd(5)} ${command}`,
      ),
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

export const MAX_LISTED_CHECKPOINTS = 30;

const MAX_LISTED_DROPPED = 10;

function checkpointText({
  id,
  at,
  cause,
  label,
  branch,
  files,
  isBaseline,
  summary,
}: CheckpointView): string {
  const facts = [
    isBaseline && cause !== 'handoff' ? `${label} (the handoff's checkpoint)` : label,
    age(at, Date.now()),
    branch,
    count(files, 'file'),
  ];
  return `${id}  ${facts.filter(Boolean).join(' · ')}\n  ${oneLine(summary ?? '')}`;
}

function revisionText({ at, title, isLatest, dropped }: RevisionView): string {
  const lines = (dropped ?? []).flatMap(({ heading, lines }) =>
    lines.map((line) => `Dropped${heading && ` from ${heading}`}: ${line}`),
  );
  return [
    `${(isLatest ? 'Latest revision' : 'Earlier revision').padEnd(16)}  ${title} · ${age(at, Date.now())}`,
    ...withMore(lines, MAX_LISTED_DROPPED),
  ].join('\n  ');
}

export function historyText(timeline: Timeline): string {
  const { note } = timeline;
  const all = inOrder(timeline);
  const lines = all
    .slice(0, MAX_LISTED_CHECKPOINTS)
    .map((each) => ('dropped' in each ? revisionText(each) : checkpointText(each)));
  const more = all.length - lines.length;
  return [
    ...lines,
    timeline.checkpoints.length === 0 && 'No checkpoints.',
    more > 0 && `and ${grouped(more)} more; --json lists them`,
    note,
  ]
    .filter(Boolean)
    .join('\n');
}
