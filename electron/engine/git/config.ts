import type { GitTarget } from './limit';
import { git } from './run';

export interface RepoConfig {
  /** `key=value` for each program that the repo's own config, not the user's, would have git run. */
  ownPrograms: string[];
  /** The names of the filters among those. */
  ownFilters: string[];
  /** The names of the hooks that the config defines, in any scope. */
  hooks: string[];
  /** Settings, in any scope, that show files through another program. */
  diffPrograms: string[];
  hasMnemonicPrefix: boolean;
  remotes: { name: string; url: string }[];
}

const DIFF_PROGRAM = /^diff\.(external|.+\.(command|textconv))$/s;
const FILTER_PROGRAM = /^filter\.(.*)\.(?:clean|smudge|process)$/s;

export async function readConfig(at: GitTarget): Promise<RepoConfig> {
  const { stdout } = await git(at, ['config', '--list', '--show-scope', '-z']);
  const fields = stdout.toString().split('\0');
  const config: RepoConfig = {
    ownPrograms: [],
    ownFilters: [],
    hooks: [],
    diffPrograms: [],
    hasMnemonicPrefix: false,
    remotes: [],
  };
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const isOwn = fields[index] === 'local' || fields[index] === 'worktree';
    const [key = '', ...lines] = (fields[index + 1] ?? '').split('\n');
    const value = lines.join('\n');
    if (DIFF_PROGRAM.test(key) && value) config.diffPrograms.push(key);
    if (isOwn && value && (DIFF_PROGRAM.test(key) || FILTER_PROGRAM.test(key)))
      config.ownPrograms.push(`${key}=${value}`);
    if (isOwn && value) config.ownFilters.push(...(FILTER_PROGRAM.exec(key)?.slice(1) ?? []));
    config.hooks.push(...(/^hook\.(.*)\.command$/s.exec(key)?.slice(1) ?? []));
    if (key === 'diff.mnemonicprefix') config.hasMnemonicPrefix = !/^(false|no|off|0)$/i.test(value);
    const remote = /^remote\.(.+)\.url$/.exec(key)?.[1];
    if (remote) config.remotes.push({ name: remote, url: value });
  }
  if (process.env.GIT_EXTERNAL_DIFF) config.diffPrograms.push('diff.external');
  return config;
}
