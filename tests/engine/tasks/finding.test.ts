import { mkdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { ask, liveDesk, report, startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { sample } from '../../helpers/world';

const NOTE = '# Tide tables\n\n## Next steps\n\n- Sand it\n';
const textFor = (path: string) => (/\.ya?ml$/.test(path) ? sample('plain.yaml') : NOTE);
const notesAt = (paths: string[]) => Object.fromEntries(paths.map((path) => [path, textFor(path)]));
const reports = async () => (await ask('report.list', { includesClosed: true })).items;
const listedIn = async (folder: string) => (await reports()).map(({ path }) => relative(folder, path)).sort();

/** A small repo is walked, and git searches a large one. */
describe.each([0, 80])('in a repo with %i more folders', (folders) => {
  function repoWith(files) {
    const repo = world.codeRepo().write(files);
    for (let index = 0; index < folders; index++) mkdirSync(repo.file(`folder-${index}`));
    return repo;
  }

  test('handoffs are found under all their usual names', async () => {
    const paths = [
      'Handover.md',
      'PROJECT_HANDOFF.md',
      'NEXT_SESSION.md',
      'CONTINUE.md',
      'RESUME.md',
      'handoff.yaml',
      '.session-handoff.md',
      'Docs/hand-off-notes.MD',
      'Docs/handoff/tides.md',
      'Docs/plans/design_handoff/tides.md',
      'handoffs/2026/tides.yml',
      '.agents/HANDOFF.md',
      '.handoff/HANDOFF.md',
      '.claude/handoffs/skills/tides.md',
      '.other-tool/state/handoff.md',
      'thoughts/shared/handoffs/ENG-1/deep/c.md',
      'packages/web/HANDOFF.md',
      'packages/web/docs/handoffs/old/tides.md',
    ];
    expect(await listedIn(repoWith(notesAt(paths)).path)).toEqual(paths.sort());
  });

  test('an ignored handoff is found, and none in an ignored tree', async () => {
    const kept = [
      'HANDOFF.md',
      'packages/web/HANDOFF.md',
      '.claude/handoffs/a.md',
      'packages/web/.claude/handoff.md',
    ];
    const repo = repoWith({
      '.gitignore': 'HANDOFF.md\n.claude/\ndist/\n',
      ...notesAt([
        ...kept,
        'dist/HANDOFF.md',
        'dist/handoffs/a.md',
        'node_modules/x/HANDOFF.md',
        'vendor/HANDOFF.md',
      ]),
    });
    expect(await listedIn(repo.path)).toEqual(kept.sort());
  });

  test('what only has such a name is left out', async () => {
    const repo = repoWith({
      ...notesAt([
        'docs/handoffs/README.md',
        'docs/handoffs/_TEMPLATE.md',
        'docs/HANDOFF.example.md',
        'templates/handoff.md',
        '.claude/commands/handoff.md',
        '.claude/skills/handoff/SKILL.md',
        '.github/prompts/handoff.prompt.md',
        '.github/workflows/handoff.yml',
        'packages/handoff/CHANGELOG.md',
        'src/handoff.ts',
        'docs/guide.md',
      ]),
      'docs/HANDOFF.md': '# Handoff\n\nDate: YYYY-MM-DD\nBranch: <name>\n\n## Next steps\n\n- [What to do]\n',
      'handoff.md': '---\nallowed-tools: Read\n---\nWrite a handoff about $ARGUMENTS.\n',
      'RESUME.md': '# A name\n\n## Summary\n\nA developer.\n\n## Experience\n\n## Education\n',
      'PROGRESS.md': '# Log\n\n## March\n\n- Painted\n',
      'docs/keywords/continue.md': '# The continue statement\n\nIt skips a turn.\n',
      'deploy/handoff-service.yaml': 'apiVersion: v1\nkind: Service\nstatus: {}\n',
      'src/handoff/config.yaml': 'port: 80\n',
    });
    expect(await listedIn(repo.path)).toEqual([]);
  });

  test("the user's globs add files, whatever they hold", async () => {
    const repo = repoWith({
      'notes/a.md': 'x',
      'src/deep/STATE.md': 'x',
      'notes/b.txt': 'x',
      'RESUME.md': '## Education',
    });
    world.write('home/journal/2026/c.md', NOTE);
    for (const glob of ['./notes/*.md', '**/STATE.md', 'RESUME.md', '~/journal/**/*.md'])
      expect(await cli.run('add', '--glob', glob)).toMatchObject({ code: 0, err: '' });
    expect(await listedIn(repo.path)).toEqual(
      [join('..', '..', 'journal/2026/c.md'), 'RESUME.md', 'notes/a.md', 'src/deep/STATE.md'].map((path) =>
        join(path),
      ),
    );
  });
});

test.each(['../*.md', '!a/*.md', 'notes/**', '{a/b,c}/*.md', `${'a'.repeat(300)}/*.md`])(
  'the glob %j is refused',
  async (glob) =>
    expect(await cli.run('add', '--glob', glob)).toMatchObject({
      code: 2,
      err: expect.stringContaining('cannot be used as a glob'),
    }),
);

test('a handoff about a template is no template', async () => {
  const repo = world
    .codeRepo()
    .write({ 'docs/handoffs/2026-03-04-email-template.md': '# Fix the e-mail template' });
  expect(await listedIn(repo.path)).toHaveLength(1);
});

test('a file that is left out is listed once it is added by name', async () => {
  const repo = world.codeRepo().write({ 'PROGRESS.md': '# Log' });
  await cli.run('add', repo.file('PROGRESS.md'));
  expect(await listedIn(repo.path)).toEqual(['PROGRESS.md']);
});

test('one in an archive folder is done', async () => {
  world.codeRepo().write({ 'docs/handoffs/archive/tides.md': NOTE });
  expect(await reports()).toMatchObject([{ row: { state: 'done' } }]);
});

test("an edit to a program's file with such a name is work, and so is drift", async () => {
  const repo = world.codeRepo();
  repo.commit('Pause', { 'HANDOFF.md': NOTE });
  repo.commit('Configure', { 'src/handoff/config.yaml': 'port: 80\n' });
  expect((await report(repo.file('HANDOFF.md'))).drift.summary).toBe('1 new commit');
});

describe('in a plain folder above repos', () => {
  const FILES = {
    'HANDOFF.md': NOTE,
    'docs/handoffs/tides.md': NOTE,
    '.planning/HANDOFF.json': sample('gsd.json'),
  };
  function workspace(folder: string) {
    const repos = ['api', 'web-handoff'].map((name) => world.repo(join(folder, name), { 'guide.md': NOTE }));
    for (const [name, text] of Object.entries(FILES)) world.write(join(folder, name), text);
    return repos;
  }

  test.each([
    ['in a code folder', 'home/code/suite', () => []],
    ['that was added', 'suite', (folder) => [folder]],
    ['whose repos were added', 'suite', (_, repos) => repos.map(({ path }) => path)],
  ])('%s, handoffs are listed under that folder', async (_, name, toAdd) => {
    const folder = world.path(name);
    for (const path of toAdd(folder, workspace(folder))) await cli.run('add', path);
    expect(await listedIn(folder)).toEqual(
      Object.keys(FILES)
        .map((path) => join(path))
        .sort(),
    );
    for (const { row, drift } of await reports())
      expect({ row, drift }).toMatchObject({
        row: { repo: { path: folder } },
        drift: { verdict: 'unknown', summary: 'The handoff names no repo, and is not inside one' },
      });
  });

  test('one is checked once the user says which repo is meant', async () => {
    const [api] = workspace(world.path('home/code/suite'));
    const { engine } = await startedEngine();
    const { id } = await cli.check(world.path('home/code/suite/HANDOFF.md'));
    await engine.call('handoff.relocate', { id, to: { folder: api.path } });
    expect(await cli.check(id)).toMatchObject({ repo: { path: api.path }, drift: { verdict: 'in-sync' } });
  });

  test('a new one shows at once', async () => {
    workspace(world.path('home/code/suite'));
    const { row } = await liveDesk();
    world.write('home/code/suite/HANDOVER.md', '# Neap tides');
    await expect.poll(() => row('Neap tides')).toBeDefined();
  });
});

describe('a hidden file', () => {
  async function hidden() {
    const repo = world.codeRepo();
    repo.commit('Pause', { 'HANDOFF.md': NOTE, 'docs/HANDOFF.md': '# Neap tides' });
    expect((await cli.run('hide', repo.file('HANDOFF.md'))).code).toBe(0);
    return repo;
  }

  test('stays hidden when it is rewritten', async () => {
    (await hidden()).write({ 'HANDOFF.md': '# Rewritten' });
    expect(await cli.titles('--all')).toEqual(['Neap tides']);
  });

  test('stays hidden in another worktree, whose copy differs', async () => {
    const repo = await hidden();
    repo.worktree(world.path('linked'), 'lamp');
    repo.write({ 'HANDOFF.md': '# Rewritten' });
    expect(await cli.titles('--all')).toEqual(['Neap tides']);
  });

  test('can still be checked by its path', async () =>
    expect((await cli.check((await hidden()).file('HANDOFF.md'))).title).toBe('Tide tables'));

  test.each([['hide', '--undo'], ['add']])('comes back with %s', async (...command) => {
    await cli.run(...command, (await hidden()).file('HANDOFF.md'));
    expect(await cli.titles()).toEqual(['Neap tides', 'Tide tables']);
  });
});
