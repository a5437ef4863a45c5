import { mkdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandboxAdvice } from '../../electron/cli/open-window';
import { version } from '../../package.json';
import { cli } from '../helpers/cli';
import { world } from '../helpers/setup';

describe('exit codes', () => {
  const STACK_FRAME = /\n +at /;

  function expectPlainWords(text: string) {
    expect(text.length).toBeGreaterThanOrEqual(10);
    expect(text).not.toMatch(STACK_FRAME);
  }

  const damaged = () =>
    world.write('damaged.md', readFileSync(world.dirty().file, 'utf8').replace('## Gotchas', ''));

  /** Runs `args` while another repo has a handoff. */
  function besideHandoff(...args: string[]) {
    world.dirty();
    return args;
  }

  test.each([
    ['--help', () => ['--help']],
    ["a command's --help", () => ['check', '--help']],
    ['list', () => besideHandoff('list')],
    ['check of a handoff that is in sync', () => ['check', world.dirty().file]],
    ['prompt for a repo with a handoff', () => ['prompt', world.dirty().repo.path]],
  ])('%s exits 0', (_, args) => {
    const { code, out, err } = world.cli(...args());
    expect(code).toBe(0);
    expectPlainWords(out + err);
  });

  test.each([
    ['check of a damaged handoff', () => ['check', damaged()]],
    ['check of an id that no handoff has', () => besideHandoff('check', 'abcdef0123456789')],
    ['prompt for a repo with no handoff', () => besideHandoff('prompt', world.repo('empty').path)],
    ['list of a repo with no handoff', () => besideHandoff('list', '--repo', world.repo('empty').path)],
  ])('%s exits 1', (_, args) => {
    const { code, out, err } = world.cli(...args());
    expect(code).toBe(1);
    expectPlainWords(out + err);
  });

  test.each([
    ['an unknown command', () => ['nonsense']],
    ['an unknown flag', () => ['list', '--nope']],
    ['an argument too many', () => ['list', 'extra']],
    ['check with no target', () => ['check']],
    ['check of a missing file', () => ['check', 'missing.md']],
    ["check of a repo's folder", () => ['check', world.dirty().repo.path]],
    ['list of a missing folder', () => ['list', '--repo', 'missing']],
    ['fingerprint of a folder that is no repo', () => ['fingerprint', world.temp]],
    ['rescue with no destination', () => ['rescue', world.dirty().file]],
    ['add of a missing path', () => ['add', 'missing']],
    ['add --trust of a folder that is no repo', () => ['add', world.temp, '--trust']],
    ['new with no title', () => ['new', world.repo().path]],
  ])('%s exits 2', (_, args) => {
    const { code, err } = world.cli(...args());
    expect(code).toBe(2);
    expectPlainWords(err);
  });
});

test("--version prints the package's version", () => {
  expect(world.cli('--version').out).toBe(`${version}\n`);
});

describe('a repo with a linked worktree and a sibling', () => {
  function app() {
    const repo = world.repo('app');
    const linked = repo.worktree(repo.file('trees/linked'), 'other');
    world.handoff(repo, { title: 'Older', written: new Date('2026-12-01') });
    const newest = world.handoff(repo, { title: 'Newest', written: new Date('2026-12-02') });
    world.handoff(world.repo('app-staging'), { title: 'Staging' });
    return { repo, linked, newest };
  }

  test('gives the prompt of its own newest open handoff, from any folder in it', () => {
    const { repo, linked, newest } = app();
    world.handoff(linked, { title: 'Linked' });
    mkdirSync(repo.file('src'));
    expect(world.run(['prompt'], { cwd: repo.file('src') }).out).toContain(newest);
  });

  test("gives the worktree none of the main folder's prompts", () => {
    expect(world.cli('prompt', app().linked.path).code).toBe(1);
  });

  test("lists the handoffs of all its worktrees, and not the sibling's", () => {
    const { repo, linked } = app();
    world.handoff(linked, { title: 'Linked' });
    expect(world.titles('--repo', repo.path)).toEqual(['Linked', 'Newest', 'Older']);
  });
});

test('prompt finds the handoff of a repo that was never added, without adding it', () => {
  const repo = world.repo('shop', { 'HANDOFF.md': '# Here' });
  expect(world.run(['prompt'], { cwd: repo.path }).out).toContain('HANDOFF.md');
  expect(world.titles()).toEqual([]);
});

describe.runIf(process.platform === 'linux')('with no command and no display', () => {
  const run = () => world.run([], { env: { DISPLAY: '', WAYLAND_DISPLAY: '' } });

  test('it says that there is no display, and exits 0', () => {
    expect(run()).toMatchObject({ code: 0, err: expect.stringContaining('no display') });
  });

  test('a first run says how to get a handoff', () => {
    expect(run().out).toContain('npx skills add');
  });
});

test('a sandbox that cannot start gets its fix', () => {
  expect(
    sandboxAdvice(
      'FATAL: The SUID sandbox helper binary was found, but is not configured correctly.',
      '/e/electron',
    ),
  ).toMatch(/sudo chown root:root .*chrome-sandbox[^]*chmod 4755/);
});

test('another failure to start gets no advice on the sandbox', () => {
  expect(sandboxAdvice('Missing X server', '/e/electron')).toBeNull();
});

test('add says how many repos a folder has', async () => {
  for (const name of ['api', 'shop']) world.repo(name);
  expect((await cli.run('add', world.path('repos'))).out).toContain(', with 2 repos.');
});

test('check shows no gate as due once the task is finished', async () => {
  const repo = world.repo();
  repo.git('switch', '-qc', 'feature');
  repo.commit('Feature', { 'f.txt': '' });
  const file = world.handoff(repo);
  repo.git('switch', '-q', 'main');
  expect((await cli.run('check', file)).out).toContain('due   npm test');
  repo.git('merge', '-q', 'feature');
  expect((await cli.run('check', file)).out).not.toContain('Gates');
  expect((await cli.check(file)).gates[0]).toMatchObject({ command: 'npm test', status: 'green' });
});
