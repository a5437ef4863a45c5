import { hasDisplay } from '../../electron/cli/runtime';
import { installAgents } from '../agents';
import { bundle } from '../bundle';
import { prepareDesktop, startXvfb } from '../desktop';
import { testPlatforms } from '../platforms';
import { reftableGitFolder } from '../reftable-git';
import { currentArchive } from '../release';
import { runNode } from '../run-node';

const [asked, ...rest] = process.argv.slice(2);

function unit(): string[] {
  process.env.REFTABLE_GIT_FOLDER = reftableGitFolder() ?? '';
  return ['node_modules/vitest/vitest.mjs', 'run'];
}

async function inWindow(project: string): Promise<string[]> {
  const hadDisplay = hasDisplay();
  await prepareDesktop(['xclip', 'xterm', 'gio', 'pkill']);
  // A display has one clipboard and one focus, so each worker needs its own.
  if (!hadDisplay && project === 'e2e')
    process.env.TEST_DISPLAYS = [process.env.DISPLAY, await startXvfb(), await startXvfb()].join(' ');
  return ['node_modules/@playwright/test/cli.js', 'test', `--project=${project}`];
}

/** Each prepares the machine, and gives its runner. */
const SUITES: Record<string, () => string[] | Promise<string[]>> = {
  unit,
  e2e: () => inWindow('e2e'),
  agents: () => {
    // They drive xterm and a pseudo-terminal, and are skipped elsewhere.
    if (process.platform === 'linux') process.env.AGENT_PROGRAMS = installAgents();
    return inWindow('agents');
  },
  package: () => {
    if (!currentArchive() && runNode(['build/run.mjs', 'package', 'tar.gz']) !== 0)
      throw new Error('There is no package to test.');
    return inWindow('package');
  },
};

async function run(): Promise<number> {
  if (!asked) return Math.max(runNode(unit()), runNode(await inWindow('e2e')));
  if (asked === 'platforms') return testPlatforms(unit(), rest);
  const suite = SUITES[asked];
  if (!suite)
    throw new Error('Usage: npm test [-- unit|e2e|agents|package|platforms [arguments for the runner]]');
  return runNode([...(await suite()), ...rest]);
}

await bundle();
process.exit(await run());
