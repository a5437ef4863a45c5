import { installAgents } from '../agents';
import { bundle } from '../bundle';
import { prepareDesktop } from '../desktop';
import { runNode } from '../run-node';

const [asked, ...rest] = process.argv.slice(2);

async function inWindow(project: string): Promise<number> {
  await prepareDesktop(['xclip', 'xterm', 'gio']);
  return runNode(['node_modules/@playwright/test/cli.js', 'test', `--project=${project}`, ...rest]);
}

const SUITES: Record<string, () => number | Promise<number>> = {
  unit: () => runNode(['node_modules/vitest/vitest.mjs', 'run', ...rest]),
  e2e: () => inWindow('e2e'),
  agents: () => {
    // They drive xterm and a pseudo-terminal, and are skipped elsewhere.
    if (process.platform === 'linux') process.env.AGENT_PROGRAMS = installAgents();
    return inWindow('agents');
  },
  package: () => inWindow('package'),
};

await bundle();
let status = 0;
for (const name of asked ? [asked] : ['unit', 'e2e']) {
  const suite = SUITES[name];
  if (!suite) throw new Error('Usage: npm test [-- unit|e2e|agents|package [arguments for the runner]]');
  status = (await suite()) || status;
}
process.exit(status);
