import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, utimesSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cli } from '../../helpers/cli';
import { liveDesk, startedEngine } from '../../helpers/desk';
import { IS_STAND_IN_DISK } from '../../helpers/disks';
import { world } from '../../helpers/setup';

function keepRunning(program: string, args: string[], cwd = world.root) {
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'ignore', 'ignore'] });
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

const sleeper = () => keepRunning(process.execPath, ['-e', 'process.stdin.resume()']);
const noteClaude = (pid, cwd, more = {}) =>
  world.write(`home/.claude/sessions/${pid}.json`, JSON.stringify({ pid, sessionId: 'a', cwd, ...more }));
const runningIn = async (file) => (await cli.check(file)).runningAgents;

test("Claude Code's note counts in its own worktree alone", async () => {
  const { repo, file } = world.dirty();
  const other = world.handoff(repo.worktree(repo.file('inner'), 'feature'), { title: 'Other' });
  noteClaude(sleeper().pid, repo.file('d'));
  expect(await runningIn(file)).toEqual(['claude']);
  expect(await runningIn(other)).toEqual([]);
});

test("Claude Code's note counts until its process ends", async () => {
  const { repo, file } = world.dirty();
  const child = sleeper();
  noteClaude(child.pid, repo.file('d'));
  expect(await runningIn(file)).toEqual(['claude']);
  child.kill();
  await once(child, 'exit');
  expect(await runningIn(file)).toEqual([]);
});

test('a note that is older than the process with its number proves nothing', async () => {
  const { repo, file } = world.dirty();
  utimesSync(noteClaude(sleeper().pid, repo.path), 1000, 1000);
  expect(await runningIn(file)).toEqual([]);
});

test('a lock that Codex left behind proves nothing', async () => {
  const repo = world.repo();
  const session = world.codex(repo).ask('Add PDF export').hitUsageLimit();
  world.write(`home/.codex/thread-writer-locks/${session.id}.lock`, '');
  expect(await runningIn(session.path)).toEqual([]);
});

test('damaged notes prove nothing', async () => {
  const repo = world.repo();
  const session = world.codex(repo).ask('Add PDF export').hitUsageLimit();
  world.write('home/.claude/sessions/1.json', '{"pid":');
  noteClaude(0, repo.path);
  noteClaude(2, repo.path, { pid: -1 });
  expect(await runningIn(session.path)).toEqual([]);
});

test('the window follows an agent that starts and ends', async () => {
  const { repo } = world.dirty();
  const { row } = await liveDesk();
  const child = sleeper();
  noteClaude(child.pid, repo.path);
  await expect.poll(() => row()?.running).toBe('Claude Code');
  child.kill();
  await expect.poll(() => row().running).toBeNull();
});

describe.runIf(process.platform === 'linux' && !IS_STAND_IN_DISK)('on Linux', () => {
  test('a note with another start time proves nothing', async () => {
    const { repo, file } = world.dirty();
    noteClaude(sleeper().pid, repo.path, { procStart: '1' });
    expect(await runningIn(file)).toEqual([]);
  });

  test.each([
    ['gemini', ['gemini']],
    ['codex resume', ['codex']],
    ['codex app-server', []],
    ['editor claude', []],
  ])('"%s" in a terminal counts as %j', async (command, expected) => {
    const { repo, file } = world.dirty();
    const [name, ...args] = command.split(' ');
    const program = world.write(
      `bin/${name}`,
      `require('fs').writeFileSync('${world.path('up')}', ''); process.stdin.resume()`,
    );
    keepRunning('script', ['-qc', [process.execPath, program, ...args].join(' '), '/dev/null'], repo.path);
    await expect.poll(() => existsSync(world.path('up'))).toBe(true);
    expect(await runningIn(file)).toEqual(expected);
  });

  test('a second launch asks first, until the agent that we started has ended', async () => {
    const pipe = world.path('pipe');
    spawnSync('mkfifo', [pipe]);
    process.env.TERMINAL = world.script('bin/terminal', 'shift; exec "$@"');
    process.env.PATH = `${world.path('bin')}:${world.env.PATH}`;
    world.script('bin/opencode', `exec timeout 100 cat '${pipe}'`);
    const { file } = world.dirty();
    const { engine, checkedRow } = await startedEngine();
    const input = { id: (await checkedRow()).id, agent: 'opencode', isConfirmed: false };
    await engine.call('handoff.launch', input);
    expect(await engine.call('handoff.launch', input)).toEqual({
      isStarted: false,
      doubt: null,
      running: 'opencode',
      stillOpen: null,
    });
    world.write(pipe, '');
    await expect.poll(() => runningIn(file)).toEqual([]);
  });
});
