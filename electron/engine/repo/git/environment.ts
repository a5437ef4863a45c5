import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { findProgram } from '../../../common/programs';
import { GitError } from './errors';

const DEFAULT_TIMEOUT_MS = 20_000;

/** Left by a hook or an alias, these would point git at another repo or change what a path means. */
const INHERITED =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|CONFIG_PARAMETERS|SHALLOW_FILE|GRAFT_FILE|\w+_PATHSPECS)$/;

/** Together with the environment below, these keep git from writing, fetching or running a hook, and its output plain. */
export const READ_ONLY_CONFIG = [
  'core.fsmonitor=false',
  'core.hooksPath=/dev/null',
  // Newer versions of git also take hooks from the config.
  'hook.post-index-change.enabled=false',
  'diff.autoRefreshIndex=false',
  'log.showSignature=false',
  'i18n.logOutputEncoding=UTF-8',
  'protocol.allow=never',
];

function buildEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_TERMINAL_PROMPT: '0',
    LC_ALL: 'C',
  };
}

let built: { key: string; env: NodeJS.ProcessEnv } | null = null;

/** Built once for each home and PATH, since reading all of process.env is slow. */
export function gitEnvironment(): NodeJS.ProcessEnv {
  const key = `${process.env.HOME} ${process.env.PATH}`;
  if (built?.key !== key) built = { key, env: buildEnvironment() };
  return built.env;
}

/** How long git may stay silent before we kill it. */
export const gitTimeoutMs = (): number =>
  Number(process.env.HANDOFF_DESK_GIT_TIMEOUT_MS) || DEFAULT_TIMEOUT_MS;

export function usualGitPaths(platform: NodeJS.Platform, env: NodeJS.ProcessEnv): string[] {
  if (platform !== 'win32') return [];
  return [
    env.ProgramFiles,
    env['ProgramFiles(x86)'],
    env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs'),
  ].flatMap((folder) => (folder ? [join(folder, 'Git', 'cmd', 'git.exe')] : []));
}

/** Without the developer tools, macOS's /usr/bin/git only opens an installer. */
function isInstallerStub(path: string): boolean {
  return (
    process.platform === 'darwin' &&
    path === '/usr/bin/git' &&
    spawnSync('/usr/bin/xcode-select', ['-p']).status !== 0
  );
}

let found: { searchPath: string | undefined; program: string } | null = null;

export function gitProgram(): string {
  const searchPath = process.env.PATH;
  if (found && found.searchPath === searchPath) return found.program;
  const program = ['git', ...usualGitPaths(process.platform, process.env)]
    .map((name) => findProgram(name))
    .find(Boolean);
  if (!program || isInstallerStub(program)) throw new GitError({ kind: 'no-git' });
  found = { searchPath, program };
  return program;
}
