// How the app is started: by the user with files, or by the system at login.
import { resolve } from 'node:path';

export const AT_LOGIN = '--at-login';

/** Run from source, Electron's first argument is the app's own folder. */
export function filesIn(argv: string[], isFromSource: boolean, cwd: string): string[] {
  return argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .slice(isFromSource ? 1 : 0)
    .map((path) => resolve(cwd, path));
}

export const loginCommand = (
  path: string,
  sourceFolder: string | null,
): { path: string; args: string[] } => ({
  path,
  args: [...(sourceFolder ? [sourceFolder] : []), AT_LOGIN],
});

/** The Desktop Entry format unescapes a line twice: as a string, then as a command. */
export function autostartEntry({ path, args }: { path: string; args: string[] }): string {
  const word = (text: string): string =>
    `"${text
      .replace(/["`$\\]/g, '\\$&')
      .replaceAll('\\', '\\\\')
      .replaceAll('%', '%%')}"`;
  return [
    '[Desktop Entry]',
    'Type=Application',
    'Name=Handoff Desk',
    `Exec=${[path, ...args].map(word).join(' ')}`,
    '',
  ].join('\n');
}

/** An entry that exists, with the command of `fresh`. The desktop keeps its own switches in it, such as Hidden. */
export const withCommandOf = (entry: string, fresh: string): string =>
  entry.replace(/^Exec=.*"--at-login"$/m, (old) => /^Exec=.*$/m.exec(fresh)?.[0] ?? old);
