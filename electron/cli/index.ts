import { exitOnceWritten } from './output';
import { runCommand } from './program';
import { handleSignals } from './signals';

handleSignals();

void runCommand(process.argv.slice(2)).then(async (code) => {
  process.exitCode = code;
  // In a package this is Electron, which stays until it is told to go.
  if (process.versions.electron) await exitOnceWritten();
});
