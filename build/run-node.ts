import { spawnSync } from 'node:child_process';

/** Runs a script in the foreground and returns its exit code. */
export function runNode(args: string[], env: NodeJS.ProcessEnv = process.env): number {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env }).status ?? 1;
}

export const VITEST = ['node_modules/vitest/vitest.mjs', 'run'];
export const PLAYWRIGHT = ['node_modules/@playwright/test/cli.js', 'test'];
