import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { world } from '../helpers/setup';
import { CLI } from '../helpers/world';

/** In `script`, `hd` is the command line and $FILE a handoff whose diff is 2 MB. */
function shell(script: string) {
  const { repo, file } = world.snapshotted();
  repo.write({ 'b.txt': 'a long line of text\n'.repeat(100_000) });
  const env = { ...world.env, NODE: process.execPath, CLI, FILE: file };
  return spawnSync('bash', ['-o', 'pipefail', '-c', `hd() { "$NODE" "$CLI" "$@"; }; ${script}`], {
    cwd: repo.path,
    env,
    encoding: 'utf8',
  });
}

describe.runIf(process.platform === 'linux')('output that cannot be written', () => {
  test.each(['list', 'list --json', 'check "$FILE"', 'prompt', 'diff "$FILE"', 'fingerprint .', '--help'])(
    'makes %s exit 2 and name the cause',
    (command) => {
      expect(shell(`hd ${command} > /dev/full`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('could not be written: the disk is full'),
      });
    },
  );

  test('is a failure also when only its end does not fit', () => {
    const { status, stderr } = shell('ulimit -f 1500; trap "" XFSZ; hd diff "$FILE" > ../cut.patch');
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('output could not be') });
  });

  test('is no failure when the reader has closed the pipe', () => {
    expect(shell('hd diff "$FILE" | head -n 1')).toMatchObject({ status: 0, stderr: '' });
  });
});
