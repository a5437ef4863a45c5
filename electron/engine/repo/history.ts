import type { Commit, CommitRange } from '../../../shared/handoff';
import { upsert } from '../../../shared/memo';
import { pathFromBytes } from '../base/path-bytes';
import { gitText } from './git/client';
import type { GitTarget } from './git/limit';
import { git, literal } from './git/run';
import { batchesOf } from './objects';

export interface LoggedCommit {
  sha: string;
  parents: string[];
  time: number;
  paths: string[];
}

const MAX_REVISION_ARGUMENTS = 50;
const MAX_REVERTS = 1000;
const NAMES_FORMAT = ['--format=%x01%H %ct %P', '--name-only', '-z', '--no-renames', '--no-color', '--root'];

const rangeOf = ({ from, to }: CommitRange): string => (from ? `${from}..${to}` : to);

/** The full hash of the commit that `ref`, which may come from a handoff, names. */
export async function resolveCommit(at: GitTarget, ref: string): Promise<string | null> {
  if (ref.startsWith('-') || ref.includes('\0') || ref.length > 1024) return null;
  const args = ['rev-parse', '--verify', '-q', '--end-of-options', `${ref}^{commit}`];
  const { stdout, code } = await git(at, args, { accept: [0, 1, 128] });
  const sha = stdout.toString().trim();
  return code === 0 && /^[0-9a-f]+$/.test(sha) ? sha : null;
}

function readNames(stdout: Buffer): LoggedCommit[] {
  return pathFromBytes(stdout)
    .split('\x01')
    .slice(1)
    .map((record) => {
      const [header = '', ...names] = record.split('\0');
      const [sha = '', time, ...parents] = header.trim().split(' ');
      return {
        sha,
        parents,
        time: Number(time) * 1000,
        paths: names.map((name) => name.replace(/^\n/, '')).filter(Boolean),
      };
    });
}

/** Newest first, with the paths that each commit touches. Hashes in `except` may be gone from the repo. */
export async function logPaths(
  at: GitTarget,
  revisions: string[],
  { most, except = [], paths = [] }: { most: number; except?: string[]; paths?: string[] },
): Promise<LoggedCommit[]> {
  const excluded = except.map((sha) => `^${sha}`);
  const input = excluded.length > MAX_REVISION_ARGUMENTS ? [`${excluded.join('\n')}\n`] : undefined;
  const args = [
    'log',
    ...NAMES_FORMAT,
    '--diff-merges=first-parent',
    `-${most}`,
    '--full-history',
    '--ignore-missing',
    ...revisions,
    ...(input ? ['--stdin'] : excluded),
    '--',
    ...paths.map(literal),
  ];
  const { stdout } = await git(at, args, { input });
  return readNames(stdout);
}

/** By path, the commit that last changed it. A merge counts only where it differs from all its parents. */
export async function lastCommitsOf(
  at: GitTarget,
  head: string,
  paths: string[],
): Promise<Map<string, { sha: string; time: number }>> {
  const found = new Map<string, { sha: string; time: number }>();
  for (let sought of batchesOf(paths)) {
    while (sought.length > 0) {
      // The limit lets git stop before it has walked all of history.
      const args = ['log', `-${sought.length}`, '-c', ...NAMES_FORMAT, head, '--', ...sought.map(literal)];
      const commits = readNames((await git(at, args)).stdout);
      for (const { sha, time, paths: changed } of commits)
        for (const path of changed) upsert(found, path, () => ({ sha, time }));
      const rest = sought.filter((path) => !found.has(path));
      sought = commits.length < sought.length || rest.length === sought.length ? [] : rest;
    }
  }
  return found;
}

/** By the commit that was reverted, the one after `floor` that says it did so. */
export async function revertsIn(
  at: GitTarget,
  tips: string[],
  floor: string | null,
): Promise<Map<string, string>> {
  const args = [
    'log',
    '--no-color',
    '--format=%x01%H %b',
    '-F',
    '--grep=This reverts commit ',
    `-${MAX_REVERTS}`,
  ];
  const { stdout } = await git(at, [...args, ...tips, ...(floor ? [`^${floor}`] : []), '--']);
  return new Map(
    stdout
      .toString()
      .split('\x01')
      .flatMap((record) =>
        [...record.matchAll(/This reverts commit ([0-9a-f]{40,})/g)].map(
          ([, reverted = '']): [string, string] => [reverted, record.slice(0, record.indexOf(' '))],
        ),
      ),
  );
}

export async function listCommits(at: GitTarget, range: CommitRange, most: number): Promise<Commit[]> {
  if (range.from === range.to) return [];
  // Its own parser of logs splits at letters that are words in some languages.
  const args = ['log', '--no-color', '-z', '--format=%H%n%cI%n%an%n%s', `-${most}`, rangeOf(range), '--'];
  const records = (await gitText(at, args)).split('\0').filter(Boolean);
  return records.map((record) => {
    const [sha = '', time = '', author = '', subject = ''] = record.split('\n');
    return { sha, time, author, subject };
  });
}
