import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../build/scenario/repo';
import { sandboxAdvice } from '../../electron/cli/open-window';
import { version } from '../../package.json';
import { parsed } from '../helpers/desk';
import { world } from '../helpers/setup';
import { FAKE_TOKEN, imprint, isPosix, sample } from '../helpers/world';

test('the JSON that scripts rely on', () => {
  const { repo, file } = world.snapshotted('shop', {
    written: new Date('2026-12-20T13:30Z'),
    question: 'quote empty cells? Recommended: no.',
  });
  const recorded = { branch: 'main', commit: repo.head(), fingerprint: repo.fingerprint() };
  const sha = repo.write({ 'b.txt': 'b' }).commit('Finish');
  const listed = JSON.parse(world.cli('list', '--json').out);
  expect(listed).toMatchObject({
    version: 1,
    handoffs: [
      {
        id: expect.stringMatching(/^[0-9a-f]{16}$/),
        format: 'mstack',
        path: file,
        title: 'Fix the export',
        writtenAt: '2026-12-20T13:30:00.000Z',
        repo: { name: 'shop', path: repo.path },
        worktree: repo.path,
        recorded,
        state: 'pending',
        supersededBy: null,
        drift: {
          verdict: 'drifted',
          basis: 'fingerprint',
          branch: 'same',
          head: 'ahead',
          tree: 'changed',
          summary: '1 new commit; uncommitted work changed',
          notes: [],
          fix: null,
        },
        nextStep: 'Quote fields that hold a newline.',
        openQuestions: ['Quote empty cells?'],
        gates: [
          { command: 'npm test', status: 'due' },
          { command: 'npm run lint', status: 'due' },
        ],
        problems: [],
        prompt: world.cli('prompt', file).out.trimEnd(),
      },
    ],
  });
  const [handoff] = listed.handoffs;
  const changes = {
    commits: [{ sha, subject: 'Finish' }],
    files: [{ path: 'b.txt', status: 'modified' }],
    work: { fate: 'committed', at: sha },
  };
  for (const target of [file, handoff.id, handoff.id.slice(0, 8)])
    expect(world.check(target)).toMatchObject({ ...handoff, changes });
});

test('exit codes', () => {
  const { repo, file } = world.dirty();
  const damaged = world.write('damaged.md', readFileSync(file, 'utf8').replace('## Gotchas', ''));
  const empty = world.repo('empty').path;
  const calls = {
    0: [['--help'], ['check', '--help'], ['list'], ['check', file], ['prompt', repo.path]],
    1: [
      ['check', damaged],
      ['check', 'abcdef0123456789'],
      ['prompt', empty],
      ['list', '--repo', empty],
    ],
    2: [
      ['nonsense'],
      ['list', '--nope'],
      ['list', 'extra'],
      ['check'],
      ['check', 'missing.md'],
      ['check', repo.path],
      ['list', '--repo', 'missing'],
      ['fingerprint', world.temp],
      ['rescue', file],
      ['add', 'missing'],
      ['add', world.temp, '--trust'],
      ['new', repo.path],
    ],
  };
  for (const [code, list] of Object.entries(calls)) {
    for (const args of list) {
      const { code: actual, out, err } = world.cli(...args);
      expect([args, actual]).toEqual([args, Number(code)]);
      expect(code === '2' ? err : out + err).toMatch(/^(?![^]*\n +at )[^]{10}/);
    }
  }
  expect(world.cli('--version').out).toBe(`${version}\n`);
});

test("a folder gets its own newest open handoff, never a sibling's or another worktree's", () => {
  const app = world.repo('app');
  const linked = app.worktree(app.file('trees/linked'), 'other');
  world.handoff(app, { title: 'Older', written: new Date('2026-12-01') });
  const newest = world.handoff(app, { title: 'Newest', written: new Date('2026-12-02') });
  world.handoff(world.repo('app-staging'), { title: 'Staging' });
  expect(world.cli('prompt', linked.path).code).toBe(1);
  world.handoff(linked, { title: 'Linked' });
  mkdirSync(app.file('src'));
  expect(world.run(['prompt'], { cwd: app.file('src') }).out).toContain(newest);
  expect(world.titles('--repo', app.path)).toEqual(['Linked', 'Newest', 'Older']);
});

test('prompt finds the handoff of a repo that was never added', () => {
  const repo = world.repo('shop', { 'HANDOFF.md': '# Here' });
  expect([world.run(['prompt'], { cwd: repo.path }).out, world.titles()]).toEqual([
    expect.stringContaining('HANDOFF.md'),
    [],
  ]);
});

