import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '../helpers/window';
import { expectMainJob } from './main-job';

/** As from a user's shell, without what this test run's own npm has put in the environment. */
function npm(cwd: string, ...args: string[]) {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(?!config_(registry|cache|userconfig))/i.test(name),
    ),
  );
  return execFileSync('npm', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
}

const SOURCES = {
  "npm pack's tarball": (world) => [
    world.path(npm('.', 'pack', '--silent', '--pack-destination', world.root).trim()),
  ],
  // This installs the last commit, not the working tree.
  'a git URL': () => [`git+${pathToFileURL('.')}`],
};

for (const [name, source] of Object.entries(SOURCES)) {
  test(`installed from ${name}, handoff-desk opens the window and lists`, async ({ world }) => {
    const prefix = world.path('prefix');
    mkdirSync(prefix);
    npm(world.root, 'install', '--global', '--prefix', prefix, ...source(world));
    const program = join(prefix, 'bin', 'handoff-desk');
    // Where the official download is out of reach, the install has only the override to go by.
    const env = {
      NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS,
      XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    };
    await expectMainJob(world, program, [], env);
    expect(execFileSync(program, ['list'], { env: world.env, encoding: 'utf8' })).toMatch(
      /Fix the export\n.*WORK LOST/,
    );
  });
}

test('in a clone, npm start takes a relative path from where it was typed', ({ world }) => {
  const { repo } = world.dirty();
  const args = ['--prefix', process.cwd(), 'start', '--silent', '--', 'status', '../shop'];
  const env = { ...world.env, npm_config_update_notifier: 'false' };
  expect(execFileSync('npm', args, { cwd: repo.path, env, encoding: 'utf8' })).toContain('Fix the export');
});
