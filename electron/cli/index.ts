import { exitOnceWritten } from './output';
import { runCommand } from './program';
import { handleSignals } from './signals';

export { createEngine } from '../engine';
export { recordTurn } from '../engine/turn';

export async function main(words: string[]): Promise<void> {
  handleSignals();
  process.exitCode = await runCommand(words);
  // Run by a package's `--cli`, this is Electron's main process, which stays until it is told to go.
  if ('type' in process) await exitOnceWritten();
}
