import { spawnSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { snapshotted } from '../helpers/desk';
import { world } from '../helpers/setup';
import { CLI, FAKE_TOKEN, sample } from '../helpers/world';

/** In `script`, `hd` is the command line and $FILE a handoff whose diff is 2 MB. */
async function shell(script: string) {
  const { repo, file } = await snapshotted();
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
    async (command) => {
      expect(await shell(`hd ${command} > /dev/full`)).toMatchObject({
        status: 2,
        stderr: expect.stringContaining('could not be written: the disk is full'),
      });
    },
  );

  test('is a failure also when only its end does not fit', async () => {
    const { status, stderr } = await shell('ulimit -f 1500; trap "" XFSZ; hd diff "$FILE" > ../cut.patch');
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining('output could not be') });
  });

  test('is no failure when the reader has closed the pipe', async () => {
    expect(await shell('hd diff "$FILE" | head -n 1')).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('a handoff and a commit that hold control characters and a secret', () => {
  const nasty = `\x1b]0;x\x07\x9b2J\u202e\x7f ${FAKE_TOKEN}`;

  async function nastyHandoff() {
    const { repo, file } = await snapshotted('shop', {
      title: `A title that fills the whole file name ${nasty}`,
      next: nasty,
      question: nasty,
      gate: nasty,
    });
    repo.commit(`S${nasty}`, { 'b.txt': 'b' });
    return file;
  }

  function expectHarmless(...args: string[]) {
    const { out, err } = world.cli(...args);
    const printed = (out + err).replaceAll('\n', '').replaceAll('\t', '');
    expect(printed).not.toMatch(/\p{Control}/u);
    expect(printed).not.toContain('\u202e');
    expect(printed).not.toContain('ghp_');
  }

  test('bring neither to the terminal, by any command', async () => {
    const file = await nastyHandoff();
    const pasted = world.write('x.handoff', sample('handoff-file.txt').replace('first.', nasty.slice(0, 13)));
    const calls = [
      ['list'],
      ['list', '--json'],
      ['check', file],
      ['check', file, '--json'],
      ['prompt', file],
      ['prompt', pasted],
      ['check', 'no\x1bfile'],
    ];
    for (const args of calls) expectHarmless(...args);
  });

  test('keep their control characters in JSON, escaped', async () => {
    expect(world.check(await nastyHandoff()).title).toContain('\x7f');
  });
});
