// The commits that no remote has, as a git bundle. `git bundle create` needs a ref, which we would have to make.
import { PLAIN_DIFF } from './edits';
import { gitText } from './git/client';
import type { GitTarget } from './git/limit';
import { git, gitLines } from './git/run';
import { objectFormatOf } from './objects';
import type { WorktreeReader } from './reader';

export interface Unpushed {
  /** Newest first. */
  commits: { sha: string; subject: string }[];
  /** The commits that they build on, which the other clone must have. */
  bases: string[];
}

export interface AddedText {
  commits: { sha: string; text: string }[];
  isCut: boolean;
}

const SIGNATURE = /^# v[23] git bundle\n/;
/** A replacement would hide the parents that a pack goes by. */
const AS_STORED = { GIT_NO_REPLACE_OBJECTS: '1' };
/** Packing says nothing until it has found its deltas. */
const PACKING_TIMEOUT_MS = 10 * 60_000;

const rangeOf = (commit: string, bases: string[]): string[] => [
  `${[commit, ...bases.map((base) => `^${base}`)].join('\n')}\n`,
];

/** As last fetched. Where a shallow clone's history ends, it came from a remote too. */
export async function findUnpushed(reader: WorktreeReader, commit: string): Promise<Unpushed> {
  const input = rangeOf(commit, reader.repo.shallowCommits);
  const args = ['log', '--boundary', '--no-color', '--format=%m%H %s', '--stdin', '--not', '--remotes', '--'];
  const lines = (await gitLines(reader, args, { input, env: AS_STORED })).map((line) => ({
    isBase: line.startsWith('-'),
    sha: line.slice(1, commit.length + 1),
    subject: line.slice(commit.length + 2),
  }));
  return {
    commits: lines.flatMap(({ isBase, sha, subject }) => (isBase ? [] : { sha, subject })),
    bases: lines.length > 0 ? lines.flatMap(({ isBase, sha }) => (isBase ? sha : [])) : [commit],
  };
}

/** Null if it would be larger than `maxBytes`. */
export async function makeBundle(
  at: GitTarget,
  { commit, ref, bases }: { commit: string; ref: string; bases: string[] },
  maxBytes: number,
): Promise<Buffer | null> {
  const args = ['pack-objects', '--stdout', '--revs', '--delta-base-offset', '-q'];
  const input = rangeOf(commit, bases);
  const { stdout } = await git(at, args, { input, maxBytes, timeoutMs: PACKING_TIMEOUT_MS });
  const header = [
    objectFormatOf(commit) === 'sha1' ? '# v2 git bundle' : '# v3 git bundle\n@object-format=sha256',
    ...bases.map((base) => `-${base} `),
    `${commit} ${ref}\n\n`,
  ];
  return stdout.length > maxBytes ? null : Buffer.concat([Buffer.from(header.join('\n')), stdout]);
}

/** Null for what is no bundle. */
export function packIn(bundle: Buffer): Buffer | null {
  const end = bundle.indexOf('\n\n');
  return end > 0 && SIGNATURE.test(bundle.toString('latin1', 0, end)) ? bundle.subarray(end + 2) : null;
}

/** Each commit's message and the lines that it adds, as far as `maxBytes` of history go. */
export async function addedText(
  at: GitTarget,
  { commit, bases }: { commit: string; bases: string[] },
  maxBytes: number,
): Promise<AddedText> {
  const patches = ['-p', '-U0', '--root', '--diff-merges=dense-combined', '--dst-prefix=b/', ...PLAIN_DIFF];
  const args = ['log', ...patches, '--format=%x00%H%n%B%x00', '--stdin', '--'];
  const { stdout } = await git(at, args, { input: rangeOf(commit, bases), env: AS_STORED, maxBytes });
  const commits = stdout
    .toString()
    .split(/^\0(?=[0-9a-f]{40})/m)
    .slice(1)
    .map((record) => {
      const [message, ...patch] = record.split('\0');
      return {
        sha: record.slice(0, commit.length),
        text: message + patch.join('\0').replace(/^[-@].*\n/gm, ''),
      };
    });
  return { commits, isCut: stdout.length > maxBytes };
}

/** The commits that its history starts with, which every whole clone has. */
export const firstCommits = (at: GitTarget, commit: string): Promise<string[]> =>
  gitLines(at, ['rev-list', '--max-parents=0', commit, '--']);

/** Those on a remote that hold `commit`, as last fetched, without `refs/remotes/`. */
export async function remoteBranchesWith(at: GitTarget, commit: string): Promise<string[]> {
  const args = ['for-each-ref', '--format=%(refname:lstrip=2)', `--contains=${commit}`, 'refs/remotes'];
  return (await gitText(at, args)).split('\n').filter((name) => name && !name.endsWith('/HEAD'));
}
