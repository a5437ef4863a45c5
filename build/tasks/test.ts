import { bundle } from '../bundle';
import { prepareDesktop } from '../desktop';
import { PLAYWRIGHT, runNode, VITEST } from '../run-node';

const [suite, ...rest] = process.argv.slice(2);
if (suite !== undefined && suite !== 'unit' && suite !== 'e2e') {
  throw new Error('Usage: npm test [-- unit|e2e [arguments for the runner]]');
}

await bundle();
let status = suite === 'e2e' ? 0 : runNode([...VITEST, ...rest]);
if (suite !== 'unit') {
  await prepareDesktop(['xclip', 'xterm', 'gio']);
  status = runNode([...PLAYWRIGHT, '--project=e2e', ...rest]) || status;
}
process.exit(status);
