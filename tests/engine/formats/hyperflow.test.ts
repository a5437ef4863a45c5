import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { cli } from '../../helpers/cli';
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

  test('is in sync after its own commit, whatever branch is checked out', async () => {
    const { file } = fromAnotherBranch();
    expect(await cli.check(dirname(file))).toMatchObject({
      code: 0,
      path: file,
      prompt,
      drift: { verdict: 'in-sync', basis: 'commit' },
    });
  });

  test('drifts with its source branch', async () => {
    const { repo, file } = fromAnotherBranch();
    repo.git('switch', '-q', 'main');
    repo.commit('Move on', { 'y.txt': 'y' });
    expect(await cli.check(file)).toMatchObject({
      prompt,
      drift: { verdict: 'drifted', summary: '1 new commit on main' },
    });
  });
});

describe('a built package', () => {
  test('is in sync, and asks for a review', async () => {
    const { file } = built();
    expect(await cli.check(file)).toMatchObject({
      prompt: '/hyperflow:handoff review split-invoices',
      drift: { verdict: 'in-sync' },
    });
  });

  test("has exactly base_ref..head_ref as its changes, never the worktree's", async () => {
    const { repo, file, head_ref } = built();
    repo.commit('Later', { 'later.ts': '' });
    repo.write({ 'a.txt': 'dirty\n' });
    const { drift, changes } = await cli.check(file);
    expect(drift.verdict).toBe('drifted');
    expect(changes.commits.map(({ subject }) => subject)).toEqual(['Build', 'Plan']);
    expect(changes.commits[0].sha).toBe(head_ref);
    const diff = (await cli.run('diff', file)).out;
    expect(diff).toContain('+split');
    expect(diff).not.toContain('dirty');
    expect(diff).not.toContain('later.ts');
  });
});

test('a reviewed package is done', async () => {
  built('reviewed');
  expect(await cli.list()).toEqual([]);
  expect(await cli.list('--all')).toMatchObject([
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
])('%s gives the verdict %s', async (_, verdict, values) => {
  const { repo, file } = planned();
  repo.write(files(values));
  expect((await cli.check(file)).drift.verdict).toBe(verdict);
});

const prompts = async () =>
  (await cli.list()).map(({ prompt }) => prompt.replace('/hyperflow:handoff ', '')).sort();

test('across worktrees the latest update of a package wins', async () => {
  const { repo, base_ref } = planned();
  repo
    .worktree(world.path('linked'), 'feat/split-invoices')
    .write(files({ base_ref, head_ref: base_ref, status: 'built', updated: '2026-12-19T09:00:00Z' }));
  expect(await prompts()).toEqual(['review split-invoices']);
});

test('packages never supersede each other', async () => {
  const { repo, base_ref } = planned();
  repo.write(files({ base_ref }, 'other')).write(files({ base_ref, updated: '2026-12-01' }, 'third'));
  expect(await prompts()).toEqual(['pickup other', 'pickup split-invoices', 'pickup third']);
});

test.each(['HANDOFF.md', 'STATUS', 'artefact/plan.md'])(
  'a legacy package with %s is archive-only, and .archive is skipped',
  async (name) => {
    world
      .codeRepo()
      .write({ [`.hyperflow-handoff/old/${name}`]: 'x', '.hyperflow-handoff/.archive/handoff.md': TABLE });
    expect(await cli.list()).toMatchObject([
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
])('a legacy package whose STATUS is %j is %s', async (status, state) => {
  world
    .codeRepo()
    .write({ '.hyperflow-handoff/old/HANDOFF.md': 'x', '.hyperflow-handoff/old/STATUS': status });
  expect(await cli.list('--all')).toMatchObject([{ state }]);
});

describe('from a checkout that still shows the package as planned', () => {
  const REVIEW = '/hyperflow:handoff review split-invoices';

  test("it is read at the build branch's tip, and the prompt says to check that out", async () => {
    const { repo, file, head_ref } = built();
    repo.git('switch', '-q', 'main');
    expect(await cli.list()).toMatchObject([
      { prompt: REVIEW, recorded: { commit: head_ref }, drift: { verdict: 'in-sync' } },
    ]);
    expect((await cli.run('prompt', file)).err).toContain('Check out feat/split-invoices first');
  });

  test('a build that was only fetched counts too', async () => {
    const { repo } = built();
    repo.git('switch', '-q', 'main');
    repo.git('clone', '-q', '.', world.path('clone'));
    expect((await cli.check(world.path('clone', FILE))).prompt).toBe(REVIEW);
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
])('a package that was %s is not read from its old build branch', async (_, values, command) => {
  const { repo, file } = built();
  repo.git('switch', '-q', 'main');
  repo.write(files({ base_ref: 'HEAD', ...values }));
  expect((await cli.check(file)).prompt).toContain(command);
});

test('a package that lacks either file still has a row', async () => {
  world.codeRepo().write({ [FILE]: TABLE, '.hyperflow-handoff/half/task.md': TASK });
  expect((await cli.list()).flatMap(codes).sort()).toEqual(['missing-task', 'unreadable']);
});
