// For tests that depend on whether the disk ignores case. `npm test -- platforms` runs them on one that does.
import { existsSync, mkdtempSync, realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Repo } from '../../build/scenario/repo';
import { world } from './setup';
import { secondMachine } from './transfer';

export const isCaseBlind = () => existsSync(world.path('HOME'));

/** Whether a name may be any bytes. A disk that ignores Unicode form takes only Unicode. */
export const takesAnyName = () => process.platform === 'linux' && !isCaseBlind();

/** Whether there is also a disk that minds case. */
export const hasBothDisks = () => isCaseBlind() && Boolean(process.env.TEST_CASE_SENSITIVE_TMP);

export const machineThatMindsCase = () =>
  secondMachine(realpathSync(mkdtempSync(join(process.env.TEST_CASE_SENSITIVE_TMP, 'hd-'))));

/** By way of a third name, which every disk can do. */
export function respell(repo: Repo, from: string, to: string) {
  renameSync(repo.file(from), repo.file('between'));
  renameSync(repo.file('between'), repo.file(to));
}

export function respellStaged(repo: Repo, from: string, to: string) {
  repo.git('mv', from, 'between');
  repo.git('mv', 'between', to);
}

/** What a commit of everything would hold. The repo's own index stays as it is. */
export function wouldCommit(repo: Repo) {
  const env = { GIT_INDEX_FILE: join(mkdtempSync(world.path('index-')), 'index') };
  repo.bytes(['read-tree', repo.git('write-tree')], env);
  repo.bytes(['-c', 'core.safecrlf=false', '-c', 'core.ignoreStat=false', 'add', '-A'], env);
  return repo.bytes(['ls-files', '--stage'], env).toString();
}

/**
 * The disk of `npm test -- platforms` is slow, closed to other users, counts whole seconds, keeps no times of
 * birth and may misname a process's folder. A Mac's or Windows' own is none of that.
 */
export const IS_STAND_IN_DISK = Boolean(process.env.TEST_CASE_SENSITIVE_TMP);
