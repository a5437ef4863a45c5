// How to call the command line of this very install, which need not be on anyone's PATH.
import { join } from 'node:path';
import { isInside } from './paths';
import { findProgram } from './programs';

/** A package's program runs the command line when it gets this switch. build/bin has the scripts that pass it. */
export const CLI_SWITCH = '--cli';

/** No page is ever loaded then, so Chromium needs neither a display nor a sandbox. */
const HEADLESS_SWITCHES = [
  '--no-sandbox',
  '--no-zygote',
  '--ozone-platform=headless',
  '--disable-gpu',
  '--log-level=3',
];

/** Null outside a package. */
export const packageResources = (): string | null => /^(.*)[\\/]app\.asar[\\/]/.exec(__dirname)?.[1] ?? null;

/** An AppImage runs from a mount that is gone when it ends. Its variables can also be another program's. */
export function ownAppImage(): string | null {
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && isInside(__dirname, APPDIR) ? APPIMAGE : null;
}

export function ownCommand(): string[] {
  const resources = packageResources();
  if (resources && !ownAppImage())
    return [join(resources, 'bin', process.platform === 'win32' ? 'handoff-desk.cmd' : 'handoff-desk')];
  return ownProgram();
}

/** The same without a script, for starting it with no shell. */
export function ownProgram(): string[] {
  if (packageResources()) return [ownAppImage() ?? process.execPath, ...HEADLESS_SWITCHES, CLI_SWITCH, '--'];
  // The command that opens the window tells it which Node that ran on.
  const node = process.versions.electron
    ? (process.env.HANDOFF_DESK_NODE ?? findProgram('node'))
    : process.execPath;
  return [node ?? 'node', join(__dirname, 'cli.cjs')];
}
