import { exitOnceWritten } from './output';
import { runCommand } from './program';
import { handleSignals } from './signals';

export { createEngine } from '../engine';

export async function main(words: string[]): Promise<void> {
  handleSignals();
  process.exitCode = await runCommand(words);
  // In a package this is Electron, which stays until it is told to go.
  if (process.versions.electron) await exitOnceWritten();
}