test.runIf(process.platform === 'linux')(
  'with no display it says so and lists, and a first run says how to get a handoff',
  () => {
    expect(world.run([], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } })).toMatchObject({
      code: 0,
      err: expect.stringContaining('no display'),
      out: expect.stringContaining('npx skills add'),
    });
  },
);

test('control characters and secrets never reach the terminal', () => {
  const nasty = `\x1b]0;x\x07\x9b2J\u202e\x7f ${FAKE_TOKEN}`;
  const { repo, file } = world.snapshotted('shop', {
    title: `A title that fills the whole file name ${nasty}`,
    next: nasty,
    question: nasty,
    gate: nasty,
  });
  repo.commit(`S${nasty}`, { 'b.txt': 'b' });
  const pasted = world.write('x.handoff', sample('handoff-file.txt').replace('first.', nasty.slice(0, 13)));
  const calls = [
    ['list'],
    ['list', '--json'],
    ['check', file],
    ['check', file, '--json'],
    ['prompt', file],
    ['prompt', pasted],
    ['check', 'no\x1bfile'],
  ];
  for (const args of calls) {
    const { out, err } = world.cli(...args);
    expect(out + err).not.toMatch(/[^\P{Cc}\n\t]|\u202e|ghp_/u);
  }
  expect(world.check(file).title).toContain('\x7f');
});

test("a sandbox that cannot start gets its fix, and other failures don't", () => {
  expect(
    sandboxAdvice(
      'FATAL: The SUID sandbox helper binary was found, but is not configured correctly.',
      '/e/electron',
    ),
  ).toMatch(/sudo chown root:root .*chrome-sandbox[^]*chmod 4755/);
  expect(sandboxAdvice('Missing X server', '/e/electron')).toBeNull();
});

describe('new', () => {
  const create = (repo, ...args) =>
    world.cli('new', repo.path, '--title', 'Café / export', '--next', 'quote it', ...args);

  test('writes a valid, in-sync handoff from the real state, and changes nothing in the repo', () => {
    world.repo('origin').git('clone', '-q', '.', world.path('shop'));
    const repo = new Repo(world.path('shop'), world.env);
    repo.commit('Ahead');
    repo.write({ 'a.txt': 'stashed' }).git('stash', 'push', '-m', 'half done');
    repo.worktree(world.path('linked'), 'other');
    const odd = isPosix ? ' odd `"name"\n' : 'odd `name`';
    repo.write({ 'a.txt': 'two\n', [odd]: '' });
    const before = imprint(repo.path);
    const file = create(
      repo,
      '--goal',
      'Why.\n## Gates\n```',
      '--gate',
      'echo `x`',
      '--gate',
      'npm test',
      '--decision',
      'Keep CRLF',
      '--gotcha',
      'Slow',
    ).out.trim();

    expect(imprint(repo.path)).toEqual(before);
    expect([dirname(file), basename(file)]).toEqual([
      join(world.mstack, 'shop'),
      expect.stringMatching(/^\d{4}-\d\d-\d\d-\d{4}-café-export\.md$/),
    ]);
    expect(world.check(file)).toMatchObject({
      code: 0,
      problems: [],
      nextStep: 'Quote it',
      recorded: { fingerprint: repo.fingerprint() },
      gates: [{ command: 'echo `x`', status: 'due' }, { status: 'due' }],
    });
    const text = readFileSync(file, 'utf8');
    for (const fact of [
      'Upstream: origin/main',
      '1 ahead, 0 behind',
      'half done',
      world.path('linked'),
      'Keep CRLF',
      'Slow',
    ])
      expect(text).toContain(fact);
    expect(parsed(text).listedPaths!.map(({ path }) => path)).toEqual(['a.txt', odd]);
  });

  test('never overwrites', () => {
    const repo = world.repo();
    expect(new Set([create(repo).out, create(repo).out, create(repo).out]).size).toBe(3);
    expect(readdirSync(join(world.mstack, 'shop'))).toHaveLength(3);
  });

  test.each([
    [['--gotcha', FAKE_TOKEN], /secret in the gotchas/],
    [['--title', ' '], /needs a title/],
    [['--goal', 'see <path>'], /template slot/],
  ])('refuses %j', (args, cause) => {
    expect(create(world.repo(), ...args)).toMatchObject({ code: 2, err: expect.stringMatching(cause) });
    expect(world.list()).toEqual([]);
  });

  test('refuses a repo without commits', () =>
    expect(create(world.repo('shop', null))).toMatchObject({
      code: 2,
      err: expect.stringContaining('no commit'),
    }));
});
