// The engine's tests on other gits and disks, and the command line under Wine. Each part installs what it needs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { delimiter } from 'node:path';
import { fromCondaForge } from '../cache';
import { NEWEST_GIT } from '../reftable-git';
import { withCaseBlindDisk } from './case-blind-disk';
import { Unavailable } from './unavailable';
import { withWine } from './wine';

const OLDEST_GIT = '2.31';
const TOO_OLD_GIT = '2.30';
/** Of the engine's tests, this one is slow and never starts git. */
const ENGINE = ['tests/engine', '--exclude', '**/any-input.test.ts'];

type Run = (env: NodeJS.ProcessEnv, tests: string[]) => Promise<number>;

function gitFolder(version: string): string {
  const folder = fromCondaForge('git', version);
  if (!folder) throw new Unavailable(`git ${version} comes through micromamba`);
  return folder;
}

const withGit = (version: string): NodeJS.ProcessEnv => ({
  PATH: gitFolder(version) + delimiter + process.env.PATH,
});

const PARTS: Record<string, (run: Run) => Promise<number>> = {
  'oldest-git': (run) => run({ ...withGit(OLDEST_GIT), TEST_TOO_OLD_GIT: gitFolder(TOO_OLD_GIT) }, ENGINE),
  'newest-git': (run) => run(withGit(NEWEST_GIT), ENGINE),
  reftable: (run) => run({ ...withGit(NEWEST_GIT), TEST_REF_FORMAT: 'reftable' }, ENGINE),
  sha256: (run) => run({ ...withGit(NEWEST_GIT), TEST_HASH: 'sha256' }, ENGINE),
  'case-blind': (run) =>
    withCaseBlindDisk((folder) => run({ TMPDIR: folder, TEST_CASE_SENSITIVE_TMP: tmpdir() }, ENGINE)),
  wine: (run) => withWine((env) => run(env, ['tests/wine'])),
};

/** `args` may name parts, and the rest go to the runner in place of a part's own tests. */
export async function testPlatforms(runner: string[], args: string[]): Promise<number> {
  const [named, rest] = [args.filter((arg) => arg in PARTS), args.filter((arg) => !(arg in PARTS))];
  const run: Run = async (env, tests) => {
    const words = [...runner, ...(rest.length > 0 ? rest : tests)];
    const child = spawn(process.execPath, words, { stdio: 'inherit', env: { ...process.env, ...env } });
    await once(child, 'close');
    return child.exitCode ?? 1;
  };
  const outcomes: string[] = [];
  let hasFailed = false;
  for (const [name, part] of Object.entries(PARTS)) {
    if (named.length > 0 && !named.includes(name)) continue;
    console.error(`\nPlatforms: ${name}`);
    try {
      const isPassed = (await part(run)) === 0;
      hasFailed ||= !isPassed;
      outcomes.push(`${name}: ${isPassed ? 'passed' : 'FAILED'}`);
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      outcomes.push(`${name}: skipped, since ${error.message}`);
    }
  }
  console.error(`\n${outcomes.join('\n')}`);
  return Number(hasFailed);
}
