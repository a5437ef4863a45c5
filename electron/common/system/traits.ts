// What differs between the systems by a value alone. docs/systems.md names the few places that differ by more.
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Traits {
  /** Where a program keeps a user's data. */
  dataHome: (env: NodeJS.ProcessEnv) => string;
  /** The temp folder that agents write to, whatever TMPDIR says. */
  systemTemp: () => string;
  /** Whether a program can be killed with all that it started. */
  hasProcessGroups: boolean;
  /** Whether an app from the desktop always lacks the PATH of the user's shell. */
  lacksLoginPath: boolean;
  /** Of a program's file. No .cmd shims: cmd.exe would parse the arguments a second time. */
  programEndings: string[];
  /** Where git is installed, for an app that was started without the user's PATH. */
  gitFolders: (env: NodeJS.ProcessEnv) => string[];
  /** Whether one watch covers a whole tree. */
  watchesTrees: boolean;
  /** They are shared with the user's editor, so we take no more. */
  maxWatches: number;
  /** How long a rename may fail only because another program has the file open. */
  heldFileMs: number;
  /** What to do about a folder that the system refuses us. */
  refusalFix: string;
}

const LINUX: Traits = {
  dataHome: (env) => env.XDG_DATA_HOME || join(homedir(), '.local', 'share'),
  systemTemp: () => '/tmp',
  hasProcessGroups: true,
  lacksLoginPath: false,
  programEndings: [''],
  gitFolders: () => [],
  watchesTrees: false,
  maxWatches: 16_384,
  heldFileMs: 0,
  refusalFix: 'Give your user the right to read and enter it',
};

const MACOS: Traits = {
  ...LINUX,
  dataHome: () => join(homedir(), 'Library', 'Application Support'),
  lacksLoginPath: true,
  gitFolders: () => ['/opt/homebrew/bin', '/usr/local/bin', '/opt/local/bin'],
  watchesTrees: true,
  // Past 4,096 paths, FSEvents fails for all of them.
  maxWatches: 4000,
  refusalFix:
    'Allow it in System Settings > Privacy & Security > Files & Folders, for Handoff Desk or for the terminal that starts it',
};

const WINDOWS: Traits = {
  dataHome: (env) => env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local'),
  systemTemp: tmpdir,
  hasProcessGroups: false,
  lacksLoginPath: false,
  programEndings: ['.exe', '.ps1'],
  gitFolders: (env) =>
    [
      env.ProgramFiles,
      env['ProgramFiles(x86)'],
      env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs'),
    ].flatMap((folder) => (folder ? join(folder, 'Git', 'cmd') : [])),
  watchesTrees: true,
  maxWatches: 16_384,
  heldFileMs: 5000,
  refusalFix: "Give your user the right to read it, on the Security tab of the folder's Properties",
};

export const traitsOf = (platform: NodeJS.Platform = process.platform): Traits =>
  platform === 'darwin' ? MACOS : platform === 'win32' ? WINDOWS : LINUX;
