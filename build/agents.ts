// The real agents, for the tests. They take two gigabytes, so they are no dependency of ours and are kept in the cache.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { cachePath, fromCondaForge } from './cache';

const AGENTS = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
  '@github/copilot': '1.0.102',
  '@earendil-works/pi-coding-agent': '1.11.0',
};
/** Apart, since it also has a program named opencode. The tests call it as opencode2. */
const OPENCODE_2 = { '@opencode/cli': '2.2.5' };
/** These put their programs in place. Others' scripts would compile parts that they run without. */
const WITH_SCRIPTS = '@anthropic-ai/claude-code opencode-ai @opencode/cli';

function install(name: string, dependencies: Record<string, string>): string {
  const folder = cachePath(name);
  const [stamp, wanted] = [join(folder, 'installed'), JSON.stringify({ private: true, dependencies })];
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    console.error(`Installing agents into ${folder}…`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), wanted);
    const npm = (command: string): void =>
      void execSync(`npm ${command} --prefix .`, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    npm('install --ignore-scripts --no-audit --no-fund --loglevel error');
    npm(`rebuild ${WITH_SCRIPTS}`);
    writeFileSync(stamp, wanted);
  }
  return join(folder, 'node_modules', '.bin');
}

/** Gives a PATH with their programs, and with the Node 22 that Pi needs. */
export function installAgents(): string {
  const node =
    parseInt(process.versions.node) >= 22
      ? dirname(process.execPath)
      : fromCondaForge('nodejs', '22', 'node');
  if (!node) throw new Error('Pi needs Node 22. Run this with that, or install micromamba.');
  return [install('agents', AGENTS), install('opencode-2', OPENCODE_2), node].join(delimiter);
}
