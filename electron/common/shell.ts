export type Shell = 'posix' | 'powershell';

export const localShell = (): Shell => (process.platform === 'win32' ? 'powershell' : 'posix');

/** One word that the shell reads back as exactly `text`. */
export function shellWord(text: string, shell: Shell = localShell()): string {
  if (shell === 'posix') return /^[\w./:@%+,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  // PowerShell takes curly quotes for straight ones.
  return /^[a-z][\w./\\:-]*$/i.test(text) ? text : `'${text.replace(/['\u2018-\u201b]/g, '$&$&')}'`;
}
