import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Repo } from '../../../build/scenario/repo';
import { missingLinesOf } from '../../../electron/engine/views/missing-lines';
import { cli } from '../../helpers/cli';
import { loadedDesk } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { alarms, checkpointsOf, event, openStore, rescue, rescued, turn } from '../../helpers/snapshots';
import { BASE, lines, paused, rules, TYPO, wipeTree, WORK } from '../../helpers/work';

// Which removals raise the alarm, whose it is, and what its rescue gives.

const LAMP = rules('lamp');
const started = () => world.repo('shop', { 'a.txt': BASE, 'b.txt': 'bee\n' });

async function expectBack(name: string, content: string) {
  const found = await alarms();
  expect(found).toHaveLength(1);
  expect((await rescue(found[0].id)).code).toBe(0);
  expect(rescued(name).toString()).toBe(content);
  expect(await alarms()).toEqual([]);
  return found[0];
}

describe('on a task', () => {
  test('later work that is wiped comes back as it last was, with the turn that did it', async () => {
    const repo = started();
    const file = world.handoff(repo);
    await turn(repo, { 'c.js': rules('draft') });
    await turn(repo, { 'c.js': LAMP });
    await turn(repo, wipeTree, { session_id: 's2' });
    expect((await cli.run('check', file)).out).toMatch(
      /c\.js \(40 lines\)\. It happened on .*, during Claude Code's turn\./,
    );
    expect(await expectBack('c.js', LAMP)).toMatchObject({
      path: file,
      prompt: expect.stringContaining('Later uncommitted work was lost in "c.js"'),
      removals: [{ files: ['c.js'], isAlarm: true, turn: { agent: 'claude', session: 's2' } }],
    });
  });

  test.each([
    ['a scratch file', { 'try.js': 'console.log(lamp1)\n' }, { 'try.js': null }],
    ['a long scratch file', { 'debug-lamp.js': rules('probe', 200) }, { 'debug-lamp.js': null }],
    ['a debug line', { 'b.txt': 'bee\nprint(x)\n' }, { 'b.txt': 'bee\n' }],
    ['a lock file', { 'package-lock.json': lines('dep', 900) }, { 'package-lock.json': null }],
  ])('%s that goes while the work advances gets one calm line, and is kept', async (_, extra, tidy) => {
    const { repo, file } = await paused({ 'c.js': LAMP, ...extra });
    const [name] = Object.keys(extra);
    await turn(repo, { ...tidy, 'c.js': LAMP + rules('bell', 5) });
    const { hasLostWork, prompt, changes } = await cli.check(file);
    expect(hasLostWork).toBe(false);
    expect(prompt).not.toContain('rescue');
    expect(changes.work.summary).toContain(`The change to ${name} was removed later`);
    expect(changes.work.files).toContainEqual(expect.objectContaining({ path: name, fate: 'lost' }));
    await rescue(file);
    expect(rescued(name).toString()).toBe(extra[name]);
  });

  test('a debug line that is all there is, and goes as the fix is committed, is no alarm', async () => {
    const repo = started();
    world.handoff(repo);
    await turn(repo, { 'b.txt': 'bee\nprint(x)\n' });
    await turn(repo, () => repo.commit('Fix', { 'b.txt': 'bee\n', 'a.txt': TYPO }));
    expect(await cli.list()).toMatchObject([{ hasLostWork: false, removals: [{ isAlarm: false }] }]);
  });

  test.each([
    ['as the handoff left it', async () => {}],
    [
      'after its last session',
      (repo) => turn(repo, { 'c.js': LAMP + LAMP }).then(() => event('SessionEnd', repo)),
    ],
  ])('any part that goes while it lies paused %s is an alarm', async (_, before) => {
    const { repo } = await paused({ 'c.js': LAMP, 'b.txt': 'bee\nsting\n' });
    await before(repo);
    repo.git('checkout', 'b.txt');
    await expectBack('b.txt', 'bee\nsting\n');
  });

  test('a dropped stash is an alarm however small a part it held', async () => {
    const { repo, file } = await paused({ 'c.js': LAMP, 'b.txt': 'bee\nsting\n' });
    await turn(repo, () => [repo.git('stash'), repo.write({ 'c.js': LAMP + LAMP })]);
    expect(await alarms()).toEqual([]);
    await turn(repo, () => repo.git('stash', 'drop'));
    expect((await cli.run('check', file)).out).toContain('lost when their stash was dropped: b.txt');
    await expectBack('b.txt', 'bee\nsting\n');
  });

  test('a reset and a clean in two steps are one alarm, whose rescue has both parts', async () => {
    const repo = started();
    world.handoff(repo);
    await turn(repo, { 'a.txt': BASE + WORK, 'c.js': LAMP });
    await turn(repo, () => repo.git('reset', '--hard'));
    await turn(repo, () => repo.git('clean', '-f'));
    expect((await expectBack('c.js', LAMP)).removals).toMatchObject([{ files: ['a.txt', 'c.js'] }]);
    expect(rescued('a.txt').toString()).toBe(BASE + WORK);
  });

  test('two wipes are shown and settled one after the other', async () => {
    const repo = started();
    const file = world.handoff(repo);
    for (const name of ['lamp', 'bell']) {
      await turn(repo, { [`${name}.js`]: rules(name) });
      await turn(repo, wipeTree);
    }
    expect((await cli.run('check', file)).out).toMatch(/bell\.js.*1 earlier loss is listed/);
    expect((await cli.run('dismiss', file)).out).toContain('1 earlier loss is still listed');
    await expectBack('lamp.js', LAMP);
  });

  test.each(['check', 'list'])(
    'a second wipe after a rescue is a new alarm, once %s has seen the work back',
    async (command) => {
      const { repo, file, wipe } = await paused();
      wipe();
      await cli.run('rescue', file, '--patch', 'p');
      repo.git('apply', world.path('p'));
      await cli.run(command, ...(command === 'check' ? [file] : []));
      wipe();
      await expectBack('a.txt', BASE + WORK);
    },
  );

  test('copies rescued into the repo are not the work come back, nor work themselves', async () => {
    const { repo, file, wipe } = await paused();
    wipe();
    await cli.run('rescue', file, '--to', repo.file('saved'));
    expect((await cli.check(file)).changes.work).toMatchObject({ fate: 'lost', settled: 'rescued' });
    repo.remove('saved');
    expect(await cli.check(file)).toMatchObject({ hasLostWork: false, removals: [{ settled: 'rescued' }] });
  });

  test('nothing is called safe to resume while later work is lost, and no secret shows among its lines', async () => {
    const { repo, file, now } = await paused();
    const key = ['-----BEGIN', 'PRIVATE KEY-----'].join(' ');
    await turn(repo, () => repo.commit('Work'));
    await turn(repo, { 'c.js': `${key}\n${lines('MIIEvQIBADANBgkqhkiG9w', 30).replaceAll(' ', '')}` });
    await turn(repo, wipeTree);
    expect(await now()).toMatchObject({
      row: { isLost: true },
      work: { fate: 'committed' },
      drift: { advice: '2 gates need to be run.' },
    });
    const { desk, idOf } = await loadedDesk();
    const [{ lines: shown }] = await missingLinesOf(desk, (await desk.checkAfresh(idOf(file))).entry);
    expect(shown.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(JSON.stringify(shown)).not.toContain('MIIE');
  });

  test('two handoffs of one tree raise one alarm', async () => {
    const { repo, wipe } = await paused();
    await cli.check(world.handoff(repo, { title: 'Quite another matter' }));
    wipe();
    expect(await alarms()).toHaveLength(1);
  });

  test('marking it done does not bring its loss back as a row of its own, and reopening brings it back', async () => {
    const repo = started();
    const file = world.handoff(repo);
    await turn(repo, { 'c.js': LAMP });
    await turn(repo, wipeTree);
    expect((await cli.run('done', file)).err).toContain('Its uncommitted work is lost');
    expect(await alarms()).toEqual([]);
    await cli.run('reopen', file);
    await expectBack('c.js', LAMP);
  });

  test('a small removal from before the handoff stays history', async () => {
    const repo = started();
    await turn(repo, { 'c.js': rules('lamp', 3) });
    await turn(repo, wipeTree);
    expect(await cli.check(world.handoff(repo.write({ 'd.js': LAMP })))).toMatchObject({
      hasLostWork: false,
      removals: [],
    });
  });

  test('a clone that was renamed goes on, with no alarm until it is wiped', async () => {
    const old = world.codeRepo().write({ 'c.js': rules('draft') });
    const file = world.handoff(old);
    await cli.check(file);
    await turn(old, { 'c.js': rules('second') });
    await cli.list();
    const repo = new Repo(`${old.path}-2`, world.env);
    renameSync(old.path, repo.path);
    await turn(repo, { 'c.js': null, 'd.js': rules('second') });
    await turn(repo, { 'd.js': LAMP });
    expect(await cli.list('--all')).toMatchObject([{ hasLostWork: false, worktree: repo.path }]);
    await turn(repo, wipeTree);
    expect((await expectBack('d.js', LAMP)).path).toBe(file);
  });
});

describe('with no handoff', () => {
  test.each([
    ['in a turn', (repo) => turn(repo, wipeTree)],
    ['between turns', async (repo) => [wipeTree(repo), await event('UserPromptSubmit', repo)]],
    ['after the session', async (repo) => [await event('SessionEnd', repo), wipeTree(repo)]],
    [
      'with its stash',
      (repo) =>
        turn(repo, () => repo.git('stash'))
          .then(alarms)
          .then(() => repo.git('stash', 'drop')),
    ],
  ])('a wipe %s has a row of its own', async (_, wipe) => {
    const repo = started();
    await turn(repo, { 'a.txt': BASE + LAMP });
    expect(await cli.list('--all')).toEqual([]);
    await wipe(repo);
    expect(await cli.list()).toMatchObject([
      { title: 'Work with no handoff', format: 'worktree', state: 'pending', prompt: null },
    ]);
    await expectBack('a.txt', BASE + LAMP);
    expect(await cli.list('--all')).toEqual([]);
  });

  test('so has work in a repo with no commit', async () => {
    const repo = world.repo('new', null);
    await turn(repo, () => repo.write({ 'c.js': LAMP, 'd.js': 'd\n' }).git('add', 'c.js'));
    await turn(repo, () => repo.git('rm', '-qf', 'c.js'));
    await expectBack('c.js', LAMP);
  });

  test.each(['trees/a1', 'repos/shop/.claude/worktrees/a1'])(
    'so has a removed worktree, at %s',
    async (path) => {
      const repo = started();
      const linked = repo.worktree(world.path(path), 'a1');
      await turn(linked, { 'c.js': LAMP });
      repo.git('worktree', 'remove', '--force', linked.path);
      expect((await cli.run('status', repo.path)).out).toContain('WORK LOST');
      await expectBack('c.js', LAMP);
    },
  );

  test('a worktree that is removed after its work was committed has none', async () => {
    const repo = started();
    const linked = repo.worktree(world.path('linked'), 'a1');
    await turn(linked, { 'c.js': LAMP });
    linked.commit('Lamp', { 'c.js': LAMP.replaceAll(' = ', '=') });
    repo.git('worktree', 'remove', linked.path);
    expect(await cli.list('--all')).toEqual([]);
    expect(openStore().guarded()).toEqual([]);
  });

  test.each([
    ['a small change', { 'a.txt': BASE + rules('lamp', 19) }],
    ['dependencies', { 'node_modules/p/i.js': LAMP }],
    [
      'build output',
      Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`build/${n}.js`, rules(`f${n}_`)])),
    ],
  ])('taking back %s is only history', async (_, files) => {
    const repo = started();
    await turn(repo, files);
    await turn(repo, wipeTree);
    expect(await alarms()).toEqual([]);
    expect(checkpointsOf(repo)[1].files).toHaveLength(Object.keys(files).length);
  });

  test.each([
    ['all of 6 lines', 3, wipeTree, 1],
    ['all of 4 lines', 2, wipeTree, 0],
    [
      '12 lines, with a fix in their place',
      6,
      (repo) => [wipeTree(repo), repo.write({ 'b.txt': 'fix\n' })],
      0,
    ],
    ['half of 24 lines', 12, (repo) => repo.remove('c.js'), 0],
  ])('of the work of two turns, taking back %s', async (_, each, takeBack, expected) => {
    const repo = started();
    await turn(repo, { 'c.js': rules('lamp', each) });
    await turn(repo, { 'd.js': rules('bell', each) });
    await turn(repo, takeBack);
    expect(await alarms()).toHaveLength(expected);
  });

  test.each([
    ['console.log("at", N);', 0],
    ['  print(f"{x} N")', 0],
    ['fmt.Println(N)', 0],
    ['System.out.println(N);', 0],
    ['eprintln!("N");', 0],
    ['logger.debug(N)', 0],
    ['puts N', 0],
    ['printReceipt(N);', 1],
    ['debug = N', 1],
  ])('lines like `%s`, added in two turns and then removed, give %i alarms', async (line, expected) => {
    const repo = started();
    const added = [1, 2, 3, 4].map((n) => `${line.replace('N', n)}\n`).join('');
    await turn(repo, { 'a.txt': BASE + added });
    await turn(repo, { 'b.txt': `bee\n${added}` });
    await turn(repo, wipeTree);
    expect(await alarms()).toHaveLength(expected);
  });

  test('a small change is one turn of work, however often the window saw it', async () => {
    const repo = started();
    const { desk } = await loadedDesk();
    await turn(repo, { 'node_modules/p/i.js': LAMP });
    await event('UserPromptSubmit', repo);
    await desk.checker.checkpoint(repo.write({ 'c.js': rules('lamp', 6) }).path, 'edit');
    await event('Stop', repo.write({ 'c.js': rules('lamp', 12) }));
    await turn(repo, wipeTree);
    expect(await alarms()).toEqual([]);
  });

  test("a rewind to an earlier turn's files is only history", async () => {
    const repo = started();
    await turn(repo, { 'c.js': rules('first', 5) });
    await turn(repo, { 'c.js': rules('first', 6), 'd.js': LAMP });
    repo.remove('d.js');
    await event('UserPromptSubmit', repo.write({ 'c.js': rules('first', 5) }));
    expect(await alarms()).toEqual([]);
  });

  test.each([
    ['u0', 0],
    ['a1', 1],
  ])(
    'a return to a clean tree is a rewind only if the transcript says so: parent %s',
    async (parent, count) => {
      const repo = started();
      const request = (uuid, parentUuid) =>
        `${JSON.stringify({ type: 'user', uuid, parentUuid, timestamp: new Date(), message: { content: 'Go' } })}\n`;
      const first = request('u1', 'u0');
      const fields = { transcript_path: world.write('session.jsonl', first) };
      await turn(repo, { 'c.js': LAMP }, fields);
      repo.remove('c.js');
      await event('UserPromptSubmit', repo, fields);
      world.write('session.jsonl', first + request('u2', parent));
      expect(await alarms()).toHaveLength(count);
      // The agent deletes its transcripts in the end.
      rmSync(fields.transcript_path);
      expect(await alarms()).toHaveLength(count);
    },
  );

  test('done dismisses that loss, and a later wipe is listed again', async () => {
    const repo = started();
    for (const name of ['bell', 'lamp']) {
      await turn(repo, { [`${name}.js`]: rules(name) });
      await turn(repo, wipeTree);
      if (name === 'bell') await cli.run('done', (await alarms())[0].id);
    }
    await expectBack('lamp.js', LAMP);
  });

  test('work that was restored and went on elsewhere stays found', async () => {
    const repo = started();
    await turn(repo, { 'c.js': LAMP });
    wipeTree(repo);
    expect((await cli.run('restore', checkpointsOf(repo).at(-1).id, '--to', 'back')).code).toBe(0);
    const back = new Repo(world.path('back'), world.env);
    await turn(back, { 'c.js': 'All new words.\n' });
    expect(await alarms()).toEqual([]);
  });
});

