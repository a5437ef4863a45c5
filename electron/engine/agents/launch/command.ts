import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { isInside } from '../../../common/paths';
import { shellWord, type Shell } from '../../../common/shell';
import { realPath } from '../../base/files';
import type { Adapter } from '../common/adapter';

export interface Launch {
  folder: string;
  program: string;
  args: string[];
  /** Null takes one away. */
  variables?: Record<string, string | null>;
}

/** One line to paste. The program runs only if the folder could be entered. */
export function commandLine({ folder, program, args }: Launch, shell: Shell): string {
  const words = [program, ...args].map((word) => shellWord(word, shell)).join(' ');
  return shell === 'posix'
    ? `cd ${shellWord(folder, shell)} && ${words}`
    : `Set-Location -LiteralPath ${shellWord(folder, shell)}; if ($?) { & ${words} }`;
}

export function agentArguments(
  agent: Adapter,
  prompt: string,
  folder: string,
  handoffPath: string | null,
): string[] {
  const outside = handoffPath && !isInside(handoffPath, folder) ? dirname(handoffPath) : null;
  // The flag grants access, which for the home folder is far more than a handoff needs.
  const granted = outside && !isInside(realPath(homedir()), realPath(outside)) ? outside : null;
  // A leading dash would read as an option, and one bare word as a subcommand.
  return agent.launchArguments(/^-|^[\w-]+$/.test(prompt) ? `\n${prompt}` : prompt, granted);
}
