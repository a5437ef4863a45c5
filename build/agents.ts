// The real agents, for the tests. They take a gigabyte, so they are no dependency of ours and are kept in the cache.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { cachePath } from './cache';

const dependencies = {
  '@anthropic-ai/claude-code': '2.1.358',
  '@openai/codex': '0.177.3',
  '@google/gemini-cli': '0.72.0',
  'opencode-ai': '1.19.5',
};

/** Gives the folder that holds their programs. */
export function installAgents(): string {
  const folder = cachePath('agents');
  const [stamp, wanted] = [join(folder, 'installed'), JSON.stringify({ private: true, dependencies })];
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    console.error(`Installing the agents into ${folder}…`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'package.json'), wanted);
    const npm = (command: string): void =>
      void execSync(`npm ${command} --prefix .`, { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    npm('install --ignore-scripts --no-audit --no-fund');
    // These two put their programs in place. Gemini CLI's scripts would compile parts that it runs without.
    npm('rebuild @anthropic-ai/claude-code opencode-ai');
    writeFileSync(stamp, wanted);
  }
  return join(folder, 'node_modules', '.bin');
}
