import { describe, expect, test } from 'vitest';
import { remoteKey } from '../../../electron/engine/formats/common/clones';
import { citedFileOf } from '../../../electron/engine/views/overview';
import { cacheText } from '../../helpers/cache';
import { cli } from '../../helpers/cli';
import { loadedDesk, parsed } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { overview } from '../../helpers/tasks';
import { codes, FAKE_TOKEN, sample } from '../../helpers/world';

const SAMPLE = sample('handoff-file.txt');
const PASTE =
  'Continue the retry queue. Open the files above first.\n\n  Keep `enqueue()` as it is; $(nothing) here is expanded.';
const V1 = SAMPLE.replace('v2', 'v1');

function pinned() {
  const repo = world.codeRepo('api', { 'src/queue.ts': 'then\n', 'tests/queue.test.ts': 'test\n' });
  repo.git('remote', 'add', 'upstream', 'git@example.com:acme/api.git');
  return { repo, text: SAMPLE.replace('81d0e44', repo.head().slice(0, 7)) };
}

test.each([
  ['bad-header', 1, `\n${SAMPLE}`],
  ['bad-header', 1, SAMPLE.replace('v2', 'v3')],
  ['bad-header', 1, SAMPLE.replace('handoff', 'Handoff')],
  ['bad-fence', 2, SAMPLE.replace('---\n', '')],
  ['bad-fence', 2, SAMPLE.replace('---\nFILES', 'FILES')],
  ['missing-field', 2, SAMPLE.replace('mission', 'Mission')],
  ['missing-field', 4, SAMPLE.replace('continue_from: src/queue.ts', 'continue_from:')],
  ['missing-field', 2, SAMPLE.replace(/stop_rule.*\n/, '')],
  ['missing-field', 2, SAMPLE.replace(/repo.*\n/, '')],
  ['missing-field', 2, SAMPLE.replace(/commit.*\n/, '')],
  ['missing-field', 6, V1.replace(/repo.*\n/, '')],
  ['bad-repo', 6, SAMPLE.replace('https://', 'ssh://')],
  ['bad-repo', 6, SAMPLE.replace('acme/api', 'acme/a pi')],
  ['bad-commit', 7, SAMPLE.replace('81d0e44', '81D0E44')],
  ['bad-commit', 7, SAMPLE.replace('81d0e44', '81d0e4')],
  ['missing-section', 8, SAMPLE.replace(/FILES\n.*\n.*\n/, 'FILES\n\n')],
  ['missing-section', 8, SAMPLE.replace(PASTE, ' ')],
  ['bad-rule', 17, SAMPLE.replace('backoff: ', 'backoff:')],
])('%s on line %i rejects the whole file', async (code, line, text) => {
  const file = world.write('x.handoff', text);
  expect(await cli.check(file)).toMatchObject({
    code: 1,
    format: 'handoff-file',
    prompt: null,
    problems: [{ code, line, severity: 'error' }],
  });
});

describe('a file is read', () => {
  const FIELDS = 'mission: Go\ncontinue_from: a\nstop_rule: b\n';
  const v1 = (fields = FIELDS, body = 'FILES\na\nPASTE\none\n') =>
    parsed(`# handoff v1\n---\n${fields}---\n${body}`, 'x.handoff');

  test('without a pin, in v1', () => expect(v1()).toMatchObject({ title: 'Go', problems: [] }));

  test('with a colon in a value', () =>
    expect(v1(FIELDS.replace('Go', 'Go: now'))).toMatchObject({ title: 'Go: now', problems: [] }));

  test('with its sections in any order, and its PASTE less the blank lines around it', () =>
    expect(v1(FIELDS, 'PASTE\n\n one \n\nFILES\na\n')).toMatchObject({
      problems: [],
      data: { paste: ' one ' },
    }));

  test('past what is unknown', () =>
    expect(
      v1(FIELDS.replace('\n', '\nno colon\ncolour: red\n'), 'preamble\nPASTE\none\nFILES\na\n'),
    ).toMatchObject({ title: 'Go', problems: [], data: { paste: 'one' } }));
});

test('remotes match across ssh and https', () => {
  const urls = [
    'https://example.com/acme/api',
    'https://me@Example.com/acme/api.git/',
    'git@example.com:acme/api.git',
    'ssh://git@example.com:22/acme/api',
  ];
  expect(new Set(urls.map(remoteKey)).size).toBe(1);
});

test('a remote with a longer name is another', () => {
  expect(remoteKey('https://example.com/acme/api-v2')).not.toBe(remoteKey('https://example.com/acme/api'));
});

