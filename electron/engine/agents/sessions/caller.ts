// The agent's process, as a hook finds it: the nearest above us that was not started just to run the hook.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { lastName } from '../../../common/paths';
import { argumentsOf, processStat } from '../../base/processes';
import type { Caller } from './record';

interface Listed {
  parent: number;
  name: string;
  command: string;
}

type Lookup = (pid: number) => Listed | null | undefined;

const SHELL = /^-?(\w{0,2}sh|powershell|cmd)(\.exe)?$/i;
const MAX_STEPS = 6;
const LIST_WAIT_MS = 1800;

const WINDOWS_QUERY =
  "Get-CimInstance Win32_Process | ForEach-Object { '{0} {1} {2} {3}' -f $_.ProcessId, $_.ParentProcessId, $_.Name, $_.CommandLine }";

/** Each prints a line for a process: its id, its parent's, its name and its command. */
const listing = (platform: string): [string, string[]] =>
  platform === 'win32'
    ? ['powershell.exe', ['-NoProfile', '-NonInteractive', '-Command', WINDOWS_QUERY]]
    : ['/bin/ps', ['-Aww', '-o', 'pid=', '-o', 'ppid=', '-o', 'args=']];

function fromProc(pid: number): Listed | null {
  const stat = processStat(pid);
  return stat && { ...stat, command: argumentsOf(pid).join(' ') };
}

async function lookupOn(platform: string): Promise<Lookup> {
  if (platform === 'linux') return fromProc;
  // Not from the repo, where Windows would look first for the program.
  const options = {
    cwd: __dirname.split('app.asar')[0],
    timeout: LIST_WAIT_MS,
    windowsHide: true,
    maxBuffer: 16 << 20,
  };
  const { stdout } = await promisify(execFile)(...listing(platform), options).catch(() => ({ stdout: '' }));
  const all = new Map<number, Listed>();
  for (const [, pid, parent, name = '', rest = ''] of stdout.matchAll(/^ *(\d+) +(\d+) +(\S+)(.*)$/gm))
    all.set(Number(pid), {
      parent: Number(parent),
      name: lastName(name),
      command: platform === 'win32' ? rest.trim() : name + rest,
    });
  return (pid) => all.get(pid);
}

export const callerWith = (pid: number): Caller => ({ pid, at: Date.now(), start: processStat(pid)?.start });

/** `via` is the agent that the hook's command names, and `servers` are the subcommands that make it one. Null where the system does not tell. */
export async function findCaller(
  via: string,
  servers: string[],
  platform: string = process.platform,
): Promise<Caller | null> {
  const lookup = await lookupOn(platform);
  for (let [pid, left] = [process.ppid, MAX_STEPS]; pid > 1 && left > 0; left--) {
    const found = lookup(pid);
    if (!found) break;
    const { name, command, parent } = found;
    const isServer = servers.includes(/^("[^"]*"|\S+) +(\S+)/.exec(command)?.[2] ?? '');
    if (!command.includes(` hook ${via}`)) return { ...callerWith(pid), isServer, isShell: SHELL.test(name) };
    pid = parent;
  }
  return null;
}
