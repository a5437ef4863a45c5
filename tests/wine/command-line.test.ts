// The command line on Windows' own Node. No git for Windows is to be had, so only a repo in WSL gets a verdict.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stateOf, writeMstack } from '../../build/scenario/mstack';
import { Repo } from '../../build/scenario/repo';
import { world } from '../helpers/setup';
import { BASE, wipeTree, WORK } from '../helpers/work';
import { canMount } from '../helpers/world';
import { windows } from './machine';

test('a repo is found by its path in Windows, Git Bash, Cygwin and WSL', async () => {
  const { home, json } = windows();
  const state = stateOf(world.repo('my shop'));
  const paths = ['W:\\', 'w:/', '/w/', '/cygdrive/w/', '/mnt/w/'].map((drive) => `${drive}repos/my shop`);
  paths.forEach((path, index) => writeMstack(home, { ...state, path }, { title: `Task ${index}` }));
  const { handoffs } = await json('list', '--all');
  expect(handoffs.map(({ repo, drift }) => [repo?.path, drift.summary])).toEqual(
    paths.map(() => ['W:\\repos\\my shop', 'Git was not found']),
  );
});

test('a typed path may be in those forms too, and a mark is stored', async () => {
  const { cli, json } = windows();
  world.write('notes/HANDOFF.md', '# Lamp\r\n\r\n## Next step\r\nWire the lamp.\r\n');
  expect((await cli('add', '/w/notes/HANDOFF.md')).code).toBe(0);
  expect(await json('check', '/mnt/w/notes/HANDOFF.md')).toMatchObject({
    path: 'W:\\notes\\HANDOFF.md',
    nextStep: 'Wire the lamp.',
  });
  expect((await cli('done', '/w/notes/HANDOFF.md')).code).toBe(0);
  expect((await json('list', '--all')).handoffs).toMatchObject([{ state: 'done' }]);
});

test('a save waits for a file that another program holds open', async () => {
  const { cli, node, program } = windows();
  await cli('add', '--glob', 'first/*.md');
  // It lets go only well after the first try.
  const holder = `
    const fs = require('node:fs');
    const held = fs.openSync('W:/data/settings.json');
    const watcher = fs.watch('W:/data', (_, name) => {
      if (!/^settings.json.\\d/.test(name)) return;
      watcher.close();
      setTimeout(() => fs.closeSync(held), 1000);
    });
    const args = [${JSON.stringify(program)}, 'add', '--glob', 'second/*.md'];
    require('node:child_process').execFile(process.execPath, args, (error) => {
      console.log(error?.message ?? 'saved');
      process.exit();
    });`;
  expect((await node(['-e', holder])).out).toBe('saved\n');
  expect(readFileSync(join(world.data, 'settings.json'), 'utf8')).toContain('second/*.md');
});

test("a hook reads its event, and records a session under the folder's own path", async () => {
  const { node, program } = windows();
  world.repo();
  const event = { hook_event_name: 'UserPromptSubmit', cwd: '/w/repos/shop', session_id: 's1', prompt: 'Go' };
  expect((await node([program, 'hook', 'claude'], { input: JSON.stringify(event) })).code).toBe(0);
  expect(world.records()).toContain(JSON.stringify('W:\\repos\\shop'));
});

describe.runIf(canMount())('in WSL', () => {
  const SHARE = '\\\\wsl.localhost\\Ubuntu-24.04\\home\\dev';

  async function inWsl() {
    const machine = windows();
    const wsl = await machine.addWsl('Ubuntu-24.04');
    const repo = Repo.init(join(wsl.home, 'my shop'), world.env, { 'a.txt': BASE });
    const handoff = (at: Repo, state = stateOf(at)) =>
      writeMstack(wsl.home, { ...state, path: `/home/dev/${relative(wsl.home, at.path)}` });
    return { ...machine, wsl, repo, handoff };
  }

  test("a handoff in a home is found, checked with that distribution's git, and protected", async () => {
    const { json, cli, wsl, repo, handoff } = await inWsl();
    const file = handoff(repo.write({ 'a.txt': BASE + WORK, 'new é.txt': WORK }));
    const [listed] = (await json('list')).handoffs;
    expect(listed).toMatchObject({ repo: { path: `${SHARE}\\my shop` }, drift: { verdict: 'in-sync' } });
    expect(listed.prompt).toContain(`"/home/dev/${relative(wsl.home, file)}"`);
    expect(wsl.calls[0].slice(0, 6).join(' ')).toBe(
      '--distribution Ubuntu-24.04 --exec git -C /home/dev/my shop',
    );

    await cli('check', listed.path);
    repo.commit('Meanwhile', { 'b.txt': 'bee\n' });
    wipeTree(repo);
    expect((await json('check', listed.path)).changes).toMatchObject({
      commits: [{ subject: 'Meanwhile' }],
      work: { fate: 'lost' },
    });
    await cli('rescue', listed.path, '--patch', '/w/work.patch');
    repo.git('apply', world.path('work.patch'));
    expect(readFileSync(repo.file('new é.txt'), 'utf8')).toBe(WORK);
    const refused = await cli('restore', listed.path, '--to', `${SHARE}\\back`);
    expect([refused.code, refused.err]).toEqual([
      expect.toSatisfy(Boolean),
      expect.stringContaining('Ubuntu-24.04'),
    ]);
    expect(repo.git('worktree', 'list')).not.toContain('back');
  });

  test('a linked worktree leads to its repo, and a file in a code folder is found', async () => {
    const { json, wsl, repo, handoff } = await inWsl();
    wsl.run(['git', '-C', '/home/dev/my shop', 'worktree', 'add', '-qb', 'lamp', '../lamp']);
    handoff(new Repo(join(wsl.home, 'lamp'), world.env), { ...stateOf(repo), branch: 'lamp' });
    Repo.init(join(wsl.home, 'code/pier'), world.env, {
      'HANDOFF.md': '# Paint the pier\n\n## Next step\nSand it.\n',
    });
    const { handoffs } = await json('list');
    expect(handoffs.map(({ repo, worktree, drift }) => [repo.path, worktree, drift.verdict]).sort()).toEqual([
      [`${SHARE}\\code\\pier`, `${SHARE}\\code\\pier`, 'in-sync'],
      [`${SHARE}\\my shop`, `${SHARE}\\lamp`, 'in-sync'],
    ]);
  });
});
