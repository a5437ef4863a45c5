import { readFileSync, renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { Repo } from '../../../build/scenario/repo';
import { cli } from '../../helpers/cli';
import { report, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { cloneOf } from '../../helpers/tasks';
import { expectInOrder } from '../../helpers/text';
import { sample } from '../../helpers/world';

const code = (name, lines = 20) =>
  Array.from({ length: lines }, (_, index) => `const ${name}${index + 1} = 1;\n`).join('');
const FILES = { 'src/price.js': code('price'), 'src/tax.js': code('tax'), 'lib/other.js': code('other') };

/** A handoff that we have seen once, as the app would have. */
async function paused(next, repo = world.repo('shop', FILES), story = {}) {
  const file = world.handoff(repo, { next, ...story });
  await report(file);
  return { repo, file };
}

const told = async (file) => (await report(file)).drift.staleFiles.map(({ path, fate }) => `${path} ${fate}`);

function rename(repo, from = 'src/price.js', to = 'src/total.js') {
  repo.git('mv', from, to);
  repo.commit('Rename');
}

describe('a cited file', () => {
  const PRICE = 'src/price.js';
  const move = (repo, text) => repo.write({ 'src/total.js': text }).remove(PRICE);

  test.each([
    ['renamed in a commit', rename, 'was moved to src/total.js'],
    ['renamed and staged', (repo) => repo.git('mv', PRICE, 'src/total.js'), 'was moved to src/total.js'],
    [
      'moved behind git’s back, and edited',
      (repo) => move(repo, `// totals\n\n${code('price')}`),
      'was moved to src/total.js (line 3 is now line 5)',
    ],
    [
      'renamed twice, and rewritten in between',
      (repo) => {
        rename(repo, PRICE, 'src/sum.js');
        repo.commit('Rewrite', { 'src/sum.js': `${code('sum')}const price3 = 1;\n` });
        rename(repo, 'src/sum.js');
      },
      'was moved to src/total.js (line 3 is now line 21)',
    ],
    ['deleted beside an unrelated new file', (repo) => move(repo, code('total')), 'was deleted'],
    ['deleted in a commit', (repo) => (repo.remove(PRICE), repo.commit('Drop')), 'was deleted'],
    ['changed below its line', (repo) => repo.commit('More', { [PRICE]: code('price', 30) }), 'was changed'],
    [
      'indented under a new line',
      (repo) => repo.write({ [PRICE]: `{\n${code('price').replace(/^c/gm, '  c')}}\n` }),
      'was changed (line 3 is now line 4)',
    ],
    [
      'edited at its line',
      (repo) => repo.write({ [PRICE]: `// a\n${code('price').replace('price3 = 1', 'price3 = 2')}` }),
      'was changed (line 3 was edited or removed, near line 4 now)',
    ],
  ])('that was %s', async (_, change, fate) => {
    const { repo, file } = await paused('add a discount at `src/price.js:3`.');
    change(repo);
    expect(await told(file)).toEqual([`${PRICE} ${fate}`]);
  });

  test('is followed when it was never committed', async () => {
    const repo = world.repo('shop', FILES).write({ 'src/draft.js': code('draft') });
    const { file } = await paused('finish draft.js:2', repo);
    renameSync(repo.file('src/draft.js'), repo.file('src/done.js'));
    repo.commit('Finish', { 'src/done.js': `// done\n${code('draft')}` });
    expect(await told(file)).toEqual(['src/draft.js was moved to src/done.js (line 2 is now line 3)']);
  });

  test('is followed where we never saw the tree, but for edits that may be older than the handoff', async () => {
    const repo = world.repo('shop', FILES).write({ 'src/tax.js': 'older\n' });
    repo.commit('Hand off', { 'HANDOFF.md': '# Plan\n\nSee price.js and tax.js.\n' });
    repo.commit('Other', { 'lib/other.js': '' });
    repo.git('mv', PRICE, 'src/total.js');
    expect(await told(repo.file('HANDOFF.md'))).toEqual(['src/price.js was moved to src/total.js']);
  });

  test('is not mistaken for its twin line', async () => {
    const body = (name) => `function ${name}() {\n  return 1;\n}\n`;
    const repo = world.repo('shop', { 'a.js': body('a') + body('b') });
    const { file } = await paused('change a.js:2', repo);
    repo.write({ 'a.js': `// only b\n\n${body('b')}` });
    expect((await report(file)).drift.staleFiles[0].lines).toEqual([{ line: 2, now: null, isEdited: true }]);
  });

  test('is followed on a parked branch, whatever the checked-out one has', async () => {
    const repo = world.repo('shop', FILES);
    repo.git('switch', '-qc', 'feature');
    const { file } = await paused('see price.js and tax.js', repo);
    rename(repo);
    repo.git('switch', '-qc', 'another', 'main');
    repo.commit('Tax', { 'src/tax.js': '' });
    expect(await told(file)).toEqual(['src/price.js was moved to src/total.js']);
  });

  test('is still told after the user has accepted the repo as it is', async () => {
    const { repo, file } = await paused('see price.js');
    repo.git('mv', PRICE, 'src/total.js');
    repo.git('commit', '-q', '--amend', '-m', 'Start over');
    expect((await cli.run('accept', file)).code).toBe(0);
    expect(await told(file)).toEqual(['src/price.js was moved to src/total.js']);
  });
});

describe('a path is cited', () => {
  const repoWith = () =>
    world.repo('shop', {
      ...FILES,
      'app/(shop)/[id]/page.tsx': code('page'),
      'docs/user guide.md': code('guide'),
      'src/__init__.py': code('init'),
      'src/größe.js': code('size'),
      Makefile: code('make'),
      build: code('build'),
      'a/index.js': code('a'),
      'b/index.js': code('b'),
    });
  const MENTIONS = [
    ['by its whole path, at the end of a sentence', 'fix src/price.js.', 'src/price.js'],
    ['by its base name', 'fix (price.js), then go on', 'src/price.js'],
    ['by the end of its path', 'fix `[id]/page.tsx`', 'app/(shop)/[id]/page.tsx'],
    ['with a route’s brackets', 'fix app/(shop)/[id]/page.tsx today', 'app/(shop)/[id]/page.tsx'],
    ['in a link', 'fix [the price](./src/price.js#L3)', 'src/price.js', 3],
    ['absolutely', 'fix ROOT/src/price.js:4:2', 'src/price.js', 4],
    ['with backslashes', 'fix src\\price.js:5-9', 'src/price.js', 5],
    ['with an @', 'fix @src/price.js', 'src/price.js'],
    ['with its line in words after it', 'fix `price.js` (line 6)', 'src/price.js', 6],
    ['with its line in words before it', 'fix line 7 of `price.js`', 'src/price.js', 7],
    ['with a space', 'fix `docs/user guide.md:2`', 'docs/user guide.md', 2],
    ['with escaped underscores', 'fix src/\\_\\_init\\_\\_.py', 'src/__init__.py'],
    ['beyond ASCII', 'fix src/größe.js', 'src/größe.js'],
    ['inside Chinese text', '修改src/price.js文件', 'src/price.js'],
    ['with no extension', 'fix the Makefile', 'Makefile'],
    ['never, by a base name that two files have', 'fix `index.js`'],
    ['never, by a name that no file had', 'write `src/new.js` and see rice.js'],
    ['never, by a common word', 'build it'],
    ['never, by a link to elsewhere', 'see https://example.com/src/price.js and /usr/src/price.js'],
  ];

  test('in each way that people write one', async () => {
    const repo = repoWith();
    const files = MENTIONS.map(([title, next]) =>
      world.handoff(repo, { title, next: next.replace('ROOT', repo.path) }),
    );
    const paths = repo.git('ls-files', '-z').split('\0').filter(Boolean);
    repo.commit('Shift all', {
      ...Object.fromEntries(paths.map((path) => [path, `// new\n${repo.git('show', `:${path}`)}\n`])),
      'src/new.js': '',
    });
    for (const [index, [title, , path, line]] of MENTIONS.entries()) {
      const found = (await report(files[index])).drift.staleFiles;
      expect(
        found.map((each) => [each.path, each.lines[0]?.line]),
        title,
      ).toEqual(path ? [[path, line]] : []);
    }
  });

  test('from the folder of a handoff in a package', async () => {
    const repo = world.repo('shop', { 'web/src/a.js': code('a'), 'api/src/a.js': code('b') });
    repo.commit('Hand off', { 'web/HANDOFF.md': '# Web\n\n## Next steps\n- Fix `src/a.js`\n' });
    repo.commit('Both', { 'web/src/a.js': '', 'api/src/a.js': '' });
    expect(await told(repo.file('web/HANDOFF.md'))).toEqual(['web/src/a.js was changed']);
  });

  test.each([
    ['moved', (repo) => rename(repo, 'src', 'core'), ['src was moved to core']],
    ['deleted', (repo) => repo.remove('src'), ['src was deleted']],
    ['only changed', (repo) => repo.remove('src/tax.js'), []],
  ])('as a folder, which was %s', async (_, change, expected) => {
    const { repo, file } = await paused('tidy up src/');
    change(repo);
    expect(await told(file)).toEqual(expected);
  });
});

test.each([
  ['a plain file', () => ({ 'HANDOFF.md': '# Plan\n\n## Next steps\n- Fix `price.js`\n' })],
  ['a YAML file', () => ({ 'handoff.yaml': 'goal: Plan\nnext: Fix price.js\n' })],
  ['GSD', () => ({ '.planning/HANDOFF.json': JSON.stringify({ next_action: 'Fix src/price.js' }) })],
  [
    'a .handoff',
    (head) => ({
      'plan.handoff': sample('handoff-file.txt').replace('81d0e44', head).replaceAll('queue.ts', 'price.js'),
    }),
  ],
  [
    'hyperflow',
    (head) => hyperflowFiles('plan', '# Plan\n\nFix src/price.js', { base_ref: head, build_branch: 'main' }),
  ],
])('%s has its paths followed', async (_, filesAt) => {
  const repo = world.codeRepo('shop', FILES);
  repo.git('remote', 'add', 'origin', 'https://example.com/acme/api');
  repo.commit('Hand off', filesAt(repo.head()));
  await cli.list();
  rename(repo);
  expect((await cli.list())[0].drift.staleFiles).toEqual([
    { path: 'src/price.js', change: 'moved', to: 'src/total.js', on: null, isCited: true, lines: [] },
  ]);
});

test('past the cap, the count says that there may be more', async () => {
  const files = (text) =>
    Object.fromEntries(Array.from({ length: 201 }, (_, index) => [`f/${index}.txt`, text]));
  const repo = world.repo();
  repo.git('switch', '-qc', 'many');
  repo.commit('Add them', files('one\n'));
  const file = world.handoff(repo);
  repo.commit('Change them', files('two\n'));
  expect((await report(file)).row.fact).toBe('200 or more of its files changed');
});

describe('the account of drift', () => {
  test('leads with the files, the next step’s first, in every place', async () => {
    const { repo, file } = await paused('fix tax.js', undefined, { goal: 'Keep price.js cheap.' });
    rename(repo);
    repo.commit('Tax', { 'src/tax.js': code('tax', 21) });
    const { row, drift, prompt } = await report(file);
    expect(row.fact).toBe('2 of its files changed');
    expect(drift.summary).toBe('2 of its files changed; 2 new commits');
    expect(drift.advice).not.toContain('Safe');
    expectInOrder(
      prompt,
      '"src/tax.js" was changed',
      '"src/price.js" was moved to "src/total.js"',
      '2 new commits',
    );
    for (const args of [
      ['status', repo.path],
      ['check', file],
    ])
      expectInOrder(
        (await cli.run(...args)).out,
        'src/tax.js was changed',
        'src/price.js was moved to src/total.js',
      );
  });

  test('says that new commits left its files alone, only if it has any', async () => {
    const { repo, file } = await paused('fix tax.js');
    const bare = (await paused('think again', repo, { title: 'Bare' })).file;
    repo.commit('Other', { 'lib/other.js': '' });
    const { row, prompt } = await report(file);
    expect(row.fact).toBe('1 new commit, none in its files');
    expect(prompt).toContain('(1 new commit, none in its files)');
    expect((await report(bare)).row.fact).toBe('1 new commit');
  });

  test.each([
    ['committed as it was', (repo) => repo.commit('Work'), '1 new commit'],
    ['stashed', (repo) => repo.git('stash', '-qu'), 'Its changes are stashed'],
    [
      'committed, on a branch that is then left',
      (repo) => (repo.commit('Work'), repo.git('switch', '-q', 'main')),
      '1 new commit',
    ],
  ])('calls no file stale when the work is %s', async (_, change, fact) => {
    const repo = world
      .repo('shop', FILES)
      .write({ 'src/tax.js': code('tax', 25), 'src/draft.js': code('draft') });
    repo.git('switch', '-qc', 'feature');
    const { file } = await paused('finish draft.js and tax.js:22', repo);
    change(repo);
    expect(await report(file)).toMatchObject({ row: { fact }, drift: { staleFiles: [] } });
  });

  test('goes into a handoff that continues it', async () => {
    const { repo, file } = await paused('fix price.js');
    rename(repo);
    const written = (await cli.run('new', '--from', file)).out.trim();
    expect(readFileSync(written, 'utf8')).toContain('"src/price.js" was moved to "src/total.js"');
  });
});

describe('the base', () => {
  async function onFeature(repo = world.repo('shop', FILES)) {
    repo.git('switch', '-qc', 'feature');
    repo.commit('Own', { 'lib/other.js': code('other', 22) });
    return paused('fix price.js', repo);
  }
  const onMain = (repo, change) => {
    repo.git('switch', '-q', 'main');
    change(repo);
    repo.git('switch', '-q', 'feature');
  };

  test.each([
    ['moved a cited file', rename, ['src/price.js was moved to src/total.js on main']],
    [
      'deleted a cited file',
      (repo) => (repo.remove('src/price.js'), repo.commit('Drop')),
      ['src/price.js was deleted on main'],
    ],
    [
      'changed what the task changed',
      (repo) => repo.commit('Theirs', { 'lib/other.js': '' }),
      ['lib/other.js was changed on main'],
    ],
    ['changed another file', (repo) => repo.commit('Theirs', { 'src/tax.js': '' }), []],
  ])('has %s', async (_, change, expected) => {
    const { repo, file } = await onFeature();
    onMain(repo, change);
    expect(await told(file)).toEqual(expected);
    const { row, drift } = await report(file);
    expect([drift.verdict, row.fact]).toEqual([
      'in-sync',
      expected.length ? 'main changed 1 of its files' : '',
    ]);
  });

  test('is told as fetched, once, and no more after it is merged in', async () => {
    const origin = world.repo('origin', FILES);
    const { repo, file } = await onFeature(cloneOf(origin, world.path('clone')));
    rename(origin);
    repo.git('fetch', '-q', 'origin', 'main:main', '+refs/heads/*:refs/remotes/origin/*');
    origin.commit('More', { 'z.txt': '' });
    repo.git('fetch', '-q');
    expect(await told(file)).toEqual(['src/price.js was moved to src/total.js on origin/main']);
    repo.git('merge', '-q', '--no-edit', 'origin/main');
    expect(await told(file)).toEqual(['src/price.js was moved to src/total.js']);
  });

  test('is the branch that the task began from', async () => {
    const repo = world.repo('shop', FILES);
    repo.git('switch', '-qc', 'develop');
    repo.commit('Unreleased', { 'src/price.js': code('price', 21) });
    repo.git('switch', '-q', 'main');
    expect(await told((await onFeature(repo)).file)).toEqual([]);
  });

  test('is not told of once the task is merged', async () => {
    const { repo, file } = await onFeature();
    onMain(repo, () => (repo.git('merge', '-q', 'feature'), rename(repo)));
    expect(await report(file)).toMatchObject({ mergedInto: 'main', drift: { staleFiles: [] } });
  });
});

test('a moved file’s diff has only what changed in it, here or on the base', async () => {
  const repo = world.repo('shop', FILES);
  repo.git('switch', '-qc', 'feature');
  await paused('fix price.js', repo);
  repo.worktree(world.path('other'), 'spare').git('switch', '-q', 'main');
  const main = new Repo(world.path('other'), world.env);
  main.commit('Theirs', { 'src/price.js': code('price', 21) });
  repo.write({ 'src/total.js': `// mine\n${code('price')}`.replaceAll('\n', '\r\n') }).remove('src/price.js');
  const { engine, checkedRow } = await startedEngine();
  const { id } = await checkedRow();
  await expect
    .poll(async () => (await engine.call('handoff.detail', { id })).drift.staleFiles.length)
    .toBe(2);
  const changedLines = async (index) =>
    (await engine.call('handoff.staleDiff', { id, index })).text.match(/^[+-][^+-].*/gm);
  expect(await changedLines(0)).toEqual(['+// mine']);
  expect(await changedLines(1)).toEqual(['+const price21 = 1;']);
});
