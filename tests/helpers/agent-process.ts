import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI, type World } from './world';

/** It runs our hook through a shell for each line that it reads, as an agent does, and ends with its parent. */
const PROGRAM = `require('readline').createInterface({ input: process.stdin }).on('line', (input) =>
  console.log(JSON.stringify(require('child_process').execSync(process.env.HOOK, { input }).toString())))`;

/** A process that stands in for one agent's session. */
export function agentProcess(
  world: World,
  agent: string,
  session: { id: string; folder: string; path?: string },
  env = {},
) {
  const HOOK = `"${process.execPath}" "${CLI}" hook ${agent} || true`;
  const child = spawn(process.execPath, ['-e', PROGRAM], {
    env: { ...world.env, HOOK, HANDOFF_DESK_HOOK_TIMEOUT_MS: '60000', ...env },
  });
  world.processes.push(child);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    isAlive: () => !child.killed,
    /** Gives what the hook printed. */
    async send(name: string, fields = {}): Promise<string> {
      const about = { session_id: session.id, cwd: session.folder, transcript_path: session.path };
      child.stdin.write(`${JSON.stringify({ hook_event_name: name, ...about, ...fields })}\n`);
      return JSON.parse((await lines.next()).value);
    },
    async kill() {
      child.kill('SIGKILL');
      await once(child, 'exit');
    },
  };
}

export const beforeBoot = (minutes = 60) => new Date(Date.now() - uptime() * 1000 - minutes * 60_000);

/** Moves all that the hooks have recorded to that time, and these files with it. */
export function backdate(world: World, time: Date, ...files: string[]) {
  const folder = join(world.data, 'sessions');
  const records = world.records() ? readdirSync(folder).map((name) => join(folder, name)) : [];
  for (const path of records)
    writeFileSync(path, readFileSync(path, 'utf8').replace(/"at":\d+/g, `"at":${+time}`));
  for (const path of [...records, ...files]) utimesSync(path, time, time);
}