test('the clone is found by its remote, though another repo holds the file', async () => {
  const { repo, text } = pinned();
  world.codeRepo('notes').write({ 'deep/down/retry.handoff': text });
  expect(await cli.list()).toMatchObject([
    {
      title: 'Finish the retry queue',
      repo: { path: repo.path },
      drift: { verdict: 'in-sync', basis: 'commit' },
      prompt: PASTE,
    },
  ]);
});

test('with no such clone it says so, and still offers the PASTE', async () => {
  expect(await cli.check(world.write('x.handoff', SAMPLE))).toMatchObject({
    repo: null,
    prompt: PASTE,
    drift: { verdict: 'unknown', summary: expect.stringContaining('example.com/acme/api') },
  });
});

test('one is found deep in a repo too large to walk', async () => {
  const folders = Object.fromEntries(Array.from({ length: 100 }, (_, index) => [`f${index}/x`, '']));
  world.codeRepo('big', { ...folders, 'f99/deep/Work.HANDOFF': SAMPLE });
  expect(await cli.titles()).toEqual(['Finish the retry queue']);
});

describe('once the repo has moved on from the pinned commit', () => {
  function movedOn() {
    const { repo, text } = pinned();
    const file = repo
      .write({ 'retry.handoff': text.replace('FILES\n', 'FILES\nsrc/later.ts\n../outside\n') })
      .file('retry.handoff');
    repo.commit('Move on', { 'src/queue.ts': 'now\n', 'src/later.ts': '' });
    return file;
  }

  test('FILES are checked at that commit', async () => {
    const file = movedOn();
    expect(await cli.check(file)).toMatchObject({
      drift: { verdict: 'drifted' },
      problems: [
        { code: 'missing-file', line: 10 },
        { code: 'missing-file', line: 11 },
      ],
    });
  });

  test('the drift is told, and adds nothing to the PASTE', async () => {
    const file = movedOn();
    expect(await cli.run('prompt', file)).toMatchObject({
      out: `${PASTE}\n`,
      err: expect.stringContaining('1 new commit'),
    });
  });

  test('the overview leads with the stop rule', async () => {
    const [stop] = (await overview(movedOn())).blocks;
    expect(stop).toMatchObject({
      heading: 'Done when',
      text: 'a job that fails twice is delivered on the third try',
    });
  });

  test('the overview says which files that commit lacks', async () => {
    const [, files] = (await overview(movedOn())).blocks;
    expect(files.files.map(({ note }) => note)).toEqual(['Not in that commit', 'Not in that commit', '', '']);
  });

  test('a file is read at that commit', async () => {
    const file = movedOn();
    const { desk, idOf } = await loadedDesk();
    await desk.checkAfresh(idOf(file));
    expect(await citedFileOf(desk, idOf(file), 2)).toEqual({ text: 'then\n', note: null });
  });
});

describe('a secret in the PASTE', () => {
  function withSecret() {
    const { repo, text } = pinned();
    return repo.write({ 'retry.handoff': text.replace('first.', FAKE_TOKEN) }).file('retry.handoff');
  }

  test('is masked in JSON', async () => {
    withSecret();
    const [listed] = await cli.list();
    expect(codes(listed)).toEqual(['secret']);
    expect(JSON.stringify(listed)).not.toContain(FAKE_TOKEN);
  });

  test('is exact when piped, with a warning', async () => {
    const file = withSecret();
    expect(await cli.run('prompt', file)).toMatchObject({
      out: expect.stringContaining(FAKE_TOKEN),
      err: expect.stringContaining('secret'),
    });
  });

  test('is never cached', async () => {
    const file = withSecret();
    await cli.list();
    await cli.run('prompt', file);
    expect(cacheText()).not.toContain(FAKE_TOKEN);
  });
});

test("a line in PASTE that only looks like a section's name is part of it", () =>
  expect(parsed(SAMPLE.replace('RULES\n', 'RULES \nFILES\t\nLast\nRULES\n'), 'x.handoff')).toMatchObject({
    data: { paste: expect.stringMatching(/\nRULES \nFILES\t\nLast$/) },
    problems: [],
  }));

test('a name that an editor padded is read, with a warning', () =>
  expect(parsed(SAMPLE.replace('FILES', 'FILES '), 'x.handoff')).toMatchObject({
    data: { paste: PASTE },
    problems: [{ code: 'padded-heading', severity: 'warning' }],
  }));

test('the banner and the fences may be indented', () =>
  expect(parsed(SAMPLE.replace(/^(# handoff|---)/gm, '  $1'), 'x.handoff').problems).toEqual([]));
