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
const RESTARTED = 'The engine stopped unexpectedly and was started again. Help > Show log has the details.';

/** The engine in a thread of its own, started again whenever it dies. Subscriptions outlive a restart. */
export class EngineThread extends EventEmitter<{ health: [EngineHealth] }> implements Engine {
  health: EngineHealth = 'running';
  /** True once `close` has found the thread impossible to stop. */
  isStuck = false;
  private link: WorkerLink;
  private readonly updates = new EventEmitter();
  private deaths: number[] = [];
  private isClosed = false;

  constructor(private readonly desktop: Desktop) {
    super();
    this.link = this.open();
    void this.start();
  }

  call<C extends Call>(name: C, input: Input<C>, signal?: AbortSignal): Promise<Result<C>> {
    return this.health === 'running' ? this.link.call(name, input, signal) : Promise.reject(engineDown());
  }

  subscribe<S extends Subscription>(name: S, listener: (update: Updates[S]) => void): () => void {
    this.updates.on(name, listener);
    if (this.health === 'running') void this.link.remote.subscribe(name);
    return () => void this.updates.off(name, listener);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    if (this.health === 'running')
      await Promise.race([this.link.remote.close(), new Promise((resolve) => this.once('health', resolve))]);
    this.isStuck = await Promise.race([this.link.stop().then(() => false), sleep(STOP_WAIT_MS, true)]);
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
  private async start(): Promise<void> {
    const outcome = await this.link.remote.call(-1, 'desk.start', undefined);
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
    await this.start();
    this.notify(RESTARTED);
    this.setHealth('running');
  }

  private notify(text: string): void {
    this.link.call('notices.add', { text }).catch(() => undefined);
  }

  private setHealth(health: EngineHealth): void {
    this.health = health;
    this.emit('health', health);
    // Updates were dropped meanwhile, and a subscription starts with the whole state.
    if (health === 'running')
      for (const name of this.updates.eventNames()) void this.link.remote.subscribe(name as Subscription);
  }
}
