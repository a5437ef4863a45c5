// Starts the app with its compiled code kept between runs, which only works for a file loaded after this one.
import module, { createRequire } from 'node:module';
import { join } from 'node:path';
import { dataFolder } from '../engine/system/paths';

// Electron's Node has this. Our types are those of Node 20, which the command line must run on.
(module as unknown as { enableCompileCache(folder: string): void }).enableCompileCache(
  join(dataFolder(), 'cache', 'code'),
);
createRequire(__filename)('./app.cjs');
