import { existsSync, readFileSync, rmSync } from 'node:fs';
import { expect } from './window';

/** Stand-in agents that only a login shell's PATH has, and that record their folder and arguments. */
export function installAgents(world, ...agents) {
  const record = world.path('record');
  for (const agent of agents)
    world.script(
      `agents/${agent}`,
      `printf '%s\\0' "$(pwd -P)" ${agent} "$@" > '${record}.tmp'; [ -t 0 ] && printf terminal >> '${record}.tmp'; mv '${record}.tmp' '${record}'; kill $PPID`,
    );
  world.write('home/.bash_profile', `echo Welcome; export PATH='${world.path('agents')}':$PATH`);
  const started = async () => {
    await expect.poll(() => existsSync(record)).toBe(true);
    const fields = readFileSync(record, 'utf8').split('\0');
    rmSync(record);
    return fields;
  };
  return {
    started,
    record,
    env: {
      SHELL: '/bin/bash',
      TERMINAL: 'xterm',
      PATH: world.pathWith('git', 'xterm', 'rm', 'mv', 'printenv', 'sh'),
    },
  };
}
