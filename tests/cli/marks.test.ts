import { describe, expect, test } from 'vitest';
import { cli } from '../helpers/cli';
import { liveDesk, snapshotted } from '../helpers/desk';
import { world } from '../helpers/setup';
import { sample } from '../helpers/world';

const QUESTIONS = 'which delimiter? Recommended: a comma.\n- Blocked on the user: keep the BOM?';

describe('status', () => {
  test("gives this worktree's handoff in a few lines, from any folder in it", () => {
    const { repo, file } = world.dirty('shop', { question: 'which delimiter?' });
    world.handoff(repo.worktree(world.path('other'), 'feature'), { title: 'Elsewhere' });
    expect(world.run(['status'], { cwd: repo.file('d') }).out.split('\n')).toEqual([
      'Fix the export',
      expect.stringMatching(/^ {2}● In sync · 1 question · (just now|1 min ago) · [0-9a-f]{16}$/),
      '  Next: Quote fields that hold a newline.',
      '  Question 1. Which delimiter?',
      `  ${file}`,
      '',
    ]);
  });

  test.each([
    ['a repo with none', () => world.repo().path],
    ['a folder that is no repo', () => world.temp],
  ])('prints nothing in %s', async (_, folder) => {
    world.dirty('other');
    expect(await cli.run('status', folder())).toMatchObject({ code: 0, out: '', err: '' });
  });

  test('gives the JSON of list', async () => {
    const { repo } = world.dirty();
    expect(JSON.parse((await cli.run('status', repo.path, '--json')).out)).toEqual({
      version: 1,
      handoffs: await cli.list(),
      notKept: null,
    });
  });

  test('gives an id that works in a repo that was never added', async () => {
    const repo = world.repo().write({ 'HANDOFF.md': '# Tide tables\n\n## Next steps\n\n1. Add the moon.\n' });
    const [{ id }] = JSON.parse((await cli.run('status', repo.path, '--json')).out).handoffs;
    expect(world.run(['done', id], { cwd: repo.path }).code).toBe(0);
    expect((await cli.run('status', repo.path)).out).toBe('');
  });
});

describe('done and reopen', () => {
  test.each([
    ['file', ({ file }) => file],
    ['id', async () => (await cli.list())[0].id.slice(0, 8)],
    ['folder', ({ repo }) => repo.path],
  ])('take a %s', async (_, targetOf) => {
    const made = world.dirty();
    const target = await targetOf(made);
    expect((await cli.run('done', target)).code).toBe(0);
    expect((await cli.check(made.file)).state).toBe('done');
    expect((await cli.run('reopen', target)).code).toBe(0);
    expect((await cli.check(made.file)).state).toBe('pending');
  });

  test('a folder with several open handoffs lists them and changes nothing', async () => {
    const repo = world.repo();
    for (const title of ['Add CSV export', 'Rework the login']) world.handoff(repo, { title });
    const { code, err } = await cli.run('done', repo.path);
    expect(code).toBe(2);
    expect(await cli.list()).toHaveLength(2);
    for (const { id, title } of await cli.list()) expect(err).toContain(`${id}  ${title}`);
  });

  test('a folder with several done handoffs reopens none', async () => {
    const repo = world.repo();
    for (const title of ['Add CSV export', 'Rework the login'])
      await cli.run('done', world.handoff(repo, { title }));
    expect((await cli.run('reopen', repo.path)).code).toBe(2);
    expect(await cli.list()).toEqual([]);
  });

  test('reopen also takes one out from under a newer handoff', async () => {
    const repo = world.repo();
    const older = world.handoff(repo, { written: new Date(Date.now() - 3_600_000) });
    world.handoff(repo);
    expect((await cli.check(older)).state).toBe('superseded');
    await cli.run('reopen', older);
    expect((await cli.check(older)).state).toBe('pending');
  });

  test('done says how to get lost work back', async () => {
    const { repo, file } = await snapshotted();
    repo.git('reset', '--hard');
    expect((await cli.run('done', file)).err).toContain(`handoff-desk rescue ${file}`);
  });
});

describe('answer', () => {
  test('the prompt carries the latest answer to that question, as it was typed', async () => {
    const { file } = world.dirty('shop', { question: QUESTIONS });
    await cli.run('answer', file, '2', 'yes');
    await cli.run('answer', file, '2', '--no-bom, and `$EXCEL` be damned');
    const ending = ' it. To "Keep the BOM?" my answer is: --no-bom, and `$EXCEL` be damned.\n';
    expect((await cli.run('prompt', file)).out.slice(-ending.length)).toBe(ending);
    expect((await cli.check(file)).answers).toEqual([
      { question: 2, text: '--no-bom, and `$EXCEL` be damned' },
    ]);
  });

  test('an empty text takes it back', async () => {
    const { file } = world.dirty('shop', { question: QUESTIONS });
    const before = (await cli.run('prompt', file)).out;
    await cli.run('answer', file, '1', 'tabs');
    await cli.run('answer', file, '1', '');
    expect((await cli.run('prompt', file)).out).toBe(before);
  });

  test('two that are given at once are both kept', async () => {
    const { file } = world.dirty('shop', { question: QUESTIONS });
    await Promise.all(['1', '2'].map((number) => world.runAsync(['answer', file, number, 'yes'])));
    expect((await cli.check(file)).answers).toHaveLength(2);
  });

  test.each([
    ['3', 'yes', 'has 2 questions'],
    ['0', 'yes', 'no question 0'],
    ['first', 'yes', 'not a question number'],
    ['1', 'y'.repeat(4001), '4,000 characters at most'],
  ])('question %s is refused with the cause', async (number, text, cause) => {
    const { file } = world.dirty('shop', { question: QUESTIONS });
    expect(await cli.run('answer', file, number, text)).toMatchObject({
      code: 2,
      err: expect.stringContaining(cause),
    });
  });

  test('one that is too long for a prompt is pointed at', async () => {
    const { file } = world.dirty('shop', { question: QUESTIONS });
    const long = 'tabs, please. '.repeat(200).trim();
    await cli.run('answer', file, '1', long);
    const { out } = await cli.run('prompt', file);
    expect(out.length).toBeLessThan(2000);
    expect(out).toContain(`handoff-desk status ${file}`);
    expect((await cli.run('status', file)).out).toContain(long);
  });

  test('a command stays a command, and the user is told', async () => {
    const record = { ...JSON.parse(sample('gsd.json')), blockers: ['Which queue?'] };
    const file = world
      .repo()
      .write({ '.planning/HANDOFF.json': JSON.stringify(record) })
      .file('.planning/HANDOFF.json');
    expect((await cli.run('answer', file, '1', 'Redis')).err).toContain('cannot include your answers');
    expect(await cli.run('prompt', file)).toMatchObject({
      out: '/gsd-resume-work\n',
      err: expect.stringContaining('my answer is: Redis'),
    });
  });
});

test('an open window follows an answer and a done mark', async () => {
  const { file } = world.dirty('shop', { question: QUESTIONS });
  const { row } = await liveDesk();
  await expect.poll(() => row()?.questions).toBe(2);
  await world.runAsync(['answer', file, '1', 'tabs']);
  await expect.poll(() => row().questions).toBe(1);
  await world.runAsync(['done', file]);
  await expect.poll(() => row().state).toBe('done');
});
