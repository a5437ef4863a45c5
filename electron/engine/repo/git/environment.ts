import { join } from 'node:path';

const DEFAULT_TIMEOUT_MS = 20_000;

/** Left by a hook or an alias, these would point git at another repo or change what a path means. */
const INHERITED =
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|NAMESPACE|PREFIX|CONFIG|CONFIG_PARAMETERS|SHALLOW_FILE|GRAFT_FILE|\w+_PATHSPECS)$/;

/**
 * A folder that cannot come to be, since it lies below a file. git-lfs installs its hooks there whenever it runs, and
 * on Windows it would take /dev/null for a folder in the checkout.
 */
const NO_HOOKS = join(process.execPath, 'no-hooks');

/** Together with the environment below, these keep git from writing, fetching or running a hook, and its output plain. */
export const readOnlyConfig = (isInWsl: boolean): string[] => [
  'core.fsmonitor=false',
  `core.hooksPath=${isInWsl ? '/dev/null' : NO_HOOKS}`,
  // Newer versions of git also take hooks from the config.
  'hook.post-index-change.enabled=false',
  'diff.autoRefreshIndex=false',
  'log.showSignature=false',
  'i18n.logOutputEncoding=UTF-8',
  'protocol.allow=never',
];

/** Git's defaults, for the settings that would change what a comparison finds. */
export const DEFAULT_CONFIG = [
  'core.bigFileThreshold=512m',
  'diff.algorithm=myers',
  'diff.ignoreSubmodules=untracked',
  'diff.interHunkContext=0',
  'diff.renameLimit=1000',
  'log.follow=false',
];

export const OWN_VARIABLES = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_NO_LAZY_FETCH: '1',
  GIT_TERMINAL_PROMPT: '0',
  LC_ALL: 'C',
};

/**
 * This option is as old as the oldest git that we support, so an older one refuses every call, where it might have
 * answered some wrongly. That costs no process. The setting itself changes nothing.
 */
export const VERSION_PROBE = '--config-env=gui.gcWarning=GIT_OPTIONAL_LOCKS';

function buildEnvironment(): NodeJS.ProcessEnv {
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name))),
    ...OWN_VARIABLES,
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
