import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { hyperflowFiles } from '../../../build/scenario/formats';
import { watchesLeft } from '../../../electron/engine/desk/watch/watch-set';
import { liveDesk } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';
import { PROJECT } from '../../helpers/world';

// The slow sweep would in time hide a missing watch, so these tests run without it.
beforeEach(() => void (process.env.HANDOFF_DESK_SWEEP_MS = '3600000'));

const until = expect.poll;

test('the mstack folder: made late, added to, half written, edited, renamed, removed, deleted and made again', async () => {
  const { rows, titles, desk } = await liveDesk();
  const { file } = world.dirty();
  await until(titles).toEqual(['Fix the export']);
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.slice(0, 300));
  await until(() => rows()[0].errors).toBeGreaterThan(0);
  writeFileSync(file, text.replace('Fix the export', 'Edited'));
  await until(rows).toMatchObject([{ title: 'Edited', errors: 0, badge: 'in-sync' }]);
  renameSync(file, `${file}.md`);
  await until(() => [...desk.catalog.entries.values()].flatMap(({ handoff }) => handoff.path ?? [])).toEqual([
    `${file}.md`,
  ]);
  rmSync(`${file}.md`);
  await until(rows).toMatchObject([{ state: 'done' }]);

  for (const folder of [join(world.mstack, 'shop'), world.mstack, join(world.home, '.mstack')]) {
    rmSync(folder, { recursive: true });
    const again = world.write(file, text.replace('Fix the export', 'Again'));
    await until(titles).toEqual(['Again']);
    // The new folder must be watched, not just read once.
    await sleep(300);
    writeFileSync(again, text);
    await until(titles).toEqual(['Fix the export']);
  }
});

describe.each([
  ['watched', undefined],
  ['with no watch to be had', '0'],
])('drift is live when %s', (_, limit) => {
  test('an edit, a second edit, new folders, a commit, a switch, a deletion', async () => {
    if (limit) process.env.HANDOFF_DESK_MAX_WATCHES = limit;
    const { repo } = world.dirty();
    const { badge, row, desk, titles } = await liveDesk();
    const steps: [() => unknown, string][] = [
      [() => {}, 'in-sync'],
      [() => repo.write({ 'a.txt': 'one\nTWO\n' }), 'drifted'],
      [() => repo.write({ 'a.txt': 'one\ntwo\n' }), 'in-sync'],
      [() => repo.write({ 'x/y/z.txt': '' }), 'drifted'],
      [() => repo.remove('x/y/z.txt'), 'in-sync'],
      [() => repo.git('switch', '-qc', 'topic/other'), 'parked'],
      [() => repo.git('switch', '-q', 'main'), 'in-sync'],
      [() => renameSync(repo.path, world.path('away')), 'unknown'],
      [() => renameSync(world.path('away'), repo.path), 'in-sync'],
      [() => repo.git('commit', '-q', '--allow-empty', '-m', 'More'), 'drifted'],
    ];
    for (const [change, expected] of steps) {
      change();
      await until(badge, { message: `${change}` }).toBe(expected);
    }
    await until(() => row()!.summary).toBe('1 new commit, none in its files');
    repo.write({ 'HANDOFF.md': '# In the repo' });
    world.dirty('other', { title: 'Outside the repo' });
    await until(titles).toEqual(['Fix the export', 'In the repo', 'Outside the repo']);
    expect(desk.notices.list()).toEqual(limit ? [expect.stringContaining('polled')] : []);
  });
});

test('a folder that holds only ignored files is still watched, and one that is ignored is not', async () => {
  const repo = world.repo('shop', { '.gitignore': '*.log\nnode_modules/\n' }).write({ 'logs/a.log': '' });
  for (let index = 0; index < 200; index++)
    mkdirSync(repo.file(`node_modules/p${index}`), { recursive: true });
  world.handoff(repo);
  const before = watchesLeft();
  const { badge } = await liveDesk();
  await until(badge).toBe('in-sync');
  expect(before - watchesLeft()).toBeLessThan(30);
  repo.write({ 'logs/keep.txt': '' });
  await until(badge).toBe('drifted');
});

test('a worktree is checked once for all its handoffs, and only changed rows are sent', async () => {
  const { repo } = world.dirty();
  for (const title of 'abcde') world.handoff(repo, { title });
  world.dirty('other', { title: 'Other' });
  world.run(['list', '--all'], { env: { GIT_TRACE: world.path('trace') } });
  expect(readFileSync(world.path('trace'), 'utf8').match(/git diff --binary/g)).toHaveLength(2);

  const { rows, updates, badge } = await liveDesk();
  await until(() => rows().filter((row) => row.badge === 'in-sync').length).toBe(7);
  updates.length = 0;
  writeFileSync(world.path('repos/other/more.txt'), '');
  await until(() => badge('Other')).toBe('drifted');
  // Each stage of its check may send it.
  await until(() => new Set(updates.flatMap((update) => update.rows.map(({ title }) => title)))).toEqual(
    new Set(['Other']),
  );
});

