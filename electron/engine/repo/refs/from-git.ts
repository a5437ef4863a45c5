// The same answers from git itself, for a reftable and any other layout that is not known to be plain.
import { join } from 'node:path';
import { upsert } from '../../../../shared/memo';
import { readSmallText } from '../../base/files';
import type { GitTarget } from '../git/limit';
import { gitLines } from '../git/run';
import type { Answers } from '../answers';
import { resolveAll } from '../objects';
import type { Worktree } from '../worktrees';
import { BRANCH_SPACES, listRefs, type Refs } from './list';
import {
  endOfSecond,
  MAX_REFLOG_BYTES,
  ORIGIN_HEAD,
  originBranch,
  PASSING_REFS,
  REPLACE_SPACE,
  type Head,
  type RefMove,
  type RefSource,
} from './source';

interface OwnRefs {
  head: Head;
  passing: Map<string, string>;
  log: RefMove[];
}

interface SharedRefs {
  refs: Refs;
  logs: Map<string, RefMove[]>;
}

const LOG_LINE = /^(\S+)@\{(\d+)\} (\S+) (.*)$/;

/** By ref. Git shows only where each move ended, so it is taken to start where the one before did. */
async function askLogs(at: GitTarget, refs: string): Promise<Map<string, RefMove[]>> {
  const args = ['log', '-g', '--no-color', '--date=unix', '--format=%gD %H %gs', refs, '--'];
  // A branch with no commit has no log to show.
  const lines = await gitLines(at, args, { accept: [0, 128], maxBytes: MAX_REFLOG_BYTES });
  const logs = new Map<string, RefMove[]>();
  for (const line of lines.reverse()) {
    const [, ref, seconds, to = '', message = ''] = LOG_LINE.exec(line) ?? [];
    const moves = ref ? upsert(logs, ref, () => []) : [];
    moves.push({ from: moves.at(-1)?.to ?? '0'.repeat(to.length), to, at: endOfSecond(seconds), message });
  }
  return logs;
}

async function askOwn(at: GitTarget): Promise<OwnRefs> {
  const [[ref], found, logs] = await Promise.all([
    gitLines(at, ['symbolic-ref', '-q', 'HEAD'], { accept: [0, 1] }),
    resolveAll(at, ['HEAD', ...PASSING_REFS]),
    askLogs(at, 'HEAD'),
  ]);
  const branch = /^refs\/heads\/(.+)/.exec(ref ?? '')?.[1] ?? null;
  const commit = (!branch && found.get('HEAD')) || null;
  return { head: { branch, commit }, passing: found, log: logs.get('HEAD') ?? [] };
}

async function askShared(at: GitTarget): Promise<SharedRefs> {
  const [refs, logs] = await Promise.all([
    listRefs(at, [...BRANCH_SPACES, REPLACE_SPACE]),
    askLogs(at, '--branches'),
  ]);
  return { refs, logs };
}

function sourceOf(own: Map<string, OwnRefs | null>, { refs, logs }: SharedRefs): RefSource {
  return {
    head: ({ root }) => own.get(root)?.head ?? null,
    passingRef: ({ root }, name) => own.get(root)?.passing.get(name) ?? null,
    headLog: ({ root }) => own.get(root)?.log ?? [],
    tipOf: (ref) => refs.get(ref)?.sha ?? null,
    originHead: () => originBranch(refs.get(ORIGIN_HEAD)?.target),
    replacements: () =>
      [...refs].flatMap(([ref, { sha }]) => (ref.startsWith(REPLACE_SPACE) ? ref + sha : [])).join(),
    loggedBranches: () => [...logs.keys()],
    branchLog: (branch) => logs.get(branch) ?? [],
  };
}

/** Until git has answered. */
export const NO_REFS = sourceOf(new Map(), { refs: new Map(), logs: new Map() });

/** It fails with the worktree at `at`. Another that cannot be read has no HEAD. */
export async function refsFromGit(
  at: GitTarget,
  key: string,
  worktrees: Worktree[],
  answers: Answers,
): Promise<RefSource> {
  // Each change to a reftable gives it a new list of tables. Of another layout we cannot tell when it changes.
  const ask = <T>(question: string, gitDir: string, answer: () => Promise<T>): Promise<T> => {
    const tables = readSmallText(join(gitDir, 'reftable', 'tables.list'));
    return tables ? answers.ask(question, tables, answer) : answer();
  };
  const ownOf = async ({ root, gitDir }: Worktree): Promise<[string, OwnRefs | null]> => {
    const own = ask(`HEAD in ${root}`, gitDir, () => askOwn({ root, signal: at.signal }));
    return [root, await (root === at.root ? own : own.catch(() => null))];
  };
  const [own, shared] = await Promise.all([
    Promise.all(worktrees.map(ownOf)),
    ask('refs', key, () => askShared(at)),
  ]);
  return sourceOf(new Map(own), shared);
}
