import { spawnSync } from 'node:child_process';

/** Runs a script in the foreground and returns its exit code. */
export function runNode(args: string[], env: NodeJS.ProcessEnv = process.env): number {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env }).status ?? 1;
}