describe("a formatter's run", () => {
  const FORMATS = {
    semicolons: (code) => code.replaceAll(';', ''),
    indentation: (code) => code.replace(/^/gm, '\t'),
    'line breaks': (code) => code.replaceAll(' = ', ' =\n  (').replaceAll(';', ');'),
  };
  const formatted = (format = FORMATS.semicolons) => ({ 'old.js': format(rules('old', 200)) });
  const withOldCode = (repo) => repo.commit('Old code', { 'old.js': rules('old', 200) });

  test.each(Object.entries(FORMATS))(
    'that changed %s and is taken back raises no alarm',
    async (_, format) => {
      const { repo } = await paused({ 'c.js': LAMP }, withOldCode);
      await turn(repo, formatted(format));
      await event('SessionEnd', repo);
      repo.git('restore', 'old.js');
      expect(await alarms()).toEqual([]);
    },
  );

  test('that the handoff left beside its work may go too', async () => {
    const { repo } = await paused({ 'c.js': LAMP, ...formatted() }, withOldCode);
    repo.git('restore', 'old.js');
    expect(await alarms()).toEqual([]);
  });

  test('does not hide a wipe of the work beside it', async () => {
    const { repo } = await paused({ 'c.js': LAMP }, withOldCode);
    await turn(repo, formatted());
    await turn(repo, { 'c.js': null });
    await expectBack('c.js', LAMP);
  });

  test('is work where the handoff left nothing else', async () => {
    const { repo } = await paused(formatted(), withOldCode);
    await turn(repo, wipeTree);
    await expectBack('old.js', formatted()['old.js']);
  });
});
