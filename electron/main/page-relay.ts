import type { Row, RowUpdate } from '../../shared/rows';
import type { Call, Input } from '../../shared/api/calls';
import type { EngineThread } from './engine-thread';
import type { MainWindow } from './window';

/** More than one, since the page may still hold the last while it asks for the next. */
const FOLLOWED_DETAILS = 4;

/** Passes the page's calls to the engine, and the engine's updates to the page. */
export class PageRelay {
  /** The handoffs whose detail the page read last. It hears of every change to them from that moment on. */
  private detailed: string[] = [];
  private shown: Input<'rows.shown'> | null = null;
  /** Settles once the engine knows the rows that the page shows. */
  private caughtUp: Promise<unknown> = Promise.resolve();
  private endRows = (): void => undefined;

  constructor(
    private readonly engine: EngineThread,
    private readonly window: MainWindow,
    /** Shown to the first page, until the engine has rows of its own. */
    private readonly lastRows: Row[],
    private readonly onDrawn: () => void,
  ) {
    engine.subscribe('status', (status) => window.push({ kind: 'status', status }));
    engine.subscribe('changed', (ids) => {
      for (const id of this.detailed) if (ids.includes(id)) window.push({ kind: 'checked', id });
    });
    engine.on('health', (health) => {
      window.push({ kind: 'health', health });
      // A new engine does not know what is selected, and a stalled one has missed it.
      if (health === 'running' && this.shown) engine.call('rows.shown', this.shown).catch(() => undefined);
    });
  }

  /** For a page that has just loaded. */
  readonly onListen = (): void => {
    const { engine, window } = this;
    window.onPageListening();
    if (engine.health !== 'running') window.push({ kind: 'health', health: engine.health });
    this.endRows();
    const rows = this.lastRows.splice(0);
    const canShow = rows.length > 0 && engine.health === 'running';
    this.endRows = canShow ? this.showUntilCaughtUp(rows) : engine.subscribe('rows', this.pushRows);
  };

  private readonly pushRows = (update: RowUpdate): void => this.window.push({ kind: 'rows', update });

  /**
   * Shows `rows`, and holds back the engine's updates and the page's calls until the engine has them all or has read
   * the disk. Its own cache may lack some, and it would call those gone. Returns what ends the updates.
   */
  private showUntilCaughtUp(rows: Row[]): () => void {
    this.pushRows({ rows, removed: [], isLast: true, isWhole: true, hasScanned: false });
    const missing = new Set(rows.map(({ id }) => id));
    let held: RowUpdate[] | null = [];
    let release = (): void => undefined;
    this.caughtUp = new Promise<void>((resolve) => {
      release = (): void => {
        held?.forEach(this.pushRows);
        held = null;
        resolve();
      };
    });
    this.engine.prependOnceListener('health', release);
    const end = this.engine.subscribe('rows', (update) => {
      if (!held) return this.pushRows(update);
      held.push(update);
      for (const { id } of update.rows) missing.delete(id);
      if (update.isLast && (missing.size === 0 || update.hasScanned)) release();
    });
    return () => {
      end();
      held = null;
      release();
    };
  }

  readonly passOn = async (name: Call, input: unknown): Promise<unknown> => {
    if (name === 'rows.shown') return this.passOnShown(input as Input<'rows.shown'>);
    if (name === 'handoff.detail') {
      const { id } = input as Input<'handoff.detail'>;
      this.detailed = [id, ...this.detailed.filter((other) => other !== id)].slice(0, FOLLOWED_DETAILS);
    }
    await this.caughtUp;
    return this.engine.call(name, input as never);
  };

  /** It is never held back, since the engine reads the disk only once it has heard that the page is drawn. */
  private async passOnShown(shown: Input<'rows.shown'>): Promise<void> {
    this.shown = shown;
    this.onDrawn();
    // Scrolling is no request of the user's that could be said to have failed.
    if (this.engine.health === 'running') await this.engine.call('rows.shown', shown);
  }
}
