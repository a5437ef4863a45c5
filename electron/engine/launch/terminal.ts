import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { makeOwnFolder } from '../store/write';
import { DeskError } from '../../../shared/api/errors';
import { findProgram } from '../../common/programs';
import { encodedPowerShell, launchScript, type Launch } from './command';

const EARLY_FAILURE_MS = 400;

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

/** `start` opens the user's default terminal. Base64 holds nothing that cmd.exe would act on. */
export const windowsTerminalArguments = (launch: Launch): string[] => [
  '/d',
  '/c',
  'start',
  'powershell.exe',
  '-NoExit',
  '-EncodedCommand',
  encodedPowerShell(launch),
];

function findLinuxTerminal(chosen: string): string {
  const names = chosen
    ? [chosen]
    : [process.env.TERMINAL ?? '', ...Object.keys(LINUX_TERMINALS)].filter(Boolean);
  const terminal = names.map((name) => findProgram(name)).find(Boolean);
  if (!terminal)
    throw new DeskError(
      'desktop',
      `${chosen ? `The terminal ${chosen} was not found` : 'No terminal was found'}. Name one in Settings, or use Copy as command.`,
    );
  return terminal;
}

async function terminalCommand(
  launch: Launch,
  chosen: string,
  dataFolder: string,
): Promise<[string, string[]]> {
  if (process.platform === 'win32')
    return [process.env.ComSpec ?? 'cmd.exe', windowsTerminalArguments(launch)];
  const terminal = process.platform === 'darwin' ? '/usr/bin/open' : findLinuxTerminal(chosen);
  const script = join(dataFolder, 'launch', `${randomUUID()}.command`);
  await makeOwnFolder(dirname(script));
  await writeFile(script, launchScript(launch, process.env.PATH ?? ''), { mode: 0o700, flag: 'wx' });
  return [
    terminal,
    process.platform === 'darwin'
      ? macTerminalArguments(chosen, script)
      : linuxTerminalArguments(terminal, script),
  ];
}

export async function openInTerminal(launch: Launch, chosen: string, dataFolder: string): Promise<void> {
  const [terminal, args] = await terminalCommand(launch, chosen, dataFolder);
  // Not in the repo, where Windows would look first for powershell.exe.
  const child = spawn(terminal, args, { cwd: dataFolder, detached: true, stdio: 'ignore' });
  child.unref();
  const [code] = (await Promise.race([once(child, 'exit'), sleep(EARLY_FAILURE_MS, [0])])) as unknown[];
  if (code !== 0)
    throw new DeskError(
      'desktop',
      `${basename(terminal)} would not start. Name another terminal in Settings, or use Copy as command.`,
    );
}
