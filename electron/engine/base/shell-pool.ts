// On Linux, Node starts a program by forking itself, which blocks for longer the more memory it holds: far
// longer than a small git call runs. So a few tiny shells stay alive and do the forking for us.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { getPriority, setPriority } from 'node:os';
import { isMainThread } from 'node:worker_threads';
import { orNull } from './files';
import { onDisk } from './path-bytes';
import { killGroup, startDirectly, type Command } from './programs';

/** This text is fixed. A job arrives as lines of data, which the shell stores and never interprets. */
const LOOP = `
mark=$1
with_settings() (
  while [ "$1" != -- ]; do export "$1"; shift; done
  shift
  exec "$@"
)
run() {
  cd -- "$folder" || return 127
  if [ "$1" = -- ]; then shift; "$@"; else with_settings "$@"; fi
}
while IFS= read -r folder && read -r count lines; do
  set --
  while [ $# -lt "$count" ] && IFS= read -r word; do set -- "$@" "$word"; done
  input=
  while [ $((lines -= 1)) -ge 0 ] && IFS= read -r line; do input="$input\${input:+
}$line"; done
  if [ -z "$input" ]; then run "$@" </dev/null; else run "$@" <<END
$input
END
  fi
  printf '%s%03d' "$mark" $?
  printf '%s000' "$mark" >&2
  cd /
done`;

/** The shell reads a byte at a time, and holds a job's input in a pipe. */
const MAX_INPUT_CHARS = 4000;
const NOT_FOUND = 127;
const CODE_BYTES = 3;
const NICENESS = 10;
const IDLE_MS = 2000;

const idle = new Set<PooledShell>();

/**
 * For the window's engine, so that the window and the user's own work come first when cores are few. Linux may
 * share its time out by session, and then only the session's own niceness counts.
 */
function yieldToOthers(pid: number): void {
  const niceness = Math.max(getPriority(), NICENESS);
  setPriority(pid, niceness);
  orNull(() => writeFileSync(`/proc/${pid}/autogroup`, `${niceness}`));
}

class PooledShell {
  private readonly mark = Buffer.from(randomBytes(16).toString('hex'));
  private readonly shell: ChildProcessWithoutNullStreams;
  private readonly retirement = setTimeout(
    () => idle.delete(this) && this.shell.stdin.end(),
    IDLE_MS,
  ).unref();
  private command: Command | null = null;
  private codes: number[] = [];

  constructor(readonly env: NodeJS.ProcessEnv) {
    this.shell = spawn('/bin/sh', ['-c', LOOP, 'sh', this.mark.toString()], {
      cwd: '/',
      env,
      detached: true,
    });
    if (!isMainThread && this.shell.pid) yieldToOthers(this.shell.pid);
    const onGone = (): void => {
      idle.delete(this);
      this.command?.onEnd(null);
    };
    this.shell.on('error', onGone).on('exit', onGone).unref();
    this.shell.stdin.on('error', () => undefined);
    for (const stream of this.shell.stdio) (stream as Socket).unref();
    this.follow(this.shell.stdout, (chunk) => this.command?.onStdout(chunk));
    this.follow(this.shell.stderr, (chunk) => this.command?.onStderr(chunk));
  }

  /** A job can set variables for itself, but not take one away. */
  canBecome = (env: NodeJS.ProcessEnv): boolean =>
    env === this.env ||
    Object.keys({ ...this.env, ...env }).every(
      (name) => env[name] === this.env[name] || (env[name] !== undefined && /^[a-z_]\w*$/i.test(name)),
    );

  run(command: Command, words: string[], input: string[]): () => void {
    this.command = command;
    this.codes = [];
    const lines = [command.folder, `${words.length} ${input.length}`, ...words, ...input];
    this.shell.stdin.write(onDisk(`${lines.join('\n')}\n`));
    return () => {
      if (this.command !== command) return;
      this.command = null;
      killGroup(this.shell);
    };
  }

  /** Passes a stream on up to the mark that ends the job, holding back whatever could be the start of that. */
  private follow(stream: NodeJS.ReadableStream, pass: (chunk: Buffer) => void): void {
    const endBytes = this.mark.length + CODE_BYTES;
    let held: Buffer = Buffer.alloc(0);
    stream.on('data', (chunk: Buffer) => {
      const bytes = held.length > 0 ? Buffer.concat([held, chunk]) : chunk;
      const at = bytes.indexOf(this.mark);
      const isEnd = at >= 0 && bytes.length >= at + endBytes;
      const cut = isEnd ? at : Math.max(bytes.length - endBytes, 0);
      held = bytes.subarray(isEnd ? bytes.length : cut);
      pass(bytes.subarray(0, cut));
      if (
        isEnd &&
        this.codes.push(Number(bytes.toString('latin1', at + this.mark.length, at + endBytes))) === 2
      )
        this.finish();
    });
  }

  private finish(): void {
    const { command } = this;
    if (!command) return;
    const code = Math.max(...this.codes);
    this.command = null;
    idle.add(this);
    this.retirement.refresh();
    command.onEnd(code === NOT_FOUND ? 'missing' : code);
  }
}

/** The benchmark turns them off, to measure what other systems get. */
const usesShells = (): boolean => process.platform === 'linux' && !process.env.HANDOFF_DESK_NO_SHELLS;

/** Null for an input that is not a few whole lines of text. */
function linesOf({ input = [] }: Command): string[] | null {
  if (!input.every((chunk) => typeof chunk === 'string')) return null;
  const text = input.join('');
  const isLines = text.length <= MAX_INPUT_CHARS && /^([^\n\0]+\n)*$/.test(text);
  return isLines ? text.split('\n').slice(0, -1) : null;
}

/** Returns the function that kills it. The caller keeps this process alive until the job ends. */
export function startProgram(command: Command): () => void {
  const { env, extraEnv, folder, program, args } = command;
  const free = [...idle].findLast((shell) => shell.canBecome(env));
  const changed =
    free && free.env !== env ? Object.entries(env).filter(([name, value]) => free.env[name] !== value) : [];
  const settings = [...changed, ...Object.entries(extraEnv ?? {})].map(([name, value]) => `${name}=${value}`);
  const words = [...settings, '--', program, ...args];
  const input = usesShells() && !/[\n\0]/.test(folder + words.join('')) && linesOf(command);
  if (!input) return startDirectly(command);
  const shell = free ?? new PooledShell(env);
  idle.delete(shell);
  return shell.run(command, words, input);
}
