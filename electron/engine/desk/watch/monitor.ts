import { setTimeout as sleep } from 'node:timers/promises';
import { once } from '../../../../shared/memo';
import { batched, coalesce } from '../../../common/timing';
import { removeEndedLaunches } from '../../agents/launch/start';
import { signalFolders } from '../../agents/running';
import { makeOwnFolder } from '../../base/store/write';
import type { Checked } from '../../check/check';
import { AFTER_RESTORE, RESCAN_ALL } from '../../tasks/catalog';
import { allRestored } from '../../tasks/store/old-marks';
import { FAILURE_PREFIX } from '../../work/checkpoints/not-kept';
import { STORE_NAME } from '../../work/checkpoints/store';
import type { Desk } from '../desk';
import { DriftWatches } from './drift-watches';
import { FileWatches } from './file-watches';
import { Sweep } from './sweep';
import { WatchSet } from './watch-set';

const MAX_BACKOFF_MS = 60_000;

interface Schedule {
  minRestMs: number;
  /** Rests this many times as long as the work took, which bounds its share of a core. */
  restFactor: number;
}

async function repeat(
  work: () => unknown,
  schedule: Schedule | (() => Schedule),
  signal: AbortSignal,
  onError: (error: unknown) => void,
): Promise<void> {
  let tookMs = 0;
  while (!signal.aborted) {
    const { minRestMs, restFactor } = typeof schedule === 'function' ? schedule() : schedule;
    await sleep(Math.max(minRestMs, Math.min(tookMs * restFactor, MAX_BACKOFF_MS)), null, { ref: false });
    const start = performance.now();
    if (!signal.aborted) await Promise.resolve().then(work).catch(onError);
    tookMs = performance.now() - start;
  }
}

const POLLING: Schedule = { minRestMs: 1500, restFactor: 10 };
/** For folders that come or go, and agents that end. */
const LOOKING_AROUND: Schedule = { minRestMs: 3000, restFactor: 10 };
const SWEEPING: Schedule = { minRestMs: 60_000, restFactor: 1000 };
const ASKING_SERVERS: Schedule = { minRestMs: 60_000, restFactor: 0 };
const PRUNING: Schedule = { minRestMs: 6 * 3_600_000, restFactor: 0 };
const CHEAP_REREAD_MS = 1000;
const REREAD_REST_FACTOR = 30;
/** A checkpoint can have the whole list arranged again, and a first run takes one of every worktree. So a longer list waits longer. */
const ENTRIES_PER_DELAY_MS = 2;
const STORE_DELAY_MS = 100;
const AGENT_DELAY_MS = 500;
const CACHE_DELAY_MS = 3000;
const POLLING_NOTICE =
  'Some folders cannot be watched, so they are polled and their changes show a little later.';

/** Reads and checks again whatever changes on disk, until it is stopped. */
export class Monitor {
  private readonly files: FileWatches;
  private readonly drift: DriftWatches;
  private readonly sweep: Sweep;
  private readonly ownFiles: WatchSet;
  private readonly agentFiles: WatchSet;
  private readonly stopped = new AbortController();
  private isRunning = false;
  private nextRereadAt = 0;
  /** The restores that the last scan knew of. */
  private restored = '';

  constructor(private readonly desk: Desk) {
    this.files = new FileWatches(desk, this.report);
    this.drift = new DriftWatches(desk, (root) => this.files.request({}, root), this.report);
    this.sweep = new Sweep(desk, this.drift);
    // The command line writes these too.
    const reload = batched(() => void this.reloadOwnFiles().catch(this.report), 50);
    this.ownFiles = new WatchSet((_, name) => {
      if (name.endsWith('.json')) reload();
      else if (name === STORE_NAME || name.startsWith(FAILURE_PREFIX)) this.followStore();
    });
    this.agentFiles = new WatchSet(
      batched(() => void (this.isRunning && desk.lookForAgents()), AGENT_DELAY_MS),
    );
  }

  private readonly restoredNow = (): string => JSON.stringify(allRestored(this.desk.tasks));

  /** Hooks and the command line take checkpoints and mark tasks too. */
  private readonly followStore = batched(
    () => {
      if (!this.isRunning) return;
      const { catalog } = this.desk;
      const before = this.restored;
      this.restored = this.restoredNow();
      const following = this.restored === before ? catalog.followStore() : catalog.scan(AFTER_RESTORE);
      following.then(() => this.drift.followStore(), this.report);
    },
    () => Math.max(STORE_DELAY_MS, this.desk.catalog.entries.size / ENTRIES_PER_DELAY_MS),
  );

