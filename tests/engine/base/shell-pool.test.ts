import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startProgram } from '../../../electron/engine/base/shell-pool';
import { world } from '../../helpers/setup';
import { isPosix } from '../../helpers/world';

function run(program, args, rest = {}) {
  const [out, err] = [[], []];
  return new Promise((resolve) => {
    const onEnd = (code) => resolve({ code, out: Buffer.concat(out), err: Buffer.concat(err).toString() });
    startProgram({
      program,
      args,
      folder: world.root,
      env: world.env,
      onStdout: (chunk) => out.push(chunk),
      onStderr: (chunk) => err.push(chunk),
      onEnd,
      ...rest,
    });
  });
}

describe.runIf(isPosix)('a job', () => {
  test('gets its arguments, folder and variables as the same text, and nothing in them runs', async () => {
    const folder = world.path(` $(touch ran) \\ '"`);
    mkdirSync(folder);
    const program = world.script('echo.sh', `printf '%s\\0' "$(pwd -P)" "$EXTRA" "$@"`);
    const text = fc
      .array(fc.constantFrom(...` '"\\$\`;&|*=-\n\té`, '--', '$(touch ran)'), { maxLength: 5 })
      .map((parts) => parts.join(''));
    const property = fc.asyncProperty(fc.array(text, { maxLength: 4 }), text, async (args, EXTRA) => {
      const { out } = await run(program, args, { folder, extraEnv: { EXTRA } });
      expect(out.toString().split('\0').slice(0, -1)).toEqual([folder, EXTRA, ...args]);
    });
    await fc.assert(property, { seed: 3, numRuns: 300 });
    expect((await run(program, [])).out.toString()).toBe(`${world.root}\0\0`);
    expect(existsSync(`${folder}/ran`)).toBe(false);
  });

  test('gives back every byte, whatever the length, and its own exit code', async () => {
    for (const size of [0, 1, 34, 35, 36, 65_500, 65_536, 3_000_000]) {
      const bytes = randomBytes(size);
      const { code, out, err } = await run('/bin/sh', [
        '-c',
        'cat "$0"; echo failed >&2; exit 3',
        world.write('bytes', bytes),
      ]);
      expect([code, out.equals(bytes), err]).toEqual([3, true, 'failed\n']);
    }
  });

  test('gets its input as the same text, and nothing in that runs', async () => {
    const input = fc
      .array(fc.constantFrom(...` '"\\$\`\n\n\n\té\0`, 'END', '$input', '$(touch ran)'), { maxLength: 8 })
      .map((parts) => parts.join(''));
    const property = fc.asyncProperty(input, fc.constantFrom('\n', '\n', ''), async (text, end) => {
      expect((await run('/bin/cat', [], { input: [text, end] })).out.toString()).toBe(text + end);
    });
    await fc.assert(property, { seed: 3, numRuns: 300 });
    expect(existsSync(world.path('ran'))).toBe(false);
  });

  test('sees its own environment, whatever the job before it had', async () => {
    const seen = async (more) =>
      `${(await run('/bin/sh', ['-c', 'echo "${ONE-unset} ${TWO-unset}"'], { env: { ...world.env, ...more } })).out}`;
    expect(await seen({ ONE: 'a' })).toBe('a unset\n');
    expect(await seen({ ONE: 'b', TWO: 'c' })).toBe('b c\n');
    expect(await seen({ TWO: 'd' })).toBe('unset d\n');
  });

  test('that leaves its input unread does not pass it to the next', async () => {
    await run('/bin/true', [], { input: ['left\n'] });
    expect((await run('/bin/cat', [])).out.toString()).toBe('');
  });

  test('says when its program or folder is missing', async () => {
    expect((await run(world.path('nothing'), [])).code).toBe('missing');
    expect((await run('/bin/sh', [], { folder: world.path('nowhere') })).code).toBe('missing');
  });
});
