import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Subscription, Updates } from '../../../shared/api/subscriptions';
import { once } from '../../../shared/memo';
import { tierOf } from '../../../shared/tiers';
import type { LastRun } from '../../common/last-run';
import { findProgram } from '../../common/programs';
import { traitsOf } from '../../common/system/traits';
import { batched } from '../../common/timing';
import { adoptLoginPath } from '../agents/launch/login-path';
import { openFormFile, openWindowFile } from '../base/store/window';
import { Desk, type DeskOptions } from '../desk/desk';
import { PastSettings } from '../desk/past-settings';
import { Trashed } from '../desk/trash';
import { Monitor } from '../desk/watch/monitor';
import { RowFeed, summaryOf } from '../views/feed';
import { followNews } from '../views/news';
import { hasRow, rowOf } from '../views/row';
import { statusOf } from '../views/status';

const STATUS_DELAY_MS = 120;
const SUMMARY_DELAY_MS = 500;
const ENTRIES_PER_DELAY_MS = 10;
const MAX_PAINT_WAIT_MS = 2000;

type State = 'status' | 'summary' | 'preferences';

/** All handoffs, kept up to date for as long as the engine runs. It emits what the subscriptions deliver. */
export class LiveDesk extends EventEmitter<{ [S in Subscription]: [Updates[S]] }> {
  readonly desk: Desk;
  readonly monitor: Monitor;
  readonly feed: RowFeed;
  readonly windowFile = once(() => openWindowFile(this.desk.dataFolder, this.desk.notices.add));
  readonly formFile = once(() => openFormFile(this.desk.dataFolder, this.desk.notices.add));
  readonly trashed = new Trashed();
  readonly pastSettings = new PastSettings();
  /** The ids of the handoffs that the user has written from the window, which are no news to them. */
  readonly ownHandoffs = new Set<string>();
  private readonly lastStates = new Map<State, string>();
  private onPainted = (): void => undefined;
  private readonly painted = new Promise<void>((resolve) => (this.onPainted = resolve));

  constructor(options: Omit<DeskOptions, 'scope'>) {
    super();
    const desk = (this.desk = new Desk(options));
    this.monitor = new Monitor(desk);
    this.feed = new RowFeed(desk, (update) => this.emit('rows', update));
    followNews(desk, this.ownHandoffs, (news) => this.emit('news', news));

    // Each goes through the whole list, so a longer list gets fewer.
    const delayOf = (least: number) => () =>
      Math.max(least, desk.catalog.entries.size / ENTRIES_PER_DELAY_MS);
    const statusSoon = batched(() => this.emitIfChanged('status'), delayOf(STATUS_DELAY_MS));
    const summarySoon = batched(() => this.emitIfChanged('summary'), delayOf(SUMMARY_DELAY_MS));
    const onChange = (ids: string[]): void => {
      if (ids.length > 0) this.emit('changed', ids);
      // The command line, or an editor, may have changed the settings.
      this.emitIfChanged('preferences');
      statusSoon();
    };
    desk.on('entries', onChange).on('checked', onChange);
    desk.on('agents', (ids) => ids.length > 0 && this.emit('changed', ids));
    desk.notices.on('change', statusSoon);
    this.on('rows', summarySoon);
  }

  private readonly restore = once(() => this.desk.catalog.restore());

  /** Settles when everything has been read and is being watched. */
  readonly start = once(async (): Promise<void> => {
    const { catalog } = this.desk;
    await this.restore();
    // The last run's list is on its way to the page. Scanning now would only slow that down.
    if (catalog.entries.size > 0) await Promise.race([this.painted, sleep(MAX_PAINT_WAIT_MS)]);
    if (traitsOf().lacksLoginPath || !findProgram('git')) await adoptLoginPath();
    await this.monitor.start();
  });

  show(visibleIds: string[], selectedId: string | null): void {
    this.monitor.show(visibleIds, selectedId);
    this.onPainted();
  }

  /** Gives a new subscriber something to start from, where the subscription is to a state. */
  async greet(name: Subscription): Promise<void> {
    if (name === 'rows') await this.restore().then(() => this.feed.resend());
    else if (name !== 'changed' && name !== 'news') {
      this.lastStates.delete(name);
      this.emitIfChanged(name);
    }
  }

  emitIfChanged(name: State): void {
    const { desk, feed } = this;
    const value =
      name === 'status'
        ? statusOf(desk)
        : name === 'summary'
          ? summaryOf(feed.rows.values())
          : desk.preferences;
    const json = JSON.stringify(value);
    if (json === this.lastStates.get(name)) return;
    this.lastStates.set(name, json);
    this.emit(name, ...([value] as never));
  }

  /** Settles when all that was to be stored is on disk. */
  async stop(): Promise<void> {
    const { settings, cache } = this.desk;
    this.monitor.stop();
    await Promise.allSettled([
      settings.settled(),
      this.windowFile().settled(),
      this.formFile().settled(),
      cache.save(),
    ]);
  }

  /** For after `stop`. Null where this run has not read the disk, so that the last one's still stands. */
  lastRun(): LastRun | null {
    const { catalog, preferences, settings } = this.desk;
    if (!catalog.hasScanned || catalog.list.isOutdated || settings.reload()) return null;
    const { bounds, isMaximized } = this.windowFile().value;
    const rows = [...catalog.entries.values()].flatMap((entry) => {
      if (!entry.handoff.path || !hasRow(entry, null)) return [];
      const shown = this.feed.rows.get(entry.id);
      return {
        ...rowOf(this.desk, entry, null),
        running: null,
        lastTier: shown && tierOf(shown, Date.now()),
      };
    });
    return { frame: { bounds, isMaximized }, preferences, rows };
  }
}
