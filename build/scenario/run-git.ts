// Node starts a program by forking itself, and in a process that holds the engine that took a fifth of the tests'
// time. So on Linux one small shell starts git for us. Pipes with names let us wait for it without the event loop.
import { execFileSync, spawn } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, readSync, writeFileSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** It tidies up when we end, however that comes. */
const LOOP =
  'while read -r _; do (. ./job) <input >output 2>errors; echo $?; done <asked >answered; rm -r "$PWD"';
/** Read now, since a test moves it to a folder that goes with the test. */
const TEMP = tmpdir();

let shell: { file: (name: string) => string; asked: number; answered: number } | undefined;

function startShell(): NonNullable<typeof shell> {
  const cwd = mkdtempSync(join(TEMP, 'git-shell-'));
  const file = (name: string): string => join(cwd, name);
  const env = { PATH: '/usr/bin:/bin' };
  execFileSync('mkfifo', ['asked', 'answered'], { cwd, env });
  spawn('/bin/sh', ['-c', LOOP], { cwd, env, stdio: 'ignore', detached: true }).unref();
  return { file, asked: openSync(file('asked'), 'w'), answered: openSync(file('answered'), 'r') };
}

const quoted = (words: string[]): string =>
  words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ');

/** Gives what git prints, and throws if it fails. */
export function runGit(args: string[], cwd: string, env: NodeJS.ProcessEnv, input = ''): Buffer {
  if (process.platform !== 'linux')
    return execFileSync('git', args, { cwd, env, input, stdio: 'pipe', maxBuffer: 1 << 30 });
  const { file, asked, answered } = (shell ??= startShell());
  const settings = Object.entries(env).flatMap(([name, value]) =>
    value !== undefined && /^[a-z_]\w*$/i.test(name) ? `${name}=${value}` : [],
  );
  writeFileSync(file('input'), input);
  writeFileSync(file('job'), `export ${quoted(settings)} && cd ${quoted([cwd])} && exec git ${quoted(args)}`);
  writeSync(asked, '\n');
  const code = Buffer.alloc(4);
  if (code.toString('ascii', 0, readSync(answered, code)) !== '0\n')
    throw new Error(`Command failed: git ${args.join(' ')}\n${readFileSync(file('errors'), 'utf8')}`);
  return readFileSync(file('output'));
}
