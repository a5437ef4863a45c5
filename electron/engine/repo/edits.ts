// What commits, stashes and the index did to files, by the ids of their contents.
import type { ChangedFile } from '../../../shared/handoff';
import { pathFromBytes } from '../base/path-bytes';
import type { GitTarget } from './git/limit';
import { git, gitFields, literal } from './git/run';

export interface FileVersion {
  mode: string;
  oid: string;
}

/** `before` is null for a new file, and `after` for a deleted one. */
export interface Edit<Version = FileVersion> {
  /** The same as `path`, but for a rename. */
  from: string;
  path: string;
  before: Version | null;
  after: Version | null;
}

export const statusOf = ({ before, after }: Edit): ChangedFile['status'] =>
  !before ? 'added' : after ? 'modified' : 'deleted';

interface CommitEdits {
  sha: string;
  /** The one of the given revisions that leads to it. */
  source: string;
  edits: Edit[];
}

/** Commits by hash. Those in `except` may be gone from the repo. */
export interface Walk {
  tips: string[];
  except?: string[];
  /** The tips alone, without their ancestors. */
  isShallow?: boolean;
  /** Commits that touch none of these may be left out. */
  paths?: string[];
  most: number;
}

/** Our own diffs must read the same whatever the user's diff config says. */
export const PLAIN_DIFF = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--no-relative',
  '--submodule=short',
];
const RAW = ['--raw', '-z', '--no-abbrev', '-M'];
const MAX_NARROWING_PATHS = 100;
const INDEX_LINE = /^index [0-9a-f]+\.\.([0-9a-f]+)/;

const versionOf = (mode = '', oid = ''): FileVersion | null => (Number(mode) ? { mode, oid } : null);

/** Calls `onOther` with each field that belongs to no edit. */
function readEdits(fields: string[], onEdit: (edit: Edit) => void, onOther?: (field: string) => void): void {
  for (let index = 0; index < fields.length;) {
    const field = (fields[index++] ?? '').trimStart();
    if (!field.startsWith(':')) {
      if (field) onOther?.(field);
      continue;
    }
    const [oldMode, newMode, oldOid, newOid, status = ''] = field.slice(1).split(' ');
    const from = fields[index++] ?? '';
    const path = /^[RC]/.test(status) ? (fields[index++] ?? '') : from;
    const [before, after] = [versionOf(oldMode, oldOid), versionOf(newMode, newOid)];
    if (status.startsWith('C')) onEdit({ from: path, path, before: null, after });
    else if (status !== 'U') onEdit({ from, path, before, after });
  }
}

/** From the fields of `git diff --raw -z`. */
export function editsIn(fields: string[]): Edit[] {
  const edits: Edit[] = [];
  readEdits(fields, (edit) => edits.push(edit));
  return edits;
}

/** A rename as a deletion and a new file. */
export const withoutRename = (edit: Edit): Edit[] =>
  edit.from === edit.path
    ? [edit]
    : [
        { ...edit, path: edit.from, after: null },
        { ...edit, from: edit.path, before: null },
      ];

function logOf({ tips, except = [], isShallow, paths = [], most }: Walk): {
  args: string[];
  input: string[];
} {
  const order = isShallow ? ['--no-walk'] : [`-${most}`, '--topo-order', '--full-history'];
  // Git tests each path against each file, and a line of input cannot hold a name with a line break.
  const pathspecs =
    paths.length > MAX_NARROWING_PATHS || paths.some((path) => /[\r\n]/.test(path)) ? [] : paths.map(literal);
  const lines = [
    ...tips,
    ...except.map((sha) => `^${sha}`),
    ...(pathspecs.length > 0 ? ['--', ...pathspecs] : []),
  ];
  return {
    args: [
      'log',
      ...PLAIN_DIFF,
      ...order,
      '--diff-merges=first-parent',
      '--root',
      '--ignore-missing',
      '--stdin',
    ],
    input: [`${lines.join('\n')}\n`],
  };
}

/** Oldest first. A merge is compared with its first parent. */
export async function logEdits(at: GitTarget, walk: Walk): Promise<CommitEdits[]> {
  if (walk.tips.length === 0) return [];
  const { args, input } = logOf(walk);
  const { stdout } = await git(at, [...args, ...RAW, '--format=%H %S'], { input });
  const commits: CommitEdits[] = [];
  readEdits(
    pathFromBytes(stdout).split('\0'),
    (edit) => commits.at(-1)?.edits.push(edit),
    (header) => {
      const [sha = '', source = ''] = header.trim().split(' ');
      commits.push({ sha, source, edits: [] });
    },
  );
  return commits.reverse();
}

/** A commit and the one to compare it with, or null for a commit without parents. */
export type Pair = [from: string | null, to: string];

/** For each pair, what turns the first into the second. One process does them all. */
export async function editsBetween(at: GitTarget, pairs: Pair[]): Promise<Edit[][]> {
  const args = [
    'diff-tree',
    '--stdin',
    '--always',
    '--root',
    '-r',
    ...RAW,
    '--no-renames',
    '--ignore-submodules=none',
  ];
  const input = pairs.map(([from, to]) => (from ? `${to} ${from}\n` : `${to}\n`));
  const lists: Edit[][] = [];
  readEdits(
    await gitFields(at, args, { input }),
    (edit) => lists.at(-1)?.push(edit),
    () => lists.push([]),
  );
  return lists;
}

export async function stagedEdits(at: GitTarget, head: string): Promise<Edit[]> {
  return editsIn(await gitFields(at, ['diff', '--cached', ...PLAIN_DIFF, ...RAW, head, '--']));
}

/**
 * Passes on the lines, in Latin-1, that each commit added to each file, with the id of the file's new contents.
 * Returns false if it stopped at `maxBytes`.
 */
export async function scanAddedLines(
  at: GitTarget,
  walk: Walk,
  maxBytes: number,
  onFile: (oid: string, lines: string[]) => void,
): Promise<boolean> {
  const { args, input } = logOf(walk);
  let [oid, rest, bytes] = ['', '', 0];
  let added: string[] = [];
  const endFile = (): void => {
    if (added.length > 0) onFile(oid, added);
    added = [];
  };
  const onData = (chunk: Buffer): void => {
    bytes += chunk.length;
    const lines = chunk.toString('latin1').split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    for (const line of lines) {
      if (line.startsWith('+')) added.push(line.slice(1));
      else if (line.startsWith('index ')) {
        endFile();
        oid = INDEX_LINE.exec(line)?.[1] ?? '';
      }
    }
  };
  await git(at, [...args, '-p', '-U0', '-M', '--full-index', '--format='], { input, onData, maxBytes });
  endFile();
  return bytes <= maxBytes;
}
