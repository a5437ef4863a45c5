import { readFileSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { report } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { inWorktree } from '../../helpers/tasks';
import { restore } from '../../helpers/transfer';

/** In a worktree of its own, with a snapshot. */
async function task() {
  const made = inWorktree({ dirty: { 'lamp.txt': 'lamp\nlit\n', 'new.txt': 'new\n' } });
  await made.now();
  const remove = () => made.repo.git('worktree', 'remove', '--force', made.own.path);
  return { ...made, remove, recorded: made.own.fingerprint() };
}

const tips = (repo) => repo.git('for-each-ref', '--format=%(refname) %(objectname)').split('\n');

test.each([
  ['is free', 'lamp', ({ remove }) => remove()],
  ['has a worktree that was deleted by hand', 'lamp', ({ own }) => rmSync(own.path, { recursive: true })],
  ['was deleted', 'lamp', ({ repo, remove }) => [remove(), repo.git('branch', '-D', 'lamp')]],
  ['is checked out', 'lamp-restored', () => {}],
  [
    'is checked out, and the next name is taken',
    'lamp-restored-2',
    ({ repo }) => repo.git('branch', 'lamp-restored'),
  ],
  ['has moved on', 'lamp-restored', ({ own, remove }) => [own.commit('Later', { z: 'z' }), remove()]],
  ['was reset', 'lamp-restored', ({ own, remove }) => [own.git('reset', '-q', '--hard', 'HEAD~'), remove()]],
  [
    'has a locked worktree on a drive that is away',
    'lamp-restored',
    ({ repo, own }) => [repo.git('worktree', 'lock', own.path), rmSync(own.path, { recursive: true })],
  ],
  [
    'is being rebased',
    'lamp-restored',
    ({ own }) => [
      own.git('stash', '-u'),
      own.git('-c', 'sequence.editor=echo break >', 'rebase', '-i', 'HEAD~'),
    ],
  ],
  [
    'gave its name to a folder of branches',
    'lamp-restored',
    ({ repo, remove }) => [remove(), repo.git('branch', '-D', 'lamp'), repo.git('branch', 'lamp/two')],
  ],
])('a task whose branch %s comes back on %s, and no branch moves', async (_, branch, change) => {
  const made = await task();
  change(made);
  const before = tips(made.repo);
  const { back, message } = await restore(made.file);
  expect(back.git('branch', '--show-current')).toBe(branch);
  expect(back.head()).toBe(made.commit);
  expect(back.fingerprint()).toBe(made.recorded);
  expect(message).toMatch(/: In sync\.$/);
  expect(tips(made.repo)).toEqual(expect.arrayContaining(before));
});

test('a task on no branch gets one', async () => {
  const repo = world.repo();
  repo.git('switch', '-q', '--detach');
  const { back, message } = await restore(world.handoff(repo));
  expect(back.git('branch', '--show-current')).toBe(`handoff-${repo.head().slice(0, 7)}`);
  expect(message).toMatch(/: In sync\.$/);
});

test('a task whose commit is gone is refused, with what to do', async () => {
  const { repo, file, remove } = await task();
  remove();
  repo.git('branch', '-D', 'lamp');
  repo.git('gc', '-q', '--prune=now');
  await expect(restore(file)).rejects.toThrow('is not in this clone. Fetch it');
});

describe('a parked branch that has moved on', () => {
  async function moved(files) {
    const made = await task();
    const tip = made.own.commit('Later', files);
    made.remove();
    return { ...made, tip };
  }

  test('is offered at its tip', async () => {
    const { file } = await moved({ 'later.txt': 'later\n' });
    expect((await restore(file, { isDryRun: true })).warned).toContain('add --at-tip');
  });

  test('gets the uncommitted work at its tip', async () => {
    const { file, tip } = await moved({ 'later.txt': 'later\n' });
    const { back, isWhole } = await restore(file, { isAtTip: true });
    expect(back.git('rev-parse', 'HEAD', '--abbrev-ref', 'HEAD')).toBe(`${tip}\nlamp`);
    expect(back.git('status', '--porcelain')).toBe(' M lamp.txt\n?? new.txt');
    expect(isWhole).toBe(true);
    expect((await report(file)).drift.head).toBe('ahead');
  });

  test('keeps what its newer commits changed, and says so', async () => {
    const { file } = await moved({ 'lamp.txt': 'newer\n' });
    const { back, warned } = await restore(file, { isAtTip: true });
    expect(readFileSync(back.file('lamp.txt'), 'utf8')).toBe('newer\n');
    expect(warned).toContain('The newer commits changed lamp.txt');
  });
});

test('a branch that is checked out has no tip to offer', async () => {
  const { file, own } = await task();
  own.commit('Later');
  await expect(restore(file, { isAtTip: true })).rejects.toThrow('--at-tip needs a branch that has moved');
});
