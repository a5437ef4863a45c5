import { isDeepStrictEqual } from 'node:util';
import { groupBy, once, upsert } from '../../../../shared/memo';
import type { Revision, TaskMark } from '../../model/task';
import { byOrder, type StoredTasks } from './task-store';

/** The stored tasks as one arrangement of the list sees and changes them. Nothing is written here. */
export class Ledger {
  readonly changed = new Map<string, Revision>();
  /** Null for a task that has become part of another. */
  readonly changedMarks = new Map<string, TaskMark | null>();
  private readonly byTask = new Map<string, Set<string>>();

  constructor(readonly stored: StoredTasks) {
    for (const { task, key } of stored.revisions.values()) this.keysOf(task).add(key);
  }

  get = (key: string): Revision | undefined => this.changed.get(key) ?? this.stored.revisions.get(key);

  isNew = ({ key }: Revision): boolean => !this.stored.revisions.has(key);

  tasks = (): string[] => [...this.byTask.keys()];

  /** These three give the oldest first. The last two know only what was stored. */
  ofTask = (task: string): Revision[] =>
    [...this.keysOf(task)].flatMap((key) => this.get(key) ?? []).sort(byOrder);

  inSlot = (slot: string): Revision[] => this.bySlot().get(slot)?.sort(byOrder) ?? [];

  withGist = (gist: string): Revision[] => this.byGist().get(gist)?.sort(byOrder) ?? [];

  private readonly bySlot = once(() => groupBy(this.stored.revisions.values(), ({ slot }) => slot));
  private readonly byGist = once(() => groupBy(this.stored.revisions.values(), ({ gist }) => gist));

  markOf = (task: string): TaskMark | undefined => this.changedMarks.get(task) ?? this.stored.marks.get(task);

  markTask(task: string, change: TaskMark): void {
    const mark = { ...this.markOf(task), ...change };
    if (!isDeepStrictEqual(mark, this.markOf(task) ?? {})) this.changedMarks.set(task, mark);
  }

  /** Adds it, or changes the one with its key. Gives it as it is then. */
  put(revision: Revision, change: Partial<Revision> = {}): Revision {
    const before = this.get(revision.key);
    const isSame = Object.entries(change).every(([name, value]) =>
      isDeepStrictEqual(before?.[name as keyof Revision], value),
    );
    if (before && isSame) return before;
    const next = { ...(before ?? revision), ...change };
    if (before) this.keysOf(before.task).delete(next.key);
    this.keysOf(next.task).add(next.key);
    this.changed.set(next.key, next);
    return next;
  }

  /** Makes one task of two. The id of `task` lasts, and what the user said of `later` wins. */
  join(task: string, later: string): void {
    if (task === later) return;
    for (const revision of this.ofTask(later)) this.put(revision, { task });
    const mark = this.markOf(later);
    if (!mark) return;
    this.markTask(task, joinedMarks(this.markOf(task) ?? {}, mark));
    this.changedMarks.set(later, null);
  }

  private keysOf = (task: string): Set<string> => upsert(this.byTask, task, () => new Set());
}

const union = <T>(a: T[] = [], b: T[] = []): T[] => [...new Set([...a, ...b])];

export function joinedMarks(older: TaskMark, newer: TaskMark): TaskMark {
  const { answers, closedLosses, origins } = older;
  const isReplaced = (question: string): boolean =>
    newer.answers?.some((each) => each.question === question) ?? false;
  return {
    ...older,
    ...newer,
    ...(older.isPinned && { isPinned: true }),
    ...(answers && {
      answers: [...answers.filter(({ question }) => !isReplaced(question)), ...(newer.answers ?? [])],
    }),
    ...(closedLosses && { closedLosses: union(closedLosses, newer.closedLosses) }),
    ...(origins && {
      origins: {
        ids: union(origins.ids, newer.origins?.ids),
        revisions: union(origins.revisions, newer.origins?.revisions),
      },
    }),
  };
}
