import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { report } from '../../helpers/desk';
import { moveOn, note, noteText, onLamp } from '../../helpers/tasks';
import { restore } from '../../helpers/transfer';
import { BASE, WORK } from '../../helpers/work';

const rebase = (repo) => {
  repo.git('switch', '-q', 'main');
  // Next to the branch's own line, so that its patch gets another context.
  repo.commit('Other work', { 'a.txt': BASE.replace('tide 28', 'ebb 28') });
  repo.git('switch', '-q', 'lamp');
  repo.git('rebase', '-q', 'main');
};
const REWRITES = {
  'a rebase': [rebase, /^1 of its files changed; rebased, gaining 1 commit, with every patch kept$/],
  'an amend of the message': [
    (repo) => repo.git('commit', '-q', '--amend', '-m', 'Reworded'),
    /amended, with the same patch/,
  ],
  'an amend with another file': [
    (repo) => {
      repo.write({ 'horn.txt': 'horn\n' }).git('add', 'horn.txt');
      repo.git('commit', '-q', '--amend', '--no-edit');
    },
    /amended, and now has other files too/,
  ],
};

async function plain() {
  const { repo, file } = onLamp();
  rmSync(file);
  return { repo, file: await note(repo) };
}

test.each(Object.keys(REWRITES))('%s is named, and is drift but for mstack', async (name) => {
  const [rewrite, summary] = REWRITES[name];
  const { repo, file } = onLamp();
  const other = await note(repo, noteText('Harbour bell'), 'handoffs/bell.md');
  repo.write({ '.git/info/exclude': 'handoffs/\n' });
  rewrite(repo);
  for (const [target, verdict] of [
    [other, 'drifted'],
    [file, 'needs-decision'],
  ])
    expect((await cli.check(target)).drift).toMatchObject({
      verdict,
      head: 'rewritten',
      summary: expect.stringMatching(summary),
    });
});

test.each(Object.keys(REWRITES))('%s is named where the handoff was committed', async (name) => {
  const [rewrite, summary] = REWRITES[name];
  const { repo, file } = await plain();
  repo.write({ 'bell.txt': 'bell\n' }).commit('Pause');
  rewrite(repo);
  expect((await cli.check(file)).drift).toMatchObject({
    verdict: 'drifted',
    summary: expect.stringMatching(summary),
  });
});

test.each([
  ['drops a commit', (repo) => [repo.git('reset', '-q', '--hard', 'HEAD^'), moveOn(repo)]],
  [
    'changes a patch',
    (repo) => repo.write({ 'a.txt': `${BASE}cable\n` }).git('commit', '-qa', '--amend', '--no-edit'),
  ],
])('a rewrite that %s needs a decision', async (_, rewrite) => {
  const { repo, file } = await plain();
  rewrite(repo);
  expect((await cli.check(file)).drift).toMatchObject({
    verdict: 'needs-decision',
    summary: expect.stringContaining('diverged'),
  });
});

describe('accept', () => {
  test.each([
    ['a rebase', rebase],
    ['a reset', (repo) => repo.git('reset', '-q', '--hard', 'HEAD^')],
    ['a deleted branch', (repo) => [repo.git('switch', '-q', 'main'), repo.git('branch', '-qD', 'lamp')]],
    ['another branch', (repo) => repo.git('switch', '-qc', 'beacon')],
  ])('after %s moves the baseline, tells the agent, and can be undone', async (_, change) => {
    const { repo, file } = onLamp();
    const text = readFileSync(file, 'utf8');
    change(repo);
    expect((await cli.run('accept', file)).code).toBe(0);
    expect(await cli.check(file)).toMatchObject({
      drift: { verdict: 'in-sync' },
      prompt: expect.stringContaining('decided that it is fine'),
    });
    moveOn(repo);
    expect((await cli.check(file)).drift).toMatchObject({
      verdict: 'drifted',
      summary: expect.stringMatching(/(^|; )1 new commit/),
    });
    await cli.run('accept', '--undo', file);
    expect(await cli.check(file)).toMatchObject({
      drift: { verdict: 'needs-decision' },
      prompt: expect.not.stringContaining('decided'),
    });
    expect(readFileSync(file, 'utf8')).toBe(text);
  });

  test('holds where the task is restored', async () => {
    const { repo, file } = onLamp();
    rebase(repo);
    await cli.run('accept', file);
    const { back, isWhole } = await restore(file);
    expect([isWhole, back.head()]).toEqual([true, repo.head()]);
    expect(await cli.check(file)).toMatchObject({ worktree: back.path, drift: { verdict: 'in-sync' } });
  });

  test('covers no later rewrite, and no lost work', async () => {
    const { repo, file } = onLamp({ dirty: { 'b.txt': WORK } });
    await report(file);
    repo.git('commit', '-q', '--amend', '-m', 'Reworded');
    await cli.run('accept', file);
    repo.git('reset', '-q', '--hard', 'HEAD^');
    repo.git('clean', '-qfd');
    expect(await cli.check(file)).toMatchObject({ drift: { verdict: 'needs-decision' }, hasLostWork: true });
  });

  test('is refused where there is nothing to decide, and in the middle of a merge', async () => {
    const { repo, file } = onLamp();
    expect(await cli.run('accept', file)).toMatchObject({
      code: 1,
      err: expect.stringContaining('needs no decision'),
    });
    repo.git('switch', '-q', 'main');
    moveOn(repo);
    repo.git('switch', '-q', 'lamp');
    repo.git('merge', '--no-commit', 'main');
    expect(await cli.run('accept', file)).toMatchObject({
      code: 1,
      err: expect.stringContaining('Finish or abort'),
    });
  });
});
