import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import type { World } from '../helpers/world';

/** Drives a program through Chromium's own port, since the fuses close the one that `_electron.launch` needs. */
export async function expectMainJob(world: World, program: string, args: string[], env = {}) {
  const { repo, file } = world.dirty();
  // The decoders are separate files, which a package could leave out.
  writeFileSync(file, `\ufeff${readFileSync(file, 'utf8')}`, 'utf16le');
  const child = spawn(program, [...args, '--remote-debugging-port=0'], {
    cwd: world.home,
    env: { ...world.env, ...env },
    stdio: 'ignore',
  });
  const closed = once(child, 'close');
  try {
    const portFile = join(world.data, 'electron', 'DevToolsActivePort');
    const port = () => (existsSync(portFile) ? readFileSync(portFile, 'utf8').split('\n')[0] : '');
    await expect.poll(port, { timeout: 300_000 }).not.toBe('');
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port()}`);
    await expect.poll(() => browser.contexts()[0].pages().length).toBe(1);
    const [page] = browser.contexts()[0].pages();
    const row = page.getByRole('grid').getByRole('row');
    await expect(row).toContainText(/Fix the export.*In sync/);
    repo.write({ 'a.txt': 'one\ntwo\nedited\n' });
    await expect(row).toContainText('Drifted');
    await row.getByRole('button', { name: 'Copy prompt' }).click();
    await expect(row).toContainText('Copied');
    expect(execFileSync('xclip', ['-o', '-selection', 'clipboard'], { encoding: 'utf8' })).toContain(file);

    // The store is a native module.
    repo.git('reset', '--hard');
    await expect(row).toContainText('Work lost');

    // The YAML reader and the page's Markdown worker are separate files too.
    repo.write({ 'HANDOFF.md': '---\ntitle: "Tide\\x20tables"\n---\n\nRun **every** test.\n' });
    await row.getByText('Tide tables').click();
    await expect(page.locator('strong', { hasText: 'every' })).toHaveText('every');
    await browser.close();
  } finally {
    child.kill();
    await closed;
    // Chromium's helpers outlive it for a moment, and write to the data folder.
    await expect.poll(() => spawnSync('pgrep', ['-f', world.data]).status).toBe(1);
  }
}
