import { DeskError } from '../../../../shared/api/errors';
import { wslPathOf } from '../../../common/system/path-forms';
import { isFolder, refusedAbove } from '../../base/files';
import type { GitFault } from '../../model/obstacle';
import { messageOf, wordFault } from './faults';

/** The call that failed. */
interface GitCall {
  args: string[];
  stderr: string;
  /** Null if git did not end by itself, or if that is not known. */
  exitCode: number | null;
}

export class GitError extends DeskError {
  constructor(
    readonly fault: GitFault,
    /** Null where git was not run. */
    readonly call: GitCall | null = null,
  ) {
    super('git', messageOf(wordFault(fault)));
  }
}

/** As git says it, as dash and bash do for a command with arguments, and for `git lfs` without git-lfs. */
const MISSING_PROGRAM = [
  /^(?:error|fatal): cannot (?:run|exec|spawn) '?(.+?)'?: No such file or directory/m,
  /: ([^:\n]+): (?:command )?not found$/m,
  /: line \d+: ([^:\n]+): No such file or directory$/m,
];
const MISSING_SUBCOMMAND = /^git: '(.+)' is not a git command/m;

/** Why git cannot run in a folder. Null where it can. */
export function folderFault(folder: string): GitFault | null {
  const refused = refusedAbove(folder);
  if (refused) return { kind: 'refused-folder', folder: refused };
  return isFolder(folder) ? null : { kind: 'no-folder', folder };
}

/** Reads git's complaint, which the runner keeps in English. */
export function faultIn(folder: string, stderr: string): GitFault {
  const { distribution } = wslPathOf(folder) ?? {};
  if (stderr.includes('unknown option: --config-env')) return { kind: 'old-git', distribution };
  if (distribution && /execvpe\W+git\b/.test(stderr)) return { kind: 'no-git', distribution };
  if (stderr.includes('dubious ownership')) return { kind: 'dubious-ownership', folder };
  if (stderr.includes('not a git repository')) return { kind: 'not-a-repo', folder };
  if (stderr.includes('must be run in a work tree')) return { kind: 'bare' };

  const program =
    MISSING_PROGRAM.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean) ??
    MISSING_SUBCOMMAND.exec(stderr)?.[1]?.replace(/^/, 'git-');
  if (program) return { kind: 'missing-program', program };
  const filter = /^fatal: .*filter '(.+)' failed$|^error: .*subprocess '(.+)' failed$/m.exec(stderr);
  if (filter) return { kind: 'filter-failed', filter: filter[1] ?? filter[2] ?? '' };

  const cause =
    /^(?:fatal|error): (.*)/m.exec(stderr)?.[1] ?? (stderr.trim().split('\n')[0] || 'it gave no reason');
  return { kind: 'git-failed', cause };
}