  private readonly report = (error: unknown): void => this.desk.notices.report(error);

  private readonly needsPolling = (): boolean => this.files.needsPolling || this.drift.needsPolling;
  private readonly reportPolling = once(() => this.desk.notices.add(POLLING_NOTICE, this.needsPolling));

  /** Settles when everything has been read and is being watched. Verdicts follow as events. */
  async start(): Promise<void> {
    const { desk } = this;
    const saveCache = batched(() => void (this.isRunning && desk.cache.save()), CACHE_DELAY_MS);
    desk.on('entries', (ids) => {
      if (!desk.catalog.hasScanned || this.stopped.signal.aborted) return;
      desk.results.forget(ids.filter((id) => !desk.catalog.entries.has(id)));
      this.drift.sync(ids);
      if (this.isRunning) this.files.sync().catch(this.report);
      saveCache();
    });

    desk.on('agents', () => this.files.rescanSessions());

    await desk.open();
    this.restored = this.restoredNow();
    await desk.catalog.scan(RESCAN_ALL);
    this.isRunning = !this.stopped.signal.aborted;
    desk.catalog.askServers().catch(this.report);
    await makeOwnFolder(desk.dataFolder).catch(this.report);
    if (this.isRunning) await Promise.all([this.files.sync(), this.ownFiles.sync([desk.dataFolder])]);

    const every = (schedule: Schedule | (() => Schedule), work: () => unknown): void =>
      void repeat(work, schedule, this.stopped.signal, this.report);
    every(
      () => (this.needsPolling() ? POLLING : LOOKING_AROUND),
      () => this.poll(),
    );
    const sweepMs = Number(process.env.HANDOFF_DESK_SWEEP_MS);
    every(sweepMs ? { minRestMs: sweepMs, restFactor: 0 } : SWEEPING, () => this.slowRound());
    every(ASKING_SERVERS, () => desk.catalog.askServers());
    every(PRUNING, () => desk.prune());
    this.followStore();
    await this.reloadOwnFiles();
    desk.prune();
  }

  /** Reads and checks everything again: for Refresh, a wake from sleep, and a change of settings. */
  readonly refresh = coalesce(async () => {
    this.desk.lookForAgents();
    await this.reread({ replan: true });
  });

  startRefresh(): void {
    this.refresh().catch(this.report);
  }

  /** For a return to the window. What is in sight is always checked, and the rest as often as that is cheap. */
  async refocus(): Promise<void> {
    this.desk.lookForAgents();
    const began = performance.now();
    if (began < this.nextRereadAt) return this.drift.checkInSight();
    this.nextRereadAt = Infinity;
    await this.reread({ replan: false }).finally(() => {
      const tookMs = performance.now() - began;
      this.nextRereadAt = tookMs < CHEAP_REREAD_MS ? 0 : performance.now() + tookMs * REREAD_REST_FACTOR;
    });
  }

  /** Tells us what the user can see, which is checked first, and which handoff is selected. */
  show(visibleIds: string[], selectedId: string | null): void {
    this.drift.show(visibleIds, selectedId);
  }

  /** The entry with a full result, from a check that began just now. */
  async checkAfresh(id: string): Promise<Checked> {
    for (;;) {
      const { folder } = this.desk.entry(id);
      if (folder) await this.drift.check(folder, 'now', { id });
      const checked = this.desk.lastChecked(id);
      if (checked) return checked;
    }
  }

  stop(): void {
    this.isRunning = false;
    this.stopped.abort();
    for (const watches of [this.files, this.drift, this.ownFiles, this.agentFiles]) watches.close();
  }

  private async reread(options: { replan: boolean }): Promise<void> {
    if (!this.isRunning) return;
    const { catalog, settings } = this.desk;
    settings.reload();
    catalog.askServers().catch(this.report);
    await Promise.all([catalog.scan(RESCAN_ALL), this.drift.checkAll(options)]);
  }

  private async reloadOwnFiles(): Promise<void> {
    if (this.desk.settings.reload()) await this.refresh();
  }

  private async poll(): Promise<void> {
    await this.files.followLocations();
    const isNewlyWatched = await this.agentFiles.sync(this.isRunning ? signalFolders() : []);
    this.desk.lookForAgents({ ifAnyEnded: !isNewlyWatched });
    if (this.needsPolling()) this.reportPolling();
    await Promise.all([this.files.poll(), this.drift.poll()]);
  }

  private async slowRound(): Promise<void> {
    this.desk.lookForAgents();
    this.files.rescanSessions();
    await removeEndedLaunches();
    this.followStore();
    await this.sweep.takeTurn();
  }
}
