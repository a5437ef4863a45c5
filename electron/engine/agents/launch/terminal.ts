import { basename } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import { localPath } from '../../../common/system/path-forms';
import { findProgram } from '../../../common/programs';
import { powerShellArguments } from './scripts';

export interface Terminal {
  program: string;
  /** As the user knows it. */
  name: string;
  argumentsFor: (script: string) => string[];
}

/** In the order that we try them, each with what precedes the program that it is to run. */
const LINUX_TERMINALS: Record<string, string[]> = {
  'xdg-terminal-exec': [],
  'x-terminal-emulator': ['-e'],
  'gnome-terminal': ['--'],
  ptyxis: ['--'],
  konsole: ['-e'],
  'xfce4-terminal': ['-x'],
  'mate-terminal': ['-x'],
  terminator: ['-x'],
  ghostty: ['-e'],
  kitty: [],
  alacritty: ['-e'],
  wezterm: ['start', '--'],
  foot: [],
  xterm: ['-e'],
};

export const linuxTerminalArguments = (terminal: string, script: string): string[] => [
  ...(LINUX_TERMINALS[basename(terminal)] ?? ['-e']),
  '/bin/sh',
  script,
];

export const macTerminalArguments = (app: string, script: string): string[] => [
  '-a',
  app || 'Terminal',
  script,
];

/** `start` opens the user's default terminal. */
export const windowsTerminalArguments = (script: string): string[] => [
  ...['/d', '/c', 'start', 'powershell.exe', '-NoExit'],
  ...powerShellArguments(script),
];

/** `setting` is empty for the system's own. */
export function findTerminal(setting: string, searchPath: string): Terminal {
  const chosen = localPath(setting);
  if (process.platform === 'win32')
    return {
      program: process.env.ComSpec ?? 'cmd.exe',
      name: 'PowerShell',
      argumentsFor: windowsTerminalArguments,
    };
  if (process.platform === 'darwin')
    return {
      program: '/usr/bin/open',
      name: chosen || 'Terminal',
      argumentsFor: (script) => macTerminalArguments(chosen, script),
    };
  const names = chosen
    ? [chosen]
    : [process.env.TERMINAL ?? '', ...Object.keys(LINUX_TERMINALS)].filter(Boolean);
  const program = names.map((name) => findProgram(name, searchPath)).find(Boolean);
  if (!program)
    throw new DeskError(
      'desktop',
      `${chosen ? `The terminal ${chosen} was not found` : 'No terminal was found'}. Name one in Settings, or use Copy as command.`,
    );
  return {
    program,
    name: basename(program),
    argumentsFor: (script) => linuxTerminalArguments(program, script),
  };
}
