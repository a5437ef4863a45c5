import { upsert } from '../../../shared/memo';
import { untilSettledOr } from '../../common/timing';

/** The most urgent first. `now` takes no turn, so that the user never waits behind a hung repo. */
const URGENCIES = ['now', 'visible', 'changed', 'background'] as const;

/** A run that takes longer gives up its slot, so that slow repos do not hold up others. */
const SLOW_MS = 400;
const MAX_SLOW_RUNS = 20;

export type Urgency = (typeof URGENCIES)[number];

interface Waiting<Request> {
  rank: number;
  requests: Request[];
  callers: ((outcome: Promise<void>) => void)[];
}

/** Runs a few folders' checks at once, and one at a time in each. Requests that wait for one folder share a run. */
export class CheckQueue<Request> {
  private readonly waiting = new Map<string, Waiting<Request>>();
  private readonly running = new Set<string>();
  private slotsInUse = 0;
  private isAdvancing = false;

  constructor(
    private readonly slots: number,
    private readonly run: (folder: string, requests: Request[]) => Promise<void>,
  ) {}

  get isAnyWaiting(): boolean {
    return this.waiting.size > 0;
  }

  /** Settles with a run that began after this call. */
  add(folder: string, urgency: Urgency, request: Request): Promise<void> {
    const waiting = upsert(this.waiting, folder, () => ({ rank: Infinity, requests: [], callers: [] }));
    waiting.requests.push(request);
    this.raise(folder, urgency);
    return new Promise((resolve) => waiting.callers.push(resolve));
  }

  /** Makes a check that is waiting at least this urgent. */
  raise(folder: string, urgency: Urgency): void {
    const waiting = this.waiting.get(folder);
    if (!waiting) return;
    waiting.rank = Math.min(waiting.rank, URGENCIES.indexOf(urgency));
    this.advanceSoon();
  }

  /** Not at once, so that a batch of requests starts with its most urgent one. */
  private advanceSoon(): void {
    if (this.isAdvancing) return;
    this.isAdvancing = true;
    queueMicrotask(() => {
      this.isAdvancing = false;
      for (let next = this.next(); next; next = this.next()) this.start(...next);
    });
  }

  private next(): [string, Waiting<Request>] | null {
    let best: [string, Waiting<Request>] | null = null;
    for (const [folder, waiting] of this.waiting)
      if (waiting.rank < (best?.[1].rank ?? Infinity) && !this.running.has(folder)) best = [folder, waiting];
    const hasRoom = this.slotsInUse < this.slots && this.running.size < this.slots + MAX_SLOW_RUNS;
    return best && (URGENCIES[best[1].rank] === 'now' || hasRoom) ? best : null;
  }

  private start(folder: string, { requests, callers }: Waiting<Request>): void {
    this.waiting.delete(folder);
    this.running.add(folder);
    const outcome = this.run(folder, requests).finally(() => {
      this.running.delete(folder);
      this.advanceSoon();
    });
    this.slotsInUse++;
    void untilSettledOr(SLOW_MS, outcome).then(() => {
      this.slotsInUse--;
      this.advanceSoon();
    });
    for (const resolve of callers) resolve(outcome);
  }
}
