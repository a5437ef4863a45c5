import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { hasDisplay } from '../../electron/cli/runtime';
import { bundle } from '../bundle';
import { prepareDesktop } from '../desktop';
import { runNode } from '../run-node';

await bundle();
// npm runs us in the clone, and relative paths are meant from where the user typed them.
const [cli, typedIn, words] = [resolve('dist/cli.cjs'), process.env.INIT_CWD ?? '.', process.argv.slice(2)];
const opensWindow = words.every(
  (word, index) =>
    existsSync(resolve(typedIn, word)) ||
    word.startsWith('--remote') ||
    words[index - 1] === '--remote-debugging-port',
);
if (opensWindow && hasDisplay()) await prepareDesktop();
process.chdir(typedIn);
process.exit(runNode([cli, ...words]));
