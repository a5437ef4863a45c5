import { bundle } from '../bundle';
import { prepareDesktop } from '../desktop';
import { runNode } from '../run-node';

if (process.platform !== 'linux')
  throw new Error('The benchmark reads memory and CPU from /proc, so it needs Linux.');
await bundle();
await prepareDesktop();
process.exit(runNode(['--import', 'tsx', 'tests/bench/index.ts', ...process.argv.slice(2)]));
