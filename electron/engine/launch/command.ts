import { shellWord, type Shell } from '../../common/shell';

export interface Launch {
  folder: string;
  program: string;
  args: string[];
}

/** One line to paste. The program runs only if the folder could be entered. */
export function commandLine({ folder, program, args }: Launch, shell: Shell): string {
  const words = [program, ...args].map((word) => shellWord(word, shell)).join(' ');
  return shell === 'posix'
    ? `cd ${shellWord(folder, shell)} && ${words}`
    : `Set-Location -LiteralPath ${shellWord(folder, shell)}; if ($?) { & ${words} }`;
}

/** Terminals disagree on how to pass arguments, so all that they are given is the path of this script. */
export function launchScript(launch: Launch, searchPath: string): string {
  return [
    '#!/bin/sh',
    'rm -f -- "$0"',
    `export PATH=${shellWord(searchPath, 'posix')}`,
    commandLine(launch, 'posix'),
    'exec "${SHELL:-/bin/sh}"',
    '',
  ].join('\n');
}

/** Windows PowerShell 5.1 hands arguments to programs without escaping their quotes, so we do that for it. */
export function escapeForLegacyPowerShell(argument: string): string {
  const escaped = argument.replace(/(\\*)"/g, '$1$1\\"');
  return /\s/.test(argument) ? escaped.replace(/\\+$/, '$&$&') : escaped;
}

export function encodedPowerShell(launch: Launch): string {
  const line = commandLine({ ...launch, args: launch.args.map(escapeForLegacyPowerShell) }, 'powershell');
  return Buffer.from(line, 'utf16le').toString('base64');
}
