import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installAgents } from '../helpers/stand-ins';
import { expect, isLinux, test } from '../helpers/window';

test.skip(!isLinux, 'These drive a real xterm.');

const AWKWARD = `-n it's "a" $(touch ran); \`touch ran\` $HOME \\ *`;

test('Open in starts the agent in a real xterm, in its worktree, with the exact prompt, and is remembered', async ({
  world,
  open,
}) => {
  const worktree = world.repo().worktree(world.path(AWKWARD), 'feature');
  const file = world.handoff(worktree);
  const { started, env } = installAgents(world, 'claude', 'gemini');
  let desk = await open({ env });
  await expect(desk.row()).toContainText('In sync');
  const prompt = world.cli('prompt', file).out.trimEnd();
  expect(prompt).toContain(AWKWARD);

  await desk.button('Open in…').click();
  await expect(desk.button('Open in Codex')).toBeDisabled();
  await desk.button('Open in Gemini CLI').click();
  expect(await started()).toEqual([
    worktree.path,
    'gemini',
    '-i',
    prompt,
    '--include-directories',
    dirname(file),
    'terminal',
  ]);
  await expect(desk.button('Other agents')).toBeVisible();
  await desk.button('Other agents').click();
  await desk.button('Open in Claude Code').click();
  expect(await started()).toEqual([worktree.path, 'claude', prompt, '--add-dir', dirname(file), 'terminal']);
  await expect(desk.button('Open in Claude Code')).toBeVisible();
  await desk.app.close();

  desk = await open({ env });
  await expect(desk.row()).toContainText('Resumed');
  await desk.button('Open in Claude Code').click();
  expect((await started())[1]).toBe('claude');
  expect(readdirSync(worktree.path).sort()).toEqual(['.git', 'a.txt']);
  // A script holds the prompt, so none may stay.
  expect(readdirSync(join(world.data, 'launch'), { recursive: true }).join()).not.toContain('start.command');
});

test('an awkward PASTE arrives as text, by launch and by copied command; a decision asks first', async ({
  world,
  open,
}) => {
  const repo = world.codeRepo();
  repo.git('remote', 'add', 'origin', 'https://example.com/shop');
  const paste = `${AWKWARD}\nsecond line`;
  repo.write({
    'x.handoff': `# handoff v2\n---\nmission: Pasted\ncontinue_from: a\nstop_rule: b\nrepo: https://example.com/shop\ncommit: 1234567\n---\nFILES\na.txt\nPASTE\n${paste}\n`,
  });
  const { started, record, env } = installAgents(world, 'codex');
  const desk = await open({ env });
  await expect(desk.row('Pasted')).toContainText('Needs decision');
  await desk.press('o');
  await desk.button('Open in Codex').click();
  await expect(desk.dialog()).toContainText('not in this clone');
  expect(existsSync(record)).toBe(false);
  await desk.button('Open anyway').click();
  expect(await started()).toEqual([
    repo.path,
    'codex',
    expect.stringContaining(`- a.txt\n\n${paste}\n\nStop rule: b`),
    'terminal',
  ]);

  await desk.button('Other agents').click();
  await desk.button('Copy as command: Codex').click();
  await expect.poll(desk.clipboard).toMatch(/^cd /);
  execSync(`trap : TERM; ${await desk.clipboard()}; true`, {
    env: { PATH: `${world.path('agents')}:${env.PATH}` },
  });
  expect(await started()).toEqual([
    repo.path,
    'codex',
    expect.stringContaining(`- a.txt\n\n${paste}\n\nStop rule: b`),
    '',
  ]);
  await desk.page.getByLabel('Quote commands for').selectOption('PowerShell');
  await desk.button('Copy as command: Codex').click();
  await expect.poll(desk.clipboard).toMatch(/^Set-Location .*\n-n it''s/s);
  expect(existsSync(repo.file('ran'))).toBe(false);
});
