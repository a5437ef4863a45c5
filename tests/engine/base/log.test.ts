import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { log, logFile, MAX_LOG_BYTES, traceOf } from '../../../electron/common/log';
import { maskCautiously } from '../../../electron/common/masking/cautious';
import { cli } from '../../helpers/cli';
import { world } from '../../helpers/setup';
import { FAKE_TOKEN, isPosix } from '../../helpers/world';

const logged = () => readFileSync(logFile(), 'utf8');

test('a git call that fails is logged with its arguments, repo and cause', async () => {
  const { repo, file } = world.dirty();
  repo.write({ '.git/index': 'junk' });
  await cli.run('check', file);
  expect(logged()).toMatch(/git \S+ .* failed \(git-failed, exit 128\) fatal: .*index/);
  // A temp folder's own name may look like a key.
  expect(logged()).toContain(` in ${maskCautiously(repo.path)} failed`);
});

test.runIf(isPosix)("what a filter prints of a file's contents is not logged", async () => {
  const repo = world.repo('shop', { '.gitattributes': '*.txt filter=x\n', 'a.txt': 'one\n' });
  const file = world.handoff(repo.write({ 'a.txt': 'the family recipe\n' }));
  repo.git('config', '--global', 'filter.x.clean', world.script('filter', 'cat >&2; exit 1'));
  repo.git('config', '--global', 'filter.x.required', 'true');
  await cli.run('check', file);
  expect(logged()).toContain('filter-failed');
  expect(logged()).not.toContain('recipe');
});

test('an unexpected error is traced without its message, which could quote a file', () => {
  const trace = traceOf(new SyntaxError('Unexpected text:\n    at the family recipe'));
  expect(trace).toMatch(/^SyntaxError +at .*log\.test/);
  expect(trace).not.toContain('recipe');
});

test('an event is one line, free of secrets and control codes', () => {
  log(`first\nsecond ${FAKE_TOKEN} \x1b[2J`);
  expect(logged()).toMatch(/^\S+ first second •••••• [^\p{Cc}]*\n$/u);
});

test('a repeated event is logged once', () => {
  for (const took of ['1 ms', '2 ms']) log('It was slow:', took);
  expect(logged()).toMatch(/^\S+ It was slow: 1 ms\n$/);
});

test('the log keeps the newest events in two files of a bounded size', () => {
  for (let index = 0; index < 2000; index++) log(`Event ${index} ${'word '.repeat(1000)}`);
  const folder = dirname(logFile());
  const sizes = readdirSync(folder).map((name) => statSync(join(folder, name)).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(MAX_LOG_BYTES + 1100);
  expect(logged()).toContain('Event 1999');
});

test('a log that cannot be written fails nothing', async () => {
  const { repo, file } = world.dirty();
  repo.write({ '.git/index': 'junk' });
  world.write(dirname(logFile()), 'a file in the way');
  expect((await cli.check(file)).drift.summary).toMatch(/^Git failed/);
});
