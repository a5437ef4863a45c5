import { basename, dirname, join } from 'node:path';
import type { Problem } from '../../../../shared/handoff';
import { isHash, shortRef } from '../../../../shared/wording';
import { causeOf } from '../../../common/errors';
import { orNull } from '../../base/files';
import { cellsOf, itemsOf, sectionsOf, splitLines, unbold, uncode } from '../../base/markdown';
import { parseTime, writtenTime } from '../../base/time';
import type { Parsed } from '../../model/handoff';
import type { HandoffFile } from '../common/format';
import { blank, error, warning } from '../common/parts';
import { linesFrom, stepAfter } from '../common/whole-step';

export const PACKAGES = '.hyperflow-handoff';
export const MAIN_FILE = 'handoff.md';

const KEYS = [
  'status',
  'task_pointer',
  'source_branch',
  'build_branch',
  'base_ref',
  'head_ref',
  'created',
  'updated',
  'result',
  'checks',
  'commits',
] as const;
const MIGRATION =
  'This is a legacy package, which hyperflow only archives. To resume it, write task.md and a handoff.md table with exact refs in its folder by hand.';

type Table = Record<(typeof KEYS)[number], { value: string; line: number | null }>;

export const STATUSES = {
  planned: { stage: 'planned', command: 'pickup', label: 'Planned: waiting for a build' },
  built: { stage: 'built', command: 'review', label: 'Built: waiting for a review' },
  reviewed: { stage: 'finished', command: 'complete', label: 'Reviewed' },
} as const;

type Status = keyof typeof STATUSES;

export interface Data {
  slug: string;
  status: Status | null;
  /** Higher for a later version of the package. */
  rank: number;
}

const isStatus = (text: string): text is Status => Object.hasOwn(STATUSES, text);

export function readTable(text: string): { table: Table; problems: Problem[] } {
  const rows = new Map<string, { value: string; line: number }>();
  for (const { text: line, number, isCode } of splitLines(text)) {
    const [key, ...cells] = (isCode ? null : cellsOf(line)) ?? [];
    // A check can hold a pipe of its own.
    if (key) rows.set(uncode(unbold(key)), { value: cells.join(' | '), line: number });
  }
  const problems: Problem[] = [];
  const entries = KEYS.map((key) => {
    const row = rows.get(key);
    const value = key === 'checks' ? row?.value : uncode(unbold(row?.value ?? ''));
    if (!value) {
      const misspelt = [...rows].find(
        ([name]) => name !== key && name.toLowerCase().replace(/[ -]/g, '_') === key,
      );
      const message = misspelt
        ? `Keys are case-sensitive: write "${key}", not "${misspelt[0]}".`
        : `The table has no value for "${key}".`;
      problems.push(error('missing-field', (row ?? misspelt?.[1])?.line ?? null, message));
    }
    return [key, { value: value ?? '', line: row?.line ?? null }];
  });
  return { table: Object.fromEntries(entries) as Table, problems };
}

function valueProblems(table: Table, slug: string, status: string): Problem[] {
  const problems: Problem[] = [];
  const pointer = `${PACKAGES}/${slug}/task.md`;
  if (status && !isStatus(status))
    problems.push(error('bad-status', table.status.line, '"status" must be planned, built or reviewed.'));
  if (table.task_pointer.value && table.task_pointer.value !== pointer) {
    problems.push(error('bad-pointer', table.task_pointer.line, `"task_pointer" must be ${pointer}.`));
  }
  for (const key of ['base_ref', 'head_ref'] as const) {
    const { value, line } = table[key];
    if (key === 'head_ref' && value === 'pending') {
      if (status !== 'planned')
        problems.push(error('pending-head', line, 'Only a planned package may have "head_ref" pending.'));
    } else if (value && !isHash(value)) {
      problems.push(
        warning('moving-ref', line, `"${key}" is ${value}, a ref that can move. Record a commit hash.`),
      );
    }
  }
  if (table.updated.value && !parseTime(table.updated.value)) {
    problems.push(
      warning(
        'unclear-date',
        table.updated.line,
        '"updated" is an invalid or ambiguous date. Use yyyy-mm-dd.',
      ),
    );
  }
  return problems;
}

