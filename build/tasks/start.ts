import { existsSync } from 'node:fs';
import { hasDisplay } from '../../electron/cli/runtime';
import { bundle } from '../bundle';
import { prepareDesktop } from '../desktop';
import { runNode } from '../run-node';

await bundle();
const opensWindow = process.argv.slice(2).every((word) => existsSync(word) || word.startsWith('--remote'));
if (opensWindow && hasDisplay()) await prepareDesktop();
process.exit(runNode(['dist/cli.cjs', ...process.argv.slice(2)]));
