import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import { finished } from 'node:stream/promises';

const MAX_HELD_BYTES = 64 << 20;

/** Runs a script in the foreground and returns its exit code. */
export function runNode(args: string[], env: NodeJS.ProcessEnv = process.env): number {
  return spawnSync(process.execPath, args, { stdio: 'inherit', env }).status ?? 1;
}

/** Runs scripts all at once and returns their exit codes. Their output comes in turn, so that it does not mix. */
export async function runNodeTogether(scripts: string[][]): Promise<number[]> {
  const running = scripts.map((args) => {
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
    const output = new PassThrough({ highWaterMark: MAX_HELD_BYTES });
    for (const stream of [child.stdout, child.stderr]) stream.pipe(output, { end: false });
    const code = once(child, 'close').then(() => (output.end(), child.exitCode ?? 1));
    return { output, code };
  });
  for (const { output } of running) {
    output.pipe(process.stdout);
    await finished(output);
  }
  return Promise.all(running.map(({ code }) => code));
}
