// Terminals disagree on how to pass arguments, and Windows allows few, so all that a terminal gets is a script's path.
// Each script deletes itself, adds a pid to the launch's note as it starts the agent, and then the agent's exit code.
import { basename } from 'node:path';
import { powerShellString, shellWord } from '../../../common/shell';
import type { Launch } from './command';

interface ScriptPaths {
  script: string;
  note: string;
}

const posix = (...words: string[]): string => words.map((word) => shellWord(word, 'posix')).join(' ');

/** Interactive too, since that is when most profiles set up nvm and the like. C shells take -l only by itself. */
export const loginArguments = (shell: string, command: string): string[] => [
  ...(/^t?csh$/.test(basename(shell)) ? ['-i'] : ['-i', '-l']),
  '-c',
  command,
];

/** It runs itself again through the login shell, to get that shell's variables. `ownPath` only fills gaps in its PATH. */
export function posixScript(
  { folder, program, args, variables = {} }: Launch,
  { script, note }: ScriptPaths,
  { shell, ownPath }: { shell: string; ownPath: string },
): string {
  const start = 'echo $$ >> "$0" && cd -- "$1" && shift && exec "$@"';
  return [
    '#!/bin/sh',
    `[ "$1" = run ] || exec ${posix(shell, ...loginArguments(shell, `exec ${posix('/bin/sh', script, 'run')}`))}`,
    ...(ownPath ? [`export PATH="$PATH":${posix(ownPath)}`] : []),
    ...Object.entries(variables).map(([name, value]) =>
      value === null ? `unset ${name}` : `export ${name}=${posix(value)}`,
    ),
    'rm -f -- "$0"',
    `cd -- ${posix(folder)}`,
    posix('/bin/sh', '-c', start, note, folder, program, ...args),
    `echo $? >> ${posix(note)}`,
    `exec ${posix(shell)}`,
    '',
  ].join('\n');
}

/** Windows PowerShell 5.1 hands arguments to programs without escaping their quotes, so we do that for it. */
export function escapeForLegacyPowerShell(argument: string): string {
  const escaped = argument.replace(/(\\*)"/g, '$1$1\\"');
  return /\s/.test(argument) ? escaped.replace(/\\+$/, '$&$&') : escaped;
}

const powerShell = (...words: string[]): string =>
  words.map((word) => shellWord(word, 'powershell')).join(' ');

/** Without a byte order mark, Windows PowerShell would not read it as UTF-8. */
export function powerShellScript(
  { folder, program, args, variables = {} }: Launch,
  { script, note }: ScriptPaths,
): string {
  const addToNote = (value: string): string =>
    `Add-Content -Encoding Ascii -LiteralPath ${powerShell(note)} ${value}`;
  return [
    `\ufeffRemove-Item -LiteralPath ${powerShell(script)}`,
    "$PSNativeCommandArgumentPassing = 'Legacy'",
    ...Object.entries(variables).map(
      ([name, value]) => `$env:${name} = ${value === null ? '$null' : powerShellString(value)}`,
    ),
    addToNote('$PID'),
    '$code = 1',
    'try {',
    `  Set-Location -ErrorAction Stop -LiteralPath ${powerShell(folder)}`,
    `  & ${powerShell(program, ...args.map(escapeForLegacyPowerShell))}`,
    '  $code = [int]$LASTEXITCODE',
    `} finally { ${addToNote('$code')} }`,
    '',
  ].join('\n');
}

/**
 * npm installs a program as a script, which the default policy refuses to run. The policy is eased for this
 * process alone. The path goes as Base64, which holds nothing that cmd.exe would act on.
 */
export const powerShellArguments = (script: string): string[] => [
  '-ExecutionPolicy',
  'RemoteSigned',
  '-EncodedCommand',
  Buffer.from(`& ${powerShell(script)}`, 'utf16le').toString('base64'),
];
