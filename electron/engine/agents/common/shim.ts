// The one script that hooks call. It lies at the same place in every home folder and alone knows where we are
// installed, so no agent's config names a machine, a system or an install.
import { mkdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { DeskError } from '../../../../shared/api/errors';
import { ownCommand, ownProgram, whyPassing } from '../../../common/own-command';
import { dataFolder } from '../../../common/paths';
import { findProgram } from '../../../common/programs';
import { shellCommand, withVariable, type Shell } from '../../../common/shell';
import { isFolder, readSmallText } from '../../base/files';
import { whileHeld } from '../../base/held-files';
import { NotSavedError } from '../../base/store/write';
import { shimScript } from './shim-script';

/** From the home folder. PowerShell runs only a file with such an ending, and the other shells do not mind it. */
export const SHIM = '.handoff-desk/run.cmd';

export const shimPath = (): string => join(homedir(), SHIM);

/** What `~` can mean. On a managed Windows, Git Bash and Windows PowerShell may each take another folder for it. */
export function homeFolders(platform: NodeJS.Platform, env: NodeJS.ProcessEnv, home: string): string[] {
  const others = [env.HOME, env.HOMEDRIVE && env.HOMEPATH && env.HOMEDRIVE + env.HOMEPATH];
  return [...new Set([home, ...(platform === 'win32' ? others.flatMap((other) => other || []) : [])])];
}

const chosenDataFolder = (): string | null => (process.env.HANDOFF_DESK_HOME ? dataFolder() : null);

const ownScript = (): string =>
  shimScript({ ...ownProgram(), dataFolder: chosenDataFolder() }, process.platform, homedir());

const dataFolderIn = (script: string): string | undefined => /HANDOFF_DESK_HOME=.*/.exec(script)?.[0];

/** A shim with another data folder is changed only when the user asks. */
export function shimState(): 'none' | 'other-data' | 'other-install' | 'ours' {
  const [text, own] = [readSmallText(shimPath()), ownScript()];
  if (text === null) return 'none';
  return text === own ? 'ours' : dataFolderIn(text) === dataFolderIn(own) ? 'other-install' : 'other-data';
}

/** Whether what calls the shim reaches our data. */
export const isShimReady = (): boolean => ['ours', 'other-install'].includes(shimState());

export function refusePassingInstall(): void {
  const why = whyPassing();
  if (why) throw new DeskError('bad-input', `This copy of Handoff Desk is in a temporary location. ${why}`);
}

export async function writeShim(): Promise<void> {
  refusePassingInstall();
  const { default: writeFileAtomic } = await import('write-file-atomic');
  for (const home of homeFolders(process.platform, process.env, homedir()).filter(isFolder)) {
    const path = join(home, SHIM);
    try {
      await mkdir(dirname(path), { recursive: true, mode: 0o700 });
      await whileHeld(() => writeFileAtomic(path, ownScript(), { mode: 0o700 }));
    } catch (error) {
      if (home === homedir()) throw new NotSavedError(path, error);
    }
  }
}

/** What runs our command line on our data, for the user or an agent to type. */
export function typedCommand(shell: Shell): string {
  const folder = chosenDataFolder();
  const isOnPath = findProgram('handoff-desk') !== null;
  if (isOnPath && !folder) return 'handoff-desk';
  if (isShimReady()) return `~/${SHIM}`;
  const command = isOnPath ? 'handoff-desk' : shellCommand(ownCommand(), shell);
  return folder ? withVariable('HANDOFF_DESK_HOME', folder, command, shell) : command;
}
