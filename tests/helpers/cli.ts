// The command line in this process, which costs a third of a process of its own. `world.cli` starts the real one.
import { vi } from 'vitest';
import { runCommand } from '../../electron/cli/program';

async function run(...args: string[]) {
  const [stdout, stderr] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const written = ({ mock }) => Buffer.concat(mock.calls.map(([chunk]) => Buffer.from(chunk)));
  try {
    const code = await runCommand(args);
    return { code, out: written(stdout).toString(), err: written(stderr).toString(), bytes: written(stdout) };
  } finally {
    for (const spy of [stdout, stderr]) spy.mockRestore();
  }
}

async function check(target: string) {
  const { out, err, code } = await run('check', target, '--json');
  if (!out) throw new Error(`check printed nothing (exit ${code}): ${err}`);
  return { ...JSON.parse(out), code };
}

const list = async (...args: string[]) => JSON.parse((await run('list', '--json', ...args)).out).handoffs;

const titles = async (...args: string[]) => (await list(...args)).map(({ title }) => title).sort();

export const cli = { run, check, list, titles };