export function readTasks(text: string): { text: string; isDone: boolean }[] {
  return itemsOf(splitLines(text)).flatMap((item) => {
    const [, mark, task] = /^\[([ xX])\] +(.+)/.exec(item.text) ?? [];
    return task ? [{ text: task, isDone: mark !== ' ' }] : [];
  });
}

function firstOpenTask(text: string): string | null {
  const lines = splitLines(text);
  const open = itemsOf(lines).find((item) => /^\[ \] +\S/.test(item.text));
  return open ? stepAfter(/^\[ \]/, linesFrom(lines, open), text) : null;
}

const legacyStatus = (file: HandoffFile): string | undefined =>
  /\w+/.exec(orNull(() => file.companion(join(dirname(file.path), 'STATUS'))) ?? '')?.[0].toLowerCase();

/**
 * Of a package's versions, on disk and on its build branch, one that was planned anew comes first. Then the stage
 * counts, and then the last update, which is often only a day.
 */
function rankOf({ created, updated }: Table, status: string): number {
  const minutes = ({ value }: Table['created']): number => Math.floor((parseTime(value)?.time ?? 0) / 60_000);
  const stage = Object.keys(STATUSES).indexOf(status) + 1;
  return (Math.floor(minutes(created) / 1440) * 4 + stage) * 1e9 + minutes(updated);
}

export function parseHyperflow(file: HandoffFile): Parsed<Data> {
  const folder = dirname(file.path);
  const slug = basename(folder);
  const base = { ...blank(slug), folder };
  if (basename(file.path) !== MAIN_FILE) {
    return {
      ...base,
      problems: [warning('archive-only', null, MIGRATION)],
      document: MIGRATION,
      identity: 'legacy',
      defect: { kind: 'legacy' },
      ownState: legacyStatus(file) === 'reviewed' ? 'done' : undefined,
    };
  }

  const text = file.text();
  const { table, problems } = readTable(text);
  const status = table.status.value.toLowerCase();
  problems.push(...valueProblems(table, slug, status));
  let task = '';
  try {
    task = file.companion(join(folder, 'task.md'));
  } catch (failure) {
    problems.push(error('missing-task', null, `task.md cannot be read: ${causeOf(failure)}.`));
  }

  const isPlanned = status === 'planned';
  const [baseRef, headRef] = [table.base_ref.value, table.head_ref.value];
  const ref = isPlanned ? baseRef : headRef;
  const branch = (isPlanned ? table.source_branch : table.build_branch).value;
  const review = status === 'built' ? `Review ${shortRef(baseRef)}..${shortRef(headRef)}.` : null;
  const parsed: Parsed<Data> = {
    ...base,
    title: sectionsOf(splitLines(task)).find(({ level }) => level === 1)?.heading ?? slug,
    ...writtenTime([table.updated.value, table.created.value], file.savedAt),
    recorded: { branch: branch || null, commit: isHash(ref) ? ref.toLowerCase() : null, fingerprint: null },
    nextStep: isPlanned ? (firstOpenTask(task) ?? 'Pick the package up and build it.') : review,
    gates: [...table.checks.value.matchAll(/`([^`]+)`/g)].map(([, command = '']) => ({
      command,
      status: 'due',
      note: '',
    })),
    problems,
    identity: [status, table.created.value, headRef].join(' '),
    ownState: status === 'reviewed' ? 'done' : undefined,
    document: `${text}\n\n${task}`,
  };
  const rank = rankOf(table, status);
  if (!isStatus(status))
    return { ...parsed, defect: { kind: 'no-status' }, data: { slug, status: null, rank } };
  const { stage } = STATUSES[status];
  return {
    ...parsed,
    branchWork: {
      branch,
      stage,
      base: { field: 'base_ref', ref: baseRef },
      head: isPlanned && headRef === 'pending' ? null : { field: 'head_ref', ref: headRef },
    },
    // Pickup and review commit their updates there.
    laterOn: status === 'reviewed' ? undefined : table.build_branch.value,
    data: { slug, status, rank },
  };
}
