import { join } from 'node:path';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { Call, Input, Result } from '../../shared/api/calls';
import { DeskError, valueOf } from '../../shared/api/errors';
import { log, traceOf } from '../common/log';
import type { MainSide, WorkerSide } from '../worker/protocol';

const PING_MS = 2000;
/** While nobody waits for the engine. Waking two threads is much of what an idle app costs. */
const QUIET_PING_MS = 6000;
/** Counted in pings and not by the clock, so that a machine's sleep is no stall. */
const MISSED_FOR_STALL = 2;
const MISSED_FOR_STOP = 30;

export interface LinkListeners extends MainSide {
  onStalled: (isStalled: boolean) => void;
  onExit: () => void;
}

export const engineDown = (): DeskError =>
  new DeskError('engine-down', 'Checks of your repos are not answering. Try again in a moment.');

/** One run of the engine's thread, from its start to its exit. */
export class WorkerLink {
  readonly remote: BirpcReturn<WorkerSide, MainSide>;
  private isStalled = false;
  private readonly worker: Worker;
  private readonly pending = new Map<number, (error: DeskError) => void>();
  private serial = 0;
  /** Null while no ping waits for its answer. */
  private missedPings: number | null = null;
  private nextPing: NodeJS.Timeout | undefined;

  constructor(private readonly listeners: LinkListeners) {
    // A copy of the environment would lose Windows' indifference to the case of "Path".
    const worker = (this.worker = new Worker(join(__dirname, 'worker.cjs'), { env: SHARE_ENV }));
    const { deliver, useDesktop } = listeners;
    this.remote = createBirpc<WorkerSide, MainSide>(
      { deliver, useDesktop },
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        eventNames: ['cancel', 'subscribe'],
        timeout: -1,
      },
    );
    this.pingIn(PING_MS);
    worker.on('error', (error) => log(`The engine failed: ${traceOf(error)}`));
    worker.on('exit', () => {
      clearTimeout(this.nextPing);
      this.abandonCalls();
      listeners.onExit();
    });
  }

  call<C extends Call>(name: C, input: Input<C>, signal?: AbortSignal): Promise<Result<C>> {
    const serial = this.serial++;
    if (this.missedPings === null && this.pending.size === 0) this.pingIn(PING_MS);
    const cancel = (): void => void this.remote.cancel(serial);
    return new Promise<Result<C>>((resolve, reject) => {
      this.pending.set(serial, reject);
      this.remote
        .call(serial, name, input)
        .then((outcome) => resolve(valueOf(outcome) as Result<C>))
        .catch(reject);
      if (signal?.aborted) cancel();
      signal?.addEventListener('abort', cancel);
    }).finally(() => {
      this.pending.delete(serial);
      signal?.removeEventListener('abort', cancel);
    });
  }

  /** A thread that waits on a drive ends only when the drive answers. */
  async stop(): Promise<void> {
    await this.worker.terminate();
  }

  /** They are cancelled too, so that nothing is copied or started long after the user was told that it failed. */
  private abandonCalls(): void {
    for (const [serial, reject] of this.pending) {
      void this.remote.cancel(serial);
      reject(engineDown());
    }
  }

  private pingIn(ms: number): void {
    clearTimeout(this.nextPing);
    this.nextPing = setTimeout(() => this.ping(), ms);
  }

  private ping(): void {
    this.pingIn(PING_MS);
    if (this.missedPings === null) {
      this.missedPings = 0;
      void this.remote.ping().then(() => this.onAnswer());
    } else if (++this.missedPings === MISSED_FOR_STALL) {
      this.isStalled = true;
      this.listeners.onStalled(true);
      this.abandonCalls();
    } else if (this.missedPings === MISSED_FOR_STOP) void this.stop();
  }

  /** A stall is logged only once it is over, since the log may lie on the very drive that hangs. */
  private onAnswer(): void {
    const seconds = ((this.missedPings ?? 0) * PING_MS) / 1000;
    this.missedPings = null;
    this.pingIn(this.pending.size > 0 ? PING_MS : QUIET_PING_MS);
    if (!this.isStalled) return;
    this.isStalled = false;
    log(`The engine did not answer for at least ${seconds} s`);
    this.listeners.onStalled(false);
  }
}
