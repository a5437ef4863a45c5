import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Call, Input, Result } from '../../shared/api/calls';
import type { Desktop, Engine, EngineHealth } from '../../shared/api/engine';
import { outcomeOf } from '../../shared/api/errors';
import type { Subscription, Updates } from '../../shared/api/subscriptions';
import { log } from '../common/log';
import { engineDown, WorkerLink } from './worker-link';

const FIRST_RESTART_MS = 250;
const MAX_RESTART_MS = 30_000;
const DEATHS_FORGOTTEN_MS = 5 * 60_000;
const STOP_WAIT_MS = 1000;
const RESTARTED =
  'Checks of your repos stopped unexpectedly, and were started again. Help > Show log has the details.';

/** The engine in a thread of its own, started again whenever it dies. Subscriptions outlive a restart. */
export class EngineThread extends EventEmitter<{ health: [EngineHealth] }> implements Engine {
  health: EngineHealth = 'running';
  /** True once `close` has found the thread impossible to stop. */
  isStuck = false;
  /** Null until it has begun. */
  private link: WorkerLink | null = null;
  private readonly begun: Promise<void>;
  private readonly updates = new EventEmitter();
  private deaths: number[] = [];
  private isClosed = false;

  /** Calls and subscriptions wait until it has begun, which it does when `turn` settles. */
  constructor(
    private readonly desktop: Desktop,
    turn: Promise<unknown>,
  ) {
    super();
    this.begun = turn.then(() => {
      void this.start((this.link = this.open()));
      this.resubscribe();
    });
  }

  async call<C extends Call>(name: C, input: Input<C>, signal?: AbortSignal): Promise<Result<C>> {
    await this.begun;
    if (!this.link || this.health !== 'running') throw engineDown();
    return this.link.call(name, input, signal);
  }

  subscribe<S extends Subscription>(name: S, listener: (update: Updates[S]) => void): () => void {
    this.updates.on(name, listener);
    if (this.health === 'running') void this.link?.remote.subscribe(name);
    return () => void this.updates.off(name, listener);
  }

  async close(): Promise<void> {
    // So that a call which was made just before, such as a save, is sent first.
    await this.begun;
    this.isClosed = true;
    const { link } = this;
    if (!link) return;
    if (this.health === 'running')
      await Promise.race([link.remote.close(), new Promise((resolve) => this.once('health', resolve))]);
    this.isStuck = await Promise.race([link.stop().then(() => false), sleep(STOP_WAIT_MS, true)]);
  }

  private open(): WorkerLink {
    return new WorkerLink({
      deliver: (name, update) => void (this.health === 'running' && this.updates.emit(name, update)),
      useDesktop: (action, argument) => outcomeOf(() => this.desktop[action](argument as never)),
      onStalled: (isStalled) => {
        if (this.health !== 'restarting') this.setHealth(isStalled ? 'stalled' : 'running');
      },
      onExit: () => void this.restart(),
    });
  }

  /** Not through `call`, which a stall would end. If the engine dies first, this never settles. */
  private async start(link: WorkerLink): Promise<void> {
    const outcome = await link.remote.call(-1, 'desk.start', undefined);
    if (!outcome.isOk && !this.isClosed) this.notify(outcome.message);
  }

  private async restart(): Promise<void> {
    this.setHealth('restarting');
    if (this.isClosed) return;
    log('The engine stopped, and is started again');
    this.deaths = [...this.deaths.filter((time) => Date.now() - time < DEATHS_FORGOTTEN_MS), Date.now()];
    await sleep(Math.min(FIRST_RESTART_MS * 2 ** (this.deaths.length - 1), MAX_RESTART_MS));
    if (this.isClosed) return;
    this.link = this.open();
    // No page is about to paint, so the engine need not wait for one.
    void this.link.call('rows.shown', { visible: [], selected: null }).catch(() => undefined);
    await this.start(this.link);
    this.notify(RESTARTED);
    this.setHealth('running');
  }

  private notify(text: string): void {
    this.link?.call('notices.add', { text }).catch(() => undefined);
  }

  private setHealth(health: EngineHealth): void {
    this.health = health;
    this.emit('health', health);
    if (health === 'running') this.resubscribe();
  }

  /** Updates were dropped meanwhile, and a subscription starts with the whole state. */
  private resubscribe(): void {
    for (const name of this.updates.eventNames()) void this.link?.remote.subscribe(name as Subscription);
  }
}
