import { homedir } from 'node:os';
import { join } from 'node:path';
import { hasDisplay } from '../../electron/cli/runtime';
import { bundle } from '../bundle';
import { stageDemo } from '../demo';
import { prepareDesktop } from '../desktop';
import { runNode } from '../run-node';
import { isolatedEnv } from '../scenario/repo';
import { throwawayFolder } from '../scenario/throwaway';

await bundle();
// Before the home changes, since Electron is cached under the real one.
if (hasDisplay()) await prepareDesktop();
const env = {
  XAUTHORITY: join(homedir(), '.Xauthority'),
  ...isolatedEnv(throwawayFolder()),
} as NodeJS.ProcessEnv;
stageDemo(env);
console.error(
  `The demo's repos are in ${join(env.HOME ?? '', 'code')}. Edit one and watch its badge. All is removed when you quit.`,
);
process.exit(runNode(['dist/cli.cjs', ...process.argv.slice(2)], env));
