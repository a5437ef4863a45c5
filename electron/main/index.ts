import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, dialog } from 'electron';
import * as z from 'zod/mini';
import { causeOf } from '../common/errors';
import { dataFolder } from '../common/paths';
import { PAGE_FLAGS } from '../common/v8-flags';
import { commandLineArguments, runCommandLine } from './command-line';
import { confinePages } from './page';
import { run } from './run';
import { filesIn } from './startup';

function main(): void {
  const userData = join(dataFolder(), 'electron');
  mkdirSync(userData, { recursive: true, mode: 0o700 });
  app.setPath('userData', userData);

  // Chromium reorders a second instance's arguments, so it sends its files along by themselves.
  const files = filesIn(process.argv, process.defaultApp === true, process.cwd());
  if (!app.requestSingleInstanceLock({ files })) return app.exit();

  app.commandLine.appendSwitch('js-flags', PAGE_FLAGS);
  app.setAppUserModelId('app.handoff-desk');
  confinePages();
  const running = run();
  const open = (paths: string[]): void => void running.then((openFiles) => openFiles(paths));
  app.on('second-instance', (_event, _argv, _folder, sent) =>
    open(z.object({ files: z.array(z.string()) }).safeParse(sent).data?.files ?? []),
  );
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  if (files.length > 0) open(files);
}

try {
  const args = commandLineArguments(process.argv);
  if (args) runCommandLine(args);
  else main();
} catch (error) {
  dialog.showErrorBox(
    'Handoff Desk cannot start',
    `${dataFolder()} cannot be used: ${causeOf(error)}. Set HANDOFF_DESK_HOME to another folder.`,
  );
  app.exit(2);
}
