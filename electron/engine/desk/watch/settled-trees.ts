import pLimit from 'p-limit';

/** Long enough for an editor to save all, or a formatter to finish. */
const SETTLE_MS = 2000;
/** For a tree that never rests. */
const LONGEST_WAIT_MS = 60_000;

/** Has a checkpoint taken of each tree once it has stopped changing, one at a time. */
export class SettledTrees {
  private readonly waiting = new Map<string, { since: number; timer: NodeJS.Timeout }>();
  private readonly oneAtATime = pLimit(1);

  constructor(private readonly take: (root: string) => Promise<void>) {}

  noteChange(root: string): void {
    const { since = performance.now(), timer: earlier } = this.waiting.get(root) ?? {};
    clearTimeout(earlier);
    const settle = (): void => {
      this.waiting.delete(root);
      void this.oneAtATime(() => this.take(root));
    };
    const timer = setTimeout(
      settle,
      Math.min(SETTLE_MS, since + LONGEST_WAIT_MS - performance.now()),
    ).unref();
    this.waiting.set(root, { since, timer });
  }

  close(): void {
    for (const { timer } of this.waiting.values()) clearTimeout(timer);
    this.waiting.clear();
    this.oneAtATime.clearQueue();
  }
}
