// This folder holds the only code that writes to a repo. It adds objects, a branch and a worktree, and takes those back.
import { gitEnvironment, gitTimeoutMs } from '../../repo/git/environment';
import type { GitTarget } from '../../repo/git/limit';
import { spawnGit, type GitOptions, type GitResult } from '../../repo/git/spawn';

export interface WriteTarget extends GitTarget {
  /** Hooks that the config defines. */
  hooks: string[];
  /** Filters that may not run. */
  barredFilters: string[];
}

/** A large checkout is silent for long. */
const TIMEOUT_FACTOR = 30;

const CONFIG = [
  'core.splitIndex=false',
  'submodule.recurse=false',
  'core.safecrlf=false',
  // Git would never look at the files that are laid over the checkout.
  'core.ignoreStat=false',
  // A checkout is built deeper than it will lie.
  'core.longpaths=true',
  // Relative paths would have git add an extension to the repo's config.
  'worktree.useRelativePaths=false',
];

/** As variables, since `-c` cannot spell a name that holds an equals sign. */
function turnedOff({ hooks, barredFilters }: WriteTarget): NodeJS.ProcessEnv {
  const settings = [
    ...hooks.map((name) => [`hook.${name}.enabled`, 'false']),
    ...barredFilters.flatMap((name) => [
      ...['clean', 'smudge', 'process'].map((step) => [`filter.${name}.${step}`, '']),
      [`filter.${name}.required`, 'false'],
    ]),
  ];
  const first = Number(gitEnvironment().GIT_CONFIG_COUNT) || 0;
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: `${first + settings.length}` };
  for (const [index, [key, value]] of settings.entries()) {
    env[`GIT_CONFIG_KEY_${first + index}`] = key;
    env[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return env;
}

/** It runs no hook and fetches nothing: neither a partial clone's files nor those of Git LFS. */
export function writeWithGit(at: WriteTarget, args: string[], options: GitOptions = {}): Promise<GitResult> {
  return spawnGit(at, args, {
    ...options,
    config: [...CONFIG, ...(options.config ?? [])],
    env: { ...turnedOff(at), GIT_ALLOW_PROTOCOL: 'none', GIT_LFS_SKIP_SMUDGE: '1', ...options.env },
    timeoutMs: gitTimeoutMs() * TIMEOUT_FACTOR,
  });
}
