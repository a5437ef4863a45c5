import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { localPath } from '../../common/system/path-forms';
import { sha256 } from '../base/digest';
import type { GitTarget } from './git/limit';
import { git } from './git/run';

export interface RepoConfig {
  /** `key=value` for each program that the repo's own config, not the user's, would have git run. */
  ownPrograms: string[];
  /** The names of the filters among those. */
  ownFilters: string[];
  /** The names of the hooks that the config defines, in any scope. */
  hooks: string[];
  /** Settings, in any scope, that show files through another program. */
  diffPrograms: string[];
  /** The `core` section in lower case, by key. A key with no value is `true`. */
  core: Record<string, string>;
  hasMnemonicPrefix: boolean;
  /** Whether `git diff` leaves out even a submodule's move to another commit. */
  hidesSubmodules: boolean;
  /** Whether git accepts the repo, and its files lie beside its `.git`. */
  isPlain: boolean;
  /** Those outside the repo that hold its settings, or the rules that they name. */
  files: string[];
  remotes: { name: string; url: string }[];
  /** Of all its settings. */
  digest: string;
}

const DIFF_PROGRAM = /^diff\.(external|.+\.(command|textconv))$/s;
const FILTER_PROGRAM = /^filter\.(.*)\.(?:clean|smudge|process)$/s;

/** Git reads these if they are there. */
function usualFiles(): string[] {
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'git');
  return [
    join(homedir(), '.gitconfig'),
    ...['config', 'ignore', 'attributes'].map((name) => join(folder, name)),
  ];
}

export async function readConfig(at: GitTarget): Promise<RepoConfig> {
  const { stdout } = await git(at, ['config', '--list', '--show-scope', '--show-origin', '-z'], {
    isAsConfigured: true,
  });
  const fields = stdout.toString().split('\0');
  const config: Omit<RepoConfig, 'files' | 'isPlain' | 'digest'> = {
    ownPrograms: [],
    ownFilters: [],
    hooks: [],
    diffPrograms: [],
    core: {},
    hasMnemonicPrefix: false,
    hidesSubmodules: false,
    remotes: [],
  };
  const files = new Set(usualFiles());
  const own = new Map<string, string>();
  for (let index = 0; index + 2 < fields.length; index += 3) {
    const isOwn = fields[index] === 'local' || fields[index] === 'worktree';
    const [key = '', ...lines] = (fields[index + 2] ?? '').split('\n');
    const value = lines.join('\n');
    files.add(localPath((fields[index + 1] ?? '').replace(/^file:/, ''), at.root));
    if (isOwn) own.set(key, value);
    if (key === 'core.excludesfile' || key === 'core.attributesfile') files.add(localPath(value, at.root));
    if (DIFF_PROGRAM.test(key) && value) config.diffPrograms.push(key);
    if (isOwn && value && (DIFF_PROGRAM.test(key) || FILTER_PROGRAM.test(key)))
      config.ownPrograms.push(`${key}=${value}`);
    if (isOwn && value) config.ownFilters.push(...(FILTER_PROGRAM.exec(key)?.slice(1) ?? []));
    config.hooks.push(...(/^hook\.(.*)\.command$/s.exec(key)?.slice(1) ?? []));
    if (key.startsWith('core.'))
      config.core[key.slice('core.'.length)] = lines.length > 0 ? value.toLowerCase() : 'true';
    if (key === 'diff.mnemonicprefix') config.hasMnemonicPrefix = !/^(false|no|off|0)$/i.test(value);
    if (key === 'diff.ignoresubmodules') config.hidesSubmodules = value === 'all';
    const remote = /^remote\.(.+)\.url$/.exec(key)?.[1];
    if (remote) config.remotes.push({ name: remote, url: value });
  }
  if (process.env.GIT_EXTERNAL_DIFF) config.diffPrograms.push('diff.external');
  const isPlain = own.get('core.bare') === 'false' && !own.has('core.worktree');
  return { ...config, isPlain, digest: sha256(stdout), files: [...files].filter((file) => isAbsolute(file)) };
}
