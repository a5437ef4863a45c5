import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { readHandoff } from '../../electron/engine/tasks/read/handoff';
import { cli } from './cli';
import { TEST_HASH } from './world';

/** The path of mstack's check-handoff.mjs. Without it, our own copy of its rules judges alone. */
const CHECKER = process.env.MSTACK_CHECKER;

export function expectValid(file: string) {
  expect(readHandoff(file).handoff).toMatchObject(
    TEST_HASH
      ? { problems: [{ message: expect.stringContaining('HEAD as 40') }] }
      : { problems: [], passesOwnChecker: true },
  );
  if (!CHECKER) return;
  // Without --resume it wants the recorded branch checked out, which that of a parked session is not.
  const isParked = readFileSync(file, 'utf8').includes('was not checked out when this was written');
  const args = [CHECKER, file, ...(isParked ? ['--resume'] : [])];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' }).stdout).toMatch(/^handoff check passed/m);
}

/** Runs `new --from`, and gives the valid handoff that it wrote. */
export async function continued(target: string, ...more: string[]) {
  const { out, err, code } = await cli.run('new', '--from', target, ...more);
  // mstack's checker knows only SHA-1, and we say so.
  const known = TEST_HASH ? /^Masked .*\n|^.*HEAD as 40 lowercase.*\n/gm : /^Masked .*\n/;
  expect({ err: err.replace(known, ''), code }).toEqual({ err: '', code: 0 });
  const file = out.trim();
  expectValid(file);
  const text = readFileSync(file, 'utf8');
  return { file, text, err, section: (name) => text.split(`\n## ${name}\n`)[1].split('\n## ')[0] };
}
