export type Shell = 'posix' | 'powershell';

export const localShell = (): Shell => (process.platform === 'win32' ? 'powershell' : 'posix');

/** PowerShell takes curly quotes for straight ones. */
export const powerShellString = (text: string): string => `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;

/** One word that the shell reads back as exactly `text`. */
export function shellWord(text: string, shell: Shell = localShell()): string {
  if (shell === 'posix') return /^[\w./:@%+,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  return /^[a-z][\w./\\:-]*$/i.test(text) ? text : powerShellString(text);
}
