import { rmSync, truncateSync } from 'node:fs';
import { beforeEach, describe, expect, test } from 'vitest';
import { peekAtIndex } from '../../../electron/engine/repo/index-file';
import { keepToSha1, world } from '../../helpers/setup';

const NEITHER = { mayHaveSubmodules: false, mayHaveConflicts: false };
const UNSURE = { mayHaveSubmodules: true, mayHaveConflicts: true };

const peek = (repo) => peekAtIndex(repo.file('.git'));

function addEntry(repo, mode: string, stage: number, path: string) {
  repo.bytes(['update-index', '--index-info'], {}, `${mode} ${repo.head()} ${stage}\t${path}\n`);
}

describe.each([2, 3, 4])('an index of version %i', (version) => {
  beforeEach(keepToSha1);

  /** Names of every padding, a long one that the next drops whole, and an entry with further flags. */
  function repoWithIndex() {
    const names = [...Array(9).keys()].map((length) => `d/${'é'.repeat(length)}${length}`);
    const repo = world.repo(
      'shop',
      Object.fromEntries([...names, `e/${'x'.repeat(200)}`, 'f'].map((name) => [name, ''])),
    );
    if (version > 2) repo.write({ 'c.txt': '' }).git('add', '-N', 'c.txt');
    repo.git('update-index', `--index-version=${version}`);
    return repo;
  }

  test('with plain files leaves nothing to ask git', () => {
    expect(peek(repoWithIndex())).toEqual(NEITHER);
  });

  test('shows a conflict in its last entry', () => {
    const repo = repoWithIndex();
    addEntry(repo, '100644', 2, 'z');
    expect(peek(repo)).toEqual({ ...NEITHER, mayHaveConflicts: true });
  });

  test('shows a submodule in its last entry', () => {
    const repo = repoWithIndex();
    addEntry(repo, '160000', 0, 'z');
    expect(peek(repo)).toEqual({ ...NEITHER, mayHaveSubmodules: true });
  });
});

test.each([
  ['is split', (repo) => repo.git('update-index', '--split-index')],
  ['is cut short', (repo) => truncateSync(repo.file('.git/index'), 40)],
  ['is missing', (repo) => rmSync(repo.file('.git/index'))],
  [
    'has a name too long for its length field',
    (repo) => addEntry(repo, '100644', 0, 'z/'.repeat(2100) + 'z'),
  ],
])('git is asked about an index that %s', (_, change) => {
  const repo = world.repo();
  change(repo);
  expect(peek(repo)).toEqual(UNSURE);
});

test('git is asked about an index with SHA-256 ids', () => {
  expect(peek(world.repo('shop', { a: '', b: '' }, '--object-format=sha256'))).toEqual(UNSURE);
});
