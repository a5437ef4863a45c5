import { once } from 'node:events';
import type { Row } from '../../shared/rows';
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
    if (rows.length > 0)
      window.push({
        kind: 'rows',
        update: { rows, removed: [], isLast: true, isWhole: true, hasScanned: false },
      });
    const hasRows = new Promise<void>((resolve) => {
      this.endRows = engine.subscribe('rows', (update) => {
        window.push({ kind: 'rows', update });
        resolve();
      });
    });
    if (rows.length > 0 && engine.health === 'running')
      this.caughtUp = Promise.race([hasRows, once(engine, 'health')]);
  };

  readonly passOn = async (name: Call, input: unknown): Promise<unknown> => {
    if (name === 'rows.shown') {
      this.shown = input as Input<'rows.shown'>;
      this.onDrawn();
    }
    if (name === 'handoff.detail') {
      const { id } = input as Input<'handoff.detail'>;
      this.detailed = [id, ...this.detailed.filter((other) => other !== id)].slice(0, FOLLOWED_DETAILS);
    }
    await this.caughtUp;
    // Scrolling is no request of the user's that could be said to have failed.
    if (name === 'rows.shown' && this.engine.health !== 'running') return undefined;
    return this.engine.call(name, input as never);
  };
}
