export type Shell = 'posix' | 'powershell';

export const localShell = (): Shell => (process.platform === 'win32' ? 'powershell' : 'posix');

/** That of the agent which started us. On Windows, one that works in Git Bash runs its hooks there too. */
export const callersShell = (
  platform: NodeJS.Platform = process.platform,
  env: NodeJS.ProcessEnv = process.env,
): Shell => (platform === 'win32' && !env.MSYSTEM ? 'powershell' : 'posix');

/** PowerShell takes curly quotes for straight ones. */
export const powerShellString = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;

/** One word that the shell reads back as exactly `text`. */
export function shellWord(text: string, shell: Shell = localShell()): string {
  if (shell === 'posix') return /^[\w./:@%+,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  return /^[a-z][\w./\\:-]*$/i.test(text) ? text : powerShellString(text);
}

/** A command that the shell runs with exactly these words. PowerShell would take a quoted program for a string. */
export function shellCommand(words: string[], shell: Shell): string {
  const line = words.map((word) => shellWord(word, shell)).join(' ');
  return shell === 'powershell' && line.startsWith("'") ? `& ${line}` : line;
}

export const withVariable = (name: string, value: string, command: string, shell: Shell): string =>
  shell === 'posix'
    ? `${name}=${shellWord(value, shell)} ${command}`
    : `$env:${name} = ${powerShellString(value)}; ${command}`;
