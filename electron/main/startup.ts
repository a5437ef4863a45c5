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

export function loginCommand(
  execPath: string,
  sourceFolder: string | null,
  env: NodeJS.ProcessEnv,
): { path: string; args: string[] } {
  // An AppImage runs from a mount that is gone by the next login.
  return { path: env.APPIMAGE ?? execPath, args: [...(sourceFolder ? [sourceFolder] : []), AT_LOGIN] };
}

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