test('a repo with no open handoff has no tree watch and no stale verdict, yet new handoffs there appear', async () => {
  const repo = world.codeRepo(
    'shop',
    Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`f${index}/x`, ''])),
  );
  world.handoff(repo);
  const before = watchesLeft();
  const { desk, row, badge, titles } = await liveDesk();
  await until(badge).toBe('in-sync');
  await desk.mark([row()!.id], { doneAt: 'now' });
  await until(badge).toBe('checking');
  expect(before - watchesLeft()).toBeLessThan(10);

  repo.write({ 'thoughts/shared/handoffs/a/b.md': '# Deep' });
  await until(titles).toEqual(['Deep', 'Fix the export']);
  repo.write(hyperflowFiles('plan', '# Planned', { base_ref: 'HEAD' }));
  await until(titles).toContain('Planned');
  repo.write({ '.hyperflow-handoff/plan/task.md': '# Replanned' });
  await until(titles).toContain('Replanned');
  world.codeRepo('cloned', { 'HANDOFF.md': '# In a new clone' });
  await until(titles).toContain('In a new clone');
});

test.skipIf(IS_STAND_IN_DISK)(
  'a storm of 10,000 events ends in the right verdict, after few checks',
  async () => {
    const { repo } = world.dirty();
    const { desk, badge } = await liveDesk();
    await until(badge).toBe('in-sync');
    let checks = 0;
    desk.on('checked', () => checks++);
    for (let index = 0; index < 10_000; index++) {
      writeFileSync(repo.file(`d/storm${index}`), 'x');
      if (index % 500 === 0) await sleep(1);
    }
    await until(badge).toBe('drifted');
    for (let index = 0; index < 10_000; index++) rmSync(repo.file(`d/storm${index}`));
    await until(badge).toBe('in-sync');
    expect(checks).toBeLessThan(200);
  },
);

test('what the command line adds shows in a running desk', async () => {
  const { titles } = await liveDesk();
  await world.runAsync(['add', world.repo('shop', { 'HANDOFF.md': '# Added' }).path]);
  await until(titles).toEqual(['Added']);
});

test('every folder of a large mstack folder is watched, also one that is deleted and made again', async () => {
  for (let index = 10; index < 60; index++)
    mkdirSync(join(world.mstack, `repo${index}`), { recursive: true });
  const { titles } = await liveDesk();
  await sleep(2500); // Past the scan that follows the last watch.
  for (const title of ['First', 'Second']) {
    rmSync(join(world.mstack, 'repo59'), { recursive: true });
    const file = world.write(join(world.mstack, 'repo59', 'note.md'), '# Handoff: Draft');
    await until(titles).toEqual(['Draft']);
    await sleep(300);
    writeFileSync(file, `# Handoff: ${title}`);
    await until(titles).toEqual([title]);
  }
});

// In a user namespace of its own, so the limit binds nothing else on the machine.
const LIMITED = ['-Ur', 'sh', '-c', 'echo 3 > /proc/sys/user/max_inotify_watches && exec "$@"', 'sh'];

test.runIf(spawnSync('unshare', [...LIMITED, 'true']).status === 0)(
  "when the system's own watches run out, polling takes over",
  async () => {
    const { repo } = world.dirty();
    const contents = `
    import { createEngine } from './electron/engine';
    const engine = createEngine();
    engine.subscribe('status', ({ notices }) => console.log(...notices));
    engine.subscribe('rows', ({ rows }) => rows.forEach(({ title, badge }) => console.log(title, badge)));
    engine.call('desk.start');
    process.stdin.resume();`;
    buildSync({
      stdin: { contents, resolveDir: PROJECT },
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
      external: ['libsql'],
      outfile: world.path('live.cjs'),
    });
    const child = spawn('unshare', [...LIMITED, process.execPath, world.path('live.cjs')], {
      env: { ...process.env, NODE_PATH: resolve(PROJECT, 'node_modules') },
    });
    onTestFinished(async () => void (child.kill('SIGKILL') && (await once(child, 'close'))));
    let out = '';
    child.stdout.on('data', (chunk) => (out += chunk));
    await until(() => out).toMatch(/in-sync[^]*polled|polled[^]*in-sync/);
    repo.write({ 'd/n.txt': 'edited' });
    await until(() => out).toContain('Fix the export drifted');
    world.dirty('shop2', { title: 'Later' });
    await until(() => out).toContain('Later in-sync');
  },
);
