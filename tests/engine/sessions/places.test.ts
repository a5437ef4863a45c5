// Which worktree, branch and account a session belongs to.
import { existsSync, readFileSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { ClaudeSession } from '../../../build/scenario/sessions';
import { agentProcess } from '../../helpers/agent-process';
import { cli } from '../../helpers/cli';
import { continued } from '../../helpers/continued';
import { startedEngine } from '../../helpers/desk';
import { world } from '../../helpers/setup';
import { checkpointsOf, event, rescue, rescued } from '../../helpers/snapshots';
import { minutesAgo } from '../../helpers/stories';

const WORK = { 'a.txt': 'one\nhalf of the export\n' };
const hookOf = (session, name = 'StopFailure') =>
  event(
    name,
    { path: session.folder },
    {
      agent: session instanceof ClaudeSession ? 'claude' : 'codex',
      session_id: session.id,
      transcript_path: session.path,
    },
  );

describe.each(['claude', 'codex'])('a session of %s', (agent) => {
  test('that ran above the repos belongs to the one that it edited most, and both get checkpoints', async () => {
    const [shop, rope] = [world.repo().write(WORK), world.repo('rope').write(WORK)];
    shop.git('switch', '-qc', 'export');
    const session = world[agent]({ path: world.path('repos') }, { branch: 'HEAD' }).ask('Add CSV export');
    session.edit('shop/a.txt').edit('shop/gone/b.txt').edit('rope/a.txt').edit('plan.md').hitUsageLimit();
    await hookOf(session);
    expect(await cli.list()).toMatchObject([{ worktree: shop.path, recorded: { branch: 'export' } }]);
    rope.write({ 'b.txt': 'between turns\n' });
    await hookOf(session, 'UserPromptSubmit');
    expect([shop, rope].map((repo) => checkpointsOf(repo).length)).toEqual([1, 2]);
  });

  test('that edited another checkout is judged there, on its branch, and a wipe there is a loss', async () => {
    const main = world.repo();
    const own = main.worktree(world.path('buoy'), 'buoy');
    main.write(WORK);
    await hookOf(
      world[agent](own, { branch: 'buoy' }).ask('Add CSV export').edit(main.file('a.txt')).hitUsageLimit(),
    );
    main.git('reset', '--hard');
    expect(await cli.list()).toMatchObject([
      { worktree: main.path, recorded: { branch: 'main' }, hasLostWork: true },
    ]);
  });
});

test('notes in a repo of dotfiles do not move a session, and get no checkpoint', async () => {
  const [repo, dotfiles] = [world.repo(), world.repo(world.path('home/.claude'))];
  await hookOf(world.claude(repo).ask('Plan the export').edit(dotfiles.file('plans/a.md')).hitUsageLimit());
  expect(await cli.list()).toMatchObject([{ worktree: repo.path }]);
  expect(checkpointsOf(dotfiles)).toEqual([]);
});

describe('a parked session', () => {
  async function parked(hasCommit: boolean) {
    const repo = world.repo();
    repo.git('switch', '-qc', 'buoy');
    if (hasCommit) repo.commit('Lamp', { 'lamp.txt': 'lamp\n' });
    const session = world.claude(repo.write(WORK), { branch: 'buoy' }).ask('Wire the lamp').hitUsageLimit();
    await hookOf(session);
    return { repo, session, tip: repo.head() };
  }

  test.each([
    ['with a commit of its own', true, false],
    ['with none', false, false],
    ['though the folder is named', true, true],
  ])(
    'is continued on its own branch, %s, and is in sync once that is back',
    async (_, hasCommit, isNamed) => {
      const { repo, session, tip } = await parked(hasCommit);
      repo.git('stash', '-q');
      repo.git('switch', '-q', 'main');
      const { file, section } = await continued(session.path, ...(isNamed ? [repo.path] : []));
      expect(await cli.list()).toMatchObject([{ path: file, recorded: { branch: 'buoy', commit: tip } }]);
      expect(section('Start here')).toContain('`buoy`, was not checked out');
      expect(section('Gotchas')).toContain('stash@{0}');
      repo.git('switch', '-q', 'buoy');
      repo.git('stash', 'pop');
      expect((await cli.check(file)).drift.verdict).toBe('in-sync');
    },
  );

  test('whose work was taken along to a new branch is continued there', async () => {
    const { repo, session } = await parked(true);
    repo.git('switch', '-qc', 'dimmer');
    expect((await cli.check((await continued(session.path)).file)).recorded.branch).toBe('dimmer');
  });
});

describe('a session whose work is lost', () => {
  const old = minutesAgo(15 * 1440);
  const WAYS = [
    ['is 15 days old', (path) => utimesSync(path, old, old)],
    ['is deleted', (path) => rmSync(path)],
    ['is compressed', (path) => renameSync(path, `${path}.zst`)],
  ];

  async function listed() {
    const repo = world.repo().write(WORK);
    const session = world
      .codex(repo)
      .ask('Add CSV export')
      .reply('Half is done.')
      .ask('Now the header')
      .hitUsageLimit();
    await cli.check(session.path);
    return { repo, session };
  }

  test.each(WAYS)(
    'stays after its transcript %s, can be continued, and leaves once rescued',
    async (_, age) => {
      const { repo, session } = await listed();
      repo.git('reset', '--hard');
      age(session.path);
      const [row, ...others] = await cli.list();
      expect(others).toEqual([]);
      expect(row).toMatchObject({
        title: 'Add CSV export',
        nextStep: 'Now the header',
        hasLostWork: true,
        session: { id: session.id },
      });
      expect(readFileSync(/is in (\S+)\. /.exec(row.prompt)[1], 'utf8')).toContain('Half is done.');
      await rescue(row.id);
      expect(rescued('a.txt').toString()).toBe(WORK['a.txt']);
      expect(await cli.list()).toEqual([]);
      expect((await continued(row.id)).text).toContain('> Now the header');
    },
  );

  test.each(WAYS)('comes back when the loss comes after its transcript %s', async (_, age) => {
    const { repo, session } = await listed();
    age(session.path);
    expect(await cli.list('--all')).toEqual([]);
    await cli.run('status', world.repo('other').path);
    repo.git('reset', '--hard');
    expect(await cli.list()).toMatchObject([{ title: 'Add CSV export', hasLostWork: true }]);
  });

  test('is let go once its work is committed', async () => {
    const { repo, session } = await listed();
    rmSync(session.path);
    repo.commit('Export');
    await cli.list();
    await event('Stop', repo.write({ 'a.txt': 'a small try\n' }));
    repo.git('reset', '--hard');
    expect(await cli.list('--all')).toEqual([]);
  });
});

describe('a second account', () => {
  const work = () => world.path('home/work/.claude');
  const stopped = () =>
    new ClaudeSession(world.path('home/work'), world.repo().path).ask('Wire the lamp').hitUsageLimit();

  test.each([
    ['connecting', () => world.run(['connect', 'claude'], { env: { CLAUDE_CONFIG_DIR: work() } })],
    [
      'a hook',
      (session) => agentProcess(world, 'claude', session, { CLAUDE_CONFIG_DIR: work() }).send('Stop'),
    ],
  ])('is remembered by %s', async (_, meet) => {
    const session = stopped();
    expect(await cli.titles()).toEqual([]);
    await meet(session);
    expect(await cli.titles()).toEqual(['Wire the lamp']);
  });

  test.runIf(process.platform === 'linux')(
    'is the one in which Resume opens its session, but not while that is open',
    async () => {
      const session = stopped();
      const agent = agentProcess(world, 'claude', session, { CLAUDE_CONFIG_DIR: work() });
      await agent.send('StopFailure');
      process.env.TERMINAL = world.script('bin/terminal', 'shift; exec "$@"');
      process.env.PATH = `${world.path('bin')}:${world.env.PATH}`;
      world.script('bin/claude', `echo "$CLAUDE_CONFIG_DIR $*" > '${world.path('started')}'`);
      const { engine, checkedRow } = await startedEngine();
      const { id } = await checkedRow();
      const resume = () => engine.call('handoff.resumeSession', { id, isConfirmed: true });

      await expect(resume()).rejects.toThrow('still open');
      expect(await engine.call('handoff.launch', { id, agent: 'claude', isConfirmed: false })).toMatchObject({
        stillOpen: expect.stringContaining('continues by itself when the limit resets'),
      });
      expect(existsSync(world.path('started'))).toBe(false);

      await agent.kill();
      await resume();
      expect(readFileSync(world.path('started'), 'utf8')).toBe(`${work()} --resume ${session.id}\n`);
    },
  );
});
