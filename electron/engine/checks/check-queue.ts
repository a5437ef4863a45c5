/** Lets a few jobs run at once: rushed ones at once, then preferred ones, then changed ones, then the rest in order. */
export class CheckQueue {
  preferred = new Set<string>();
  readonly changed = new Set<string>();
  private readonly waiting = new Map<string, () => void>();
  private readonly rushed: string[] = [];
  private active = 0;

  constructor(private readonly slots: number) {}

  /** At most one job may wait under a key. */
  async run(key: string, job: () => Promise<void>): Promise<void> {
    await new Promise<void>((start) => {
      this.waiting.set(key, start);
      this.advance();
    });
    try {
      await job();
    } finally {
      this.active--;
      this.advance();
    }
  }

  /** Jobs under `key` skip the queue until `outcome` settles, so the user never waits behind a hung repo. */
  async rush(key: string, outcome: Promise<void>): Promise<void> {
    this.rushed.push(key);
    this.advance();
    await outcome.finally(() => this.rushed.splice(this.rushed.indexOf(key), 1));
  }

  private advance(): void {
    for (;;) {
      const isWaiting = (key: string): boolean => this.waiting.has(key);
      const queued =
        this.active < this.slots
          ? ([...this.preferred, ...this.changed].find(isWaiting) ?? this.waiting.keys().next().value)
          : undefined;
      const key = this.rushed.find(isWaiting) ?? queued;
      if (key === undefined) return;
      this.active++;
      this.waiting.get(key)?.();
      this.waiting.delete(key);
    }
  }
}
