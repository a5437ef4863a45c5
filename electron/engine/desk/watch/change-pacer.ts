/** Long enough for a save or a commit to finish, short enough to feel instant. */
const SETTLE_MS = 20;
/** A file that rests this long is no longer taken for one that never stops changing. */
const QUIET_MS = 2000;
/** So many checks in a row may find nothing new before a file has to wait longer. */
const FREE_REPEATS = 2;

/** A path in the tree, or null for one in a git folder. */
export type Changed = string | null;

/**
 * Gathers a worktree's changes into batches. A file that goes on changing, while the checks find nothing new,
 * waits twice as long each time. Any other change still goes through at once.
 */
export class ChangePacer {
  private readonly streaks = new Map<Changed, { lastAt: number; repeats: number }>();
  private waiting = new Set<Changed>();
  private firstAt = 0;
  private dueAt = Infinity;
  private timer: NodeJS.Timeout | undefined;

  /** `handle` says whether the batch brought news. */
  constructor(
    private readonly handle: (paths: Changed[]) => Promise<boolean>,
    private readonly longestWaitMs: () => number,
  ) {}

  add(path: Changed): void {
    const now = performance.now();
    const last = this.streaks.get(path);
    const repeats = last && now - last.lastAt < QUIET_MS ? last.repeats : 0;
    if (path !== null) this.streaks.set(path, { lastAt: now, repeats });
    if (this.waiting.size === 0) this.firstAt = now;
    this.waiting.add(path);
    const waitMs = SETTLE_MS * 2 ** Math.max(repeats - FREE_REPEATS, 0);
    const dueAt =
      waitMs > SETTLE_MS ? this.firstAt + Math.min(waitMs, this.longestWaitMs()) : now + SETTLE_MS;
    if (dueAt >= this.dueAt) return;
    this.dueAt = dueAt;
    this.wake();
  }

  /** Flushes when that is due, or sooner if all that waits has come to rest. */
  private wake(): void {
    clearTimeout(this.timer);
    const now = performance.now();
    let lastAt = this.firstAt;
    for (const path of this.waiting) lastAt = Math.max(lastAt, this.streaks.get(path)?.lastAt ?? 0);
    const leftMs = Math.min(this.dueAt, lastAt + QUIET_MS) - now;
    if (leftMs > 0) this.timer = setTimeout(() => this.wake(), leftMs).unref();
    else void this.flush(now);
  }

  private async flush(now: number): Promise<void> {
    const paths = [...this.waiting];
    this.waiting = new Set();
    this.dueAt = Infinity;
    for (const [path, { lastAt }] of this.streaks) if (now - lastAt >= QUIET_MS) this.streaks.delete(path);
    if (await this.handle(paths)) this.streaks.clear();
    for (const streak of paths.flatMap((path) => this.streaks.get(path) ?? [])) streak.repeats++;
  }
}
