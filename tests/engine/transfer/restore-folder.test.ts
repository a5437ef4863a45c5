import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { contentsOf } from '../../helpers/machines';
import { world } from '../../helpers/setup';
import { restore } from '../../helpers/transfer';

describe('a folder', () => {
  test.each([
    [
      'that is not empty',
      'is not an empty folder',
      () => [world.write('back/.keep', ''), world.path('back')][1],
    ],
    ['that is a file', 'is not an empty folder', () => world.write('back', 'text')],
    ['in .git', "is inside a repo's .git folder", (repo) => repo.file('.git/back')],
    [
      'that the checkout would show as untracked',
      'would show there as untracked',
      (repo) => repo.file('x/back'),
    ],
    [
      'that a link puts in .git',
      "is inside a repo's .git folder",
      (repo) => [symlinkSync(repo.file('.git'), world.path('link')), world.path('link/back')][1],
    ],
    [
      'that git still takes for a worktree',
      'worktree prune',
      (repo) =>
        [rmSync(repo.worktree(world.path('back'), 'x').path, { recursive: true }), world.path('back')][1],
    ],
    ['below a file', 'Nothing was made', () => `${world.write('file', '')}/back`],
  ])('%s is refused, and nothing is left', async (_, cause, prepare) => {
    const { repo, file } = world.dirty();
    const folder = prepare(repo);
    const before = contentsOf(repo.path);
    await expect(restore(file, { folder })).rejects.toThrow(cause);
    expect(contentsOf(repo.path)).toEqual(before);
  });

  test('that is empty is taken', async () => {
    mkdirSync(world.path('back'));
    expect((await restore(world.dirty().file)).isWhole).toBe(true);
  });

  test('that the checkout ignores is taken', async () => {
    const repo = world.repo('shop', { '.gitignore': '.trees/\n' });
    await restore(world.handoff(repo), { folder: repo.file('.trees/back') });
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});
