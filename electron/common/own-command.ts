// How to call the command line of this very install, which need not be on anyone's PATH.
import { join } from 'node:path';
import { isInside } from './paths';
import { findProgram } from './programs';

export interface OwnProgram {
  /** The program and its first arguments. */
  words: string[];
  /** Then the program is Electron, and needs `AS_NODE`. Otherwise it is Node, and a script follows. */
  isPackage: boolean;
}

/** Makes Electron a plain Node. It must reach nothing else that we start, since any of that may be Electron too. */
export const AS_NODE = 'ELECTRON_RUN_AS_NODE';

/**
 * An AppImage is mounted in a new place each time, so the script is found from inside. Its launcher may put
 * --no-sandbox first, which Node refuses, unless that is among the arguments. There it stands where a script would.
 */
const APP_IMAGE_ARGUMENTS = [
  '-e',
  'require(path.join(process.execPath,"../resources/app.asar/dist/cli.cjs"))',
  '--',
  '--no-sandbox',
];

const MOVE_IT = 'Move Handoff Desk to Applications, and open it from there.';

/** Where an install runs from for a while only. */
const PASSING_PLACES: [RegExp, string][] = [
  [/^\/Volumes\/Handoff Desk[^/]*\/[^/]+\.app\//, `It runs from its disk image. ${MOVE_IT}`],
  [/\/AppTranslocation\//, `macOS runs it from a temporary copy. ${MOVE_IT}`],
  [/\/\.mount_[^/]+\//, "It runs from an AppImage's mount. Start the AppImage itself."],
  [
    /[\\/](_npx|dlx(-\d+)?|bunx-[^\\/]+)[\\/](.+[\\/])?node_modules[\\/]/,
    'It runs from the cache of npx or the like. Install it with npm install -g.',
  ],
];

/** Null outside a package. */
export const packageResources = (): string | null => /^(.*)[\\/]app\.asar[\\/]/.exec(__dirname)?.[1] ?? null;

/** An AppImage runs from a mount that is gone when it ends. Its variables can also be another program's. */
export function ownAppImage(): string | null {
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && isInside(__dirname, APPDIR) ? APPIMAGE : null;
}

/** Why no file should name the install at this path, and what to do about it. Null where it stays. */
export const whyPassing = (path: string = ownAppImage() ?? __dirname): string | null =>
  PASSING_PLACES.find(([place]) => place.test(path))?.[1] ?? null;

export function ownProgram(): OwnProgram {
  const [script, appImage] = [join(__dirname, 'cli.cjs'), ownAppImage()];
  if (appImage) return { words: [appImage, ...APP_IMAGE_ARGUMENTS], isPackage: true };
  if (packageResources()) return { words: [process.execPath, script], isPackage: true };
  // The command that opens the window tells it which Node that ran on.
  const node = process.versions.electron
    ? (process.env.HANDOFF_DESK_NODE ?? findProgram('node'))
    : process.execPath;
  return { words: [node ?? 'node', script], isPackage: false };
}

/** The same for a user to type. A package has a script in build/bin that sets the variable. */
export function ownCommand(): string[] {
  const resources = packageResources();
  if (ownAppImage()) return ['env', `${AS_NODE}=1`, ...ownProgram().words];
  if (!resources) return ownProgram().words;
  return [join(resources, 'bin', process.platform === 'win32' ? 'handoff-desk.cmd' : 'handoff-desk')];
}
