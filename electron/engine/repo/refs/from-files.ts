// A shortcut for the plain layout, where each ref and each log is a file. It starts no process.
import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { once, upsert } from '../../../../shared/memo';
import { entriesOf, exists, linkStatOf, orNull, readRegular, readSmallText, statOf } from '../../base/files';
import { stampOf } from '../../base/stamps';
import type { Answers } from '../answers';
import { isRepoPath } from '../objects';
import type { Worktree } from '../worktrees';
import {
  endOfSecond,
  MAX_REFLOG_BYTES,
  ORIGIN_HEAD,
  originBranch,
  REPLACE_SPACE,
  type Head,
  type RefMove,
  type RefSource,
} from './source';

const HASH = /^[0-9a-f]{40,}/;
const LOG_LINE = /^([0-9a-f]{40,}) ([0-9a-f]{40,}) [^\t\n]*> (\d+) \S+\t?(.*)$/gm;
const PACKED_LINE = /^([0-9a-f]{40,}) (refs\/(?:heads|remotes\/origin|replace)\/.+)$/gm;
const MAX_ALIASES = 5;

const hashIn = (path: string): string | null => HASH.exec(readSmallText(path) ?? '')?.[0] ?? null;

/** Of a very long one, its newest part. */
function parseLog(path: string, stats: Stats): RefMove[] {
  const start = Math.max(stats.size - MAX_REFLOG_BYTES, 0);
  const text = orNull(() => readRegular(path, Infinity, { start, stats }).toString()) ?? '';
  return [...text.matchAll(LOG_LINE)].map(([, from = '', to = '', seconds, message = '']) => ({
    from,
    to,
    at: endOfSecond(seconds),
    message,
  }));
}

function parsePacked(path: string): Map<string, string> {
  const lines = (readSmallText(path, Infinity) ?? '').matchAll(PACKED_LINE);
  return new Map([...lines].map(([, hash = '', ref = '']) => [ref, hash]));
}

function namesUnder(folder: string, prefix = ''): string[] {
  return entriesOf(folder).flatMap((entry) =>
    entry.isDirectory()
      ? namesUnder(join(folder, entry.name), `${prefix}${entry.name}/`)
      : prefix + entry.name,
  );
}

/** Null for a link, a branch that stands for another, a damaged ref, and the stub of a repo that keeps a reftable. */
function plainHead(key: string, gitDir: string): Head | null {
  const path = join(gitDir, 'HEAD');
  const text = (linkStatOf(path)?.isFile() && readSmallText(path)) || '';
  const commit = HASH.exec(text)?.[0];
  if (commit) return { branch: null, commit };
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(text)?.[1];
  if (!branch) return null;
  const loose = readSmallText(join(key, 'refs', 'heads', branch));
  return loose === null || HASH.test(loose) ? { branch, commit: null } : null;
}

/** Null unless the layout is known to be plain. It reads each file at most once. */
export function refsFromFiles(key: string, worktrees: Worktree[], answers: Answers): RefSource | null {
  const heads = new Map<string, Head | null>();
  const head: RefSource['head'] = ({ gitDir }) => upsert(heads, gitDir, () => plainHead(key, gitDir));
  if (!worktrees.every(head) || exists(join(key, 'reftable'))) return null;

  const parsed = <T>(path: string, parse: (path: string, stats: Stats) => T): T | null => {
    const stats = statOf(path);
    return stats && answers.get(path, stampOf(stats), () => parse(path, stats));
  };
  const packed = once(() => parsed(join(key, 'packed-refs'), parsePacked) ?? new Map<string, string>());
  const [headLogs, logs] = [new Map<string, RefMove[]>(), new Map<string, RefMove[]>()];
  const looseRefs = new Map<string, string | null>();
  const loose = (ref: string): string | null =>
    upsert(looseRefs, ref, () => (isRepoPath(ref) ? readSmallText(join(key, ref)) : null));
  const targetOf = (ref: string): string | undefined => /^ref: (.+)/.exec(loose(ref) ?? '')?.[1];
  const tipOf = (ref: string, aliases = 0): string | null => {
    const target = aliases < MAX_ALIASES && targetOf(ref);
    if (target) return tipOf(target, aliases + 1);
    return HASH.exec(loose(ref) ?? '')?.[0] ?? packed().get(ref) ?? null;
  };
  const branchLogs = join(key, 'logs', 'refs', 'heads');
  return {
    head,
    tipOf,
    passingRef: ({ gitDir }, name) => hashIn(join(gitDir, name)),
    headLog: ({ gitDir }) =>
      upsert(headLogs, gitDir, () => parsed(join(gitDir, 'logs', 'HEAD'), parseLog) ?? []),
    originHead: () => originBranch(targetOf(ORIGIN_HEAD)),
    replacements() {
      const folder = join(key, REPLACE_SPACE);
      const loose = exists(folder) ? namesUnder(folder, `${REPLACE_SPACE}/`) : [];
      const refs = [...loose, ...packed().keys()].filter((ref) => ref.startsWith(REPLACE_SPACE));
      return refs.map((ref) => ref + tipOf(ref)).join();
    },
    loggedBranches: once(() => namesUnder(branchLogs)),
    branchLog: (branch) =>
      upsert(logs, branch, () => (isRepoPath(branch) && parsed(join(branchLogs, branch), parseLog)) || []),
  };
}
