import { execSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { installAgents } from '../helpers/stand-ins';
import { expect, isLinux, test } from '../helpers/window';

test.skip(!isLinux, 'These drive a real xterm.');

const AWKWARD = `-n it's "a" $(touch ran); \`touch ran\` $HOME \\ *`;

test('Open in starts the agent in a real xterm, in its worktree, with the exact prompt', async ({
  world,
  open,
}) => {
  const worktree = world.repo().worktree(world.path(AWKWARD), 'feature');
  const file = world.handoff(worktree, { question: 'which one?' });
  // The prompt escapes such a path, but has the user's own words as they are.
  world.cli('answer', file, '1', '--', AWKWARD);
  const { started, env } = installAgents(world, 'claude', 'gemini');
  let desk = await open({ env });
  await expect(desk.row()).toContainText('In sync');
  const prompt = world.cli('prompt', file).out.trimEnd();
  expect(prompt).toContain(AWKWARD);

  await test.step('an installed agent is started', async () => {
    await desk.command('Open in an agent…');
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
  });

  await test.step('another agent is started, and becomes the usual one', async () => {
    await expect(desk.detail()).toContainText('Resumed in Gemini CLI');
    await desk.command('Open in another agent…');
    await desk.button('Open in Claude Code').click();
    expect(await started()).toEqual([
      worktree.path,
      'claude',
      prompt,
      '--add-dir',
      dirname(file),
      'terminal',
    ]);
    await expect(desk.detail()).toContainText('Resumed in Claude Code');
    await desk.press('ControlOrMeta+k');
    await expect(desk.dialog().getByRole('option', { name: 'Open in Claude Code' })).toBeVisible();
    await desk.press('Escape');
  });

  await test.step('the choice is remembered over a restart', async () => {
    await desk.app.close();

    desk = await open({ env });
    await expect(desk.row()).toContainText('Resumed');
    await desk.command('Open in Claude Code');
    expect((await started())[1]).toBe('claude');
  });

  await test.step('nothing is left behind', () => {
    expect(readdirSync(worktree.path).sort()).toEqual(['.git', 'a.txt']);
    // A script holds the prompt, so none may stay.
    expect(readdirSync(join(world.data, 'launch'), { recursive: true }).join()).not.toContain(
      'start.command',
    );
  });
});

test('an awkward PASTE arrives as text', async ({ world, open }) => {
  const repo = world.codeRepo();
  repo.git('remote', 'add', 'origin', 'https://example.com/shop');
  const paste = `${AWKWARD}\nsecond line`;
  repo.write({
    'x.handoff': `# handoff v2\n---\nmission: Pasted\ncontinue_from: a\nstop_rule: b\nrepo: https://example.com/shop\ncommit: 1234567\n---\nFILES\na.txt\nPASTE\n${paste}\n`,
  });
  const { started, record, env } = installAgents(world, 'codex');
  const desk = await open({ env });
  await expect(desk.row('Pasted')).toContainText('Needs decision');

  await test.step('a launch that needs a decision asks first', async () => {
    await desk.press('o');
    await desk.button('Open in Codex').click();
    await expect(desk.dialog()).toContainText('not in this clone');
    expect(existsSync(record)).toBe(false);
  });

  await test.step('by launch', async () => {
    await desk.button('Open anyway').click();
    expect(await started()).toEqual([
      repo.path,
      'codex',
      expect.stringContaining(`- a.txt\n\n${paste}\n\nStop rule: b`),
      'terminal',
    ]);
  });

  await test.step('by a copied command', async () => {
    await desk.command('Open in another agent…');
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
  });

  await test.step('by a command for PowerShell', async () => {
    await desk.page.getByLabel('Quote commands for').selectOption('PowerShell');
    await desk.button('Copy as command: Codex').click();
    await expect.poll(desk.clipboard).toMatch(/^Set-Location .*\n-n it''s/s);
  });
  expect(existsSync(repo.file('ran'))).toBe(false);
});
