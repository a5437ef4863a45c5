import { hasDisplay } from '../../electron/cli/runtime';
import { bundle } from '../bundle';
import { ensureLinuxPackages } from '../linux-packages';
import { runNode } from '../run-node';

await bundle();
if (hasDisplay()) ensureLinuxPackages();
process.exit(runNode(['dist/cli.cjs', ...process.argv.slice(2)]));
