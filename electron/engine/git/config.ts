import type { GitTarget } from './limit';
import { git } from './run';

export interface RepoConfig {
  /** `key=value` for each program that the repo's own config, not the user's, would have git run. */
  ownPrograms: string[];
  /** Settings, in any scope, that show files through another program. */
  diffPrograms: string[];
  hasMnemonicPrefix: boolean;
  remotes: string[];
}

const DIFF_PROGRAM = /^diff\.(external|.+\.(command|textconv))$/s;
const FILTER_PROGRAM = /^filter\..+\.(clean|smudge|process)$/s;

export async function readConfig(at: GitTarget): Promise<RepoConfig> {
  const { stdout } = await git(at, ['config', '--list', '--show-scope', '-z']);
  const fields = stdout.toString().split('\0');
  const config: RepoConfig = { ownPrograms: [], diffPrograms: [], hasMnemonicPrefix: false, remotes: [] };
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const isOwn = fields[index] === 'local' || fields[index] === 'worktree';
    const [key = '', ...lines] = (fields[index + 1] ?? '').split('\n');
    const value = lines.join('\n');
    if (DIFF_PROGRAM.test(key) && value) config.diffPrograms.push(key);
    if (isOwn && value && (DIFF_PROGRAM.test(key) || FILTER_PROGRAM.test(key)))
      config.ownPrograms.push(`${key}=${value}`);
    if (key === 'diff.mnemonicprefix') config.hasMnemonicPrefix = !/^(false|no|off|0)$/i.test(value);
    if (/^remote\..+\.url$/.test(key)) config.remotes.push(value);
  }
  if (process.env.GIT_EXTERNAL_DIFF) config.diffPrograms.push('diff.external');
  return config;
}
