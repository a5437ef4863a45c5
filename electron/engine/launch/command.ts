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
