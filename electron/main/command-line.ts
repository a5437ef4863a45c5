// `--cli` has main run the command line. Hooks and aliases that an earlier release's AppImage gave out pass it.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { app } from 'electron';
import { causeOf } from '../common/errors';
import { dataFolder } from '../common/paths';

/** Null where the window is wanted. They follow `--`, so that Chromium takes none for its own. */
export function commandLineArguments(argv: string[]): string[] | null {
  const end = argv.indexOf('--');
  return end > 0 && argv.slice(0, end).includes('--cli') ? argv.slice(end + 1) : null;
}

export function runCommandLine(args: string[]): void {
  const program = join(__dirname, 'cli.cjs');
  app.setPath('userData', join(dataFolder(), 'electron'));
  // Electron would show a dialog, and wait.
  process.on('uncaughtException', (error) => {
    console.error(`handoff-desk: ${causeOf(error)}`);
    process.exit(2);
  });
  process.argv = [process.execPath, program, ...args];
  createRequire(program)(program);
}
