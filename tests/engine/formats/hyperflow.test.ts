import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { liveDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { codes, sample } from '../../helpers/world';

const TASK = sample('hyperflow/split-invoices/task.md');
const TABLE = sample('hyperflow/split-invoices/handoff.md');
const FILE = '.hyperflow-handoff/split-invoices/handoff.md';
const files = (values, slug = 'split-invoices') => hyperflowFiles(slug, TASK, values);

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

describe('a planned package', () => {
  const prompt = '/hyperflow:handoff pickup split-invoices';

  function fromAnotherBranch() {
    const { repo, file } = planned();
    repo.git('switch', '-qc', 'unrelated');
    repo.commit('Elsewhere', { 'x.txt': 'x' });
    return { repo, file };
  }

  test('is in sync after its own commit, whatever branch is checked out', () => {
    const { file } = fromAnotherBranch();
    expect(world.check(dirname(file))).toMatchObject({
      code: 0,
      path: file,
      prompt,
      drift: { verdict: 'in-sync', basis: 'commit' },
    });
  });

  test('drifts with its source branch', () => {
    const { repo, file } = fromAnotherBranch();
    repo.git('switch', '-q', 'main');
    repo.commit('Move on', { 'y.txt': 'y' });
    expect(world.check(file)).toMatchObject({
      prompt,
      drift: { verdict: 'drifted', summary: '1 new commit on main' },
    });
  });
});

describe('a built package', () => {
  test('is in sync, and asks for a review', () => {
    const { file } = built();
    expect(world.check(file)).toMatchObject({
      prompt: '/hyperflow:handoff review split-invoices',
      drift: { verdict: 'in-sync' },
    });
  });

  test("has exactly base_ref..head_ref as its changes, never the worktree's", () => {
    const { repo, file, head_ref } = built();
    repo.commit('Later', { 'later.ts': '' });
    repo.write({ 'a.txt': 'dirty\n' });
    const { drift, changes } = world.check(file);
    expect(drift.verdict).toBe('drifted');
    expect(changes.commits.map(({ subject }) => subject)).toEqual(['Build', 'Plan']);
    expect(changes.commits[0].sha).toBe(head_ref);
    const diff = world.cli('diff', file).out;
    expect(diff).toContain('+split');
    expect(diff).not.toContain('dirty');
    expect(diff).not.toContain('later.ts');
  });
});

test('a reviewed package is done', () => {
  built('reviewed');
  expect(world.list()).toEqual([]);
  expect(world.list('--all')).toMatchObject([
    { state: 'done', prompt: '/hyperflow:handoff complete split-invoices' },
  ]);
});

test.each([
  ['a base that is relative', 'in-sync', { base_ref: 'HEAD~1' }],
  ['a base that the repo lacks', 'needs-decision', { base_ref: '1234567' }],
  ['a base that looks like an option', 'needs-decision', { base_ref: '--all' }],
  [
    'a head that the repo lacks',
    'needs-decision',
    { base_ref: 'HEAD', status: 'built', head_ref: 'nowhere' },
  ],
  ['a source branch that is gone', 'unknown', { base_ref: 'HEAD', source_branch: 'gone' }],
])('%s gives the verdict %s', (_, verdict, values) => {
  const { repo, file } = planned();
  repo.write(files(values));
  expect(world.check(file).drift.verdict).toBe(verdict);
});

const prompts = () =>
  world
    .list()
    .map(({ prompt }) => prompt.replace('/hyperflow:handoff ', ''))
    .sort();

test('across worktrees the latest update of a package wins', () => {
  const { repo, base_ref } = planned();
  repo
    .worktree(world.path('linked'), 'feat/split-invoices')
    .write(files({ base_ref, head_ref: base_ref, status: 'built', updated: '2026-12-19T09:00:00Z' }));
  expect(prompts()).toEqual(['review split-invoices']);
});

test('packages never supersede each other', () => {
  const { repo, base_ref } = planned();
  repo.write(files({ base_ref }, 'other')).write(files({ base_ref, updated: '2026-12-01' }, 'third'));
  expect(prompts()).toEqual(['pickup other', 'pickup split-invoices', 'pickup third']);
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
