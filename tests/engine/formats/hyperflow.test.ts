import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { formatOf } from '../../../electron/engine/formats';
import { liveDesk, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

const TASK = sample('hyperflow/split-invoices/task.md');
const TABLE = sample('hyperflow/split-invoices/handoff.md');
const FILE = '.hyperflow-handoff/split-invoices/handoff.md';
const files = (values, slug = 'split-invoices') => hyperflowFiles(slug, TASK, values);

function read(table: string) {
  world.write(FILE.replace('handoff.md', 'task.md'), TASK);
  return parsed(table, FILE);
}

function planned() {
  const repo = world.codeRepo();
  const base_ref = repo.head();
  repo.commit('Plan', files({ base_ref }));
  return { repo, base_ref, file: repo.file(FILE) };
}

function built(status = 'built') {
  const { repo, base_ref, file } = planned();
  repo.git('switch', '-qc', 'feat/split-invoices');
  const head_ref = repo.commit('Build', { 'invoice.ts': 'split\n' });
  repo.commit('Hand back', files({ status, base_ref, head_ref }));
  return { repo, head_ref, file };
}

test('reads the sample: title, next task, progress and checks', async () => {
  const handoff = read(TABLE);
  const format = formatOf(handoff);
  expect(handoff).toMatchObject({
    title: 'Split invoices by currency',
    nextStep: expect.stringMatching(/^T2/),
    gates: [{ command: 'npm test' }, { command: 'npm run lint' }],
    problems: [],
  });
  expect((await format.describe(handoff, { cited: null, options: {} }))[0].heading).toBe('1 of 2 tasks done');
});

test.each([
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
])('%s must be there, in lower case, with a value', (key) => {
  for (const row of [`| ${key} | |`, `| ${key.toUpperCase()} | x |`]) {
    const { problems } = read(TABLE.replace(new RegExp(`\\| ${key} .*`), row));
    expect(problems).toContainEqual(
      expect.objectContaining({
        code: 'missing-field',
        line: expect.any(Number),
        message: expect.stringContaining(`"${key}"`),
      }),
    );
  }
});

test.each([
  ['| status | `planned` |\n| `commits` | a subject with no hash |', []],
  ['| status | built |', ['pending-head']],
  ['| status | finished |', ['pending-head', 'bad-status']],
  ['| task_pointer | task.md |', ['bad-pointer']],
  ['| base_ref | HEAD~1 |', ['moving-ref']],
])('the last duplicate wins: %s', (rows, expected) =>
  expect(codes(read(`${TABLE}${rows}\n`))).toEqual(expected),
);

test('planned: its own commit is not drift, the checked-out branch does not matter, and the source branch does', () => {
  const { repo, file } = planned();
  const prompt = '/hyperflow:handoff pickup split-invoices';
  repo.git('switch', '-qc', 'unrelated');
  repo.commit('Elsewhere', { 'x.txt': 'x' });
  expect(world.check(dirname(file))).toMatchObject({
    code: 0,
    path: file,
    prompt,
    drift: { verdict: 'in-sync', basis: 'commit' },
  });
  repo.git('switch', '-q', 'main');
  repo.commit('Move on', { 'y.txt': 'y' });
  expect(world.check(file)).toMatchObject({
    prompt,
    drift: { verdict: 'drifted', summary: '1 new commit on main' },
  });
});

test("built: the changes are exactly base_ref..head_ref, never the worktree's", () => {
  const { repo, file, head_ref } = built();
  expect(world.check(file)).toMatchObject({
    prompt: '/hyperflow:handoff review split-invoices',
    drift: { verdict: 'in-sync' },
  });
  repo.commit('Later', { 'later.ts': '' });
  repo.write({ 'a.txt': 'dirty\n' });
  const { drift, changes } = world.check(file);
  expect(drift.verdict).toBe('drifted');
  expect(changes.commits.map(({ subject }) => subject)).toEqual(['Build', 'Plan']);
  expect(changes.commits[0].sha).toBe(head_ref);
  expect(world.cli('diff', file).out).toMatch(/^(?![^]*(dirty|later\.ts))[^]*\+split/);
});

test('reviewed is done', () => {
  built('reviewed');
  expect([world.list(), world.list('--all')]).toMatchObject([
    [],
    [{ state: 'done', prompt: '/hyperflow:handoff complete split-invoices' }],
  ]);
});

test.each([
  [{ base_ref: 'HEAD~1' }, 'in-sync'],
  [{ base_ref: '1234567' }, 'needs-decision'],
  [{ base_ref: '--all' }, 'needs-decision'],
  [{ base_ref: 'HEAD', status: 'built', head_ref: 'nowhere' }, 'needs-decision'],
  [{ base_ref: 'HEAD', source_branch: 'gone' }, 'unknown'],
])('refs %o', (values, verdict) => {
  const { repo, file } = planned();
  repo.write(files(values));
  expect(world.check(file).drift.verdict).toBe(verdict);
});

test('across worktrees the latest update wins, and packages never supersede each other', () => {
  const { repo, base_ref } = planned();
  repo
    .worktree(world.path('linked'), 'feat/split-invoices')
    .write(files({ base_ref, head_ref: base_ref, status: 'built', updated: '2026-12-19T09:00:00Z' }));
  repo.write(files({ base_ref }, 'other')).write(files({ base_ref, updated: '2026-12-01' }, 'third'));
  expect(
    world
      .list()
      .map(({ prompt }) => prompt.slice(19))
      .sort(),
  ).toEqual(['pickup other', 'pickup third', 'review split-invoices']);
});

test.each(['HANDOFF.md', 'STATUS', 'artefact/plan.md'])(
  'a legacy package with %s is archive-only, and .archive is skipped',
  (name) => {
    world
      .codeRepo()
      .write({ [`.hyperflow-handoff/old/${name}`]: 'x', '.hyperflow-handoff/.archive/handoff.md': TABLE });
    expect(world.list()).toMatchObject([
      {
        title: 'old',
        format: 'hyperflow',
        prompt: null,
        problems: [{ code: 'archive-only', message: expect.stringContaining('by hand') }],
      },
    ]);
  },
);

test.each([
  ['reviewed\n', 'done'],
  ['built\n', 'pending'],
])('a legacy package whose STATUS is %j is %s', (status, state) => {
  world
    .codeRepo()
    .write({ '.hyperflow-handoff/old/HANDOFF.md': 'x', '.hyperflow-handoff/old/STATUS': status });
  expect(world.list('--all')).toMatchObject([{ state }]);
});

describe('from a checkout that still shows the package as planned', () => {
  const REVIEW = '/hyperflow:handoff review split-invoices';

  test("it is read at the build branch's tip, and the prompt says to check that out", () => {
    const { repo, file, head_ref } = built();
    repo.git('switch', '-q', 'main');
    expect(world.list()).toMatchObject([
      { prompt: REVIEW, recorded: { commit: head_ref }, drift: { verdict: 'in-sync' } },
    ]);
    expect(world.cli('prompt', file).err).toContain('Check out feat/split-invoices first');
  });

  test('a build that was only fetched counts too', () => {
    const { repo } = built();
    repo.git('switch', '-q', 'main');
    repo.git('clone', '-q', '.', world.path('clone'));
    expect(world.check(world.path('clone', FILE)).prompt).toBe(REVIEW);
  });

  test('a review on the branch closes it live', async () => {
    const { repo, base_ref } = planned();
    const { row } = await liveDesk();
    await expect.poll(() => row('Split invoices by currency')?.badge).toBe('in-sync');
    const other = repo.worktree(world.path('other'), 'elsewhere');
    other.commit('Review', files({ status: 'reviewed', base_ref, head_ref: base_ref }));
    repo.git('worktree', 'remove', other.path);
    repo.git('branch', '-m', 'elsewhere', 'feat/split-invoices');
    await expect.poll(() => row('Split invoices by currency').state).toBe('done');
  });
});

test.each([
  ['reviewed here after the merge', { status: 'reviewed', head_ref: 'HEAD' }, 'complete'],
  ['planned anew', { created: '2026-12-22' }, 'pickup'],
])('a package that was %s is not read from its old build branch', (_, values, command) => {
  const { repo, file } = built();
  repo.git('switch', '-q', 'main');
  repo.write(files({ base_ref: 'HEAD', ...values }));
  expect(world.check(file).prompt).toContain(command);
});

test('a package that lacks either file still has a row', () => {
  world.codeRepo().write({ [FILE]: TABLE, '.hyperflow-handoff/half/task.md': TASK });
  expect(world.list().flatMap(codes).sort()).toEqual(['missing-task', 'unreadable']);
});
