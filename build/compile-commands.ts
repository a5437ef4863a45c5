// V8 compiles a function when it is first called. So the usual commands are run once, and their code is kept.
import { spawnSync } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { findProgram } from '../electron/common/programs';
import { withScratch } from '../electron/engine/base/new-files';
import { isolatedEnv, Repo, writeFile } from './scenario/repo';
import { stateOf, writeMstack } from './scenario/mstack';

/** Only the Node that built them can use these files. */
export const COMPILED = ['dist/commands.v8', 'dist/hook.v8'];

/** Each run starts from the last one's code, and adds to it. */
const RUNNER = `
  const { scripts } = require(${JSON.stringify(resolve('dist/cli.cjs'))});
  process.on('exit', () => scripts.forEach((script, path) => require('node:fs').writeFileSync(path, script.createCachedData())));`;

export async function compileCommands(): Promise<void> {
  if (!findProgram('git')) return;
  await withScratch(async (scratch) => {
    const root = await realpath(scratch);
    const env = isolatedEnv(root);
    const home = join(root, 'home');
    const repo = Repo.init(join(home, 'code', 'shop'), env, { 'a.txt': 'one\n' });
    repo.git('switch', '-qc', 'parked');
    const parked = writeMstack(home, stateOf(repo.write({ 'b.txt': 'new\n' })), { title: 'Parked' });
    repo.commit('Add a file');
    repo.git('switch', '-q', 'main');
    const inSync = writeMstack(home, stateOf(repo.write({ 'a.txt': 'two\n' })));

    const runner = writeFile(join(root, 'runner.cjs'), RUNNER);
    const run = (args: string[], event?: string): unknown =>
      spawnSync(process.execPath, [runner, ...args], {
        cwd: repo.path,
        env,
        input: JSON.stringify({ hook_event_name: event, cwd: repo.path, session_id: 'one' }),
      });
    run(['hook', 'claude'], 'SessionStart');
    for (const args of [['list', '--json'], ['check', parked], ['check', inSync], ['list']]) run(args);
    repo.write({ 'a.txt': 'three\n' });
    run(['hook', 'claude'], 'Stop');
    run(['status']);
    run(['hook', 'claude'], 'SessionStart');
  });
}
