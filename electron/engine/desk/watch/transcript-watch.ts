import { batched, coalesce } from '../../../common/timing';
import type { Catalog } from '../../tasks/catalog';
import type { FixedLocation } from '../../tasks/find/locations';
import { folderIdentity, WatchSet } from './watch-set';

const MIN_REST_MS = 400;
const MAX_REST_MS = 3000;
const REST_FACTOR = 40;
/** A session may end just after its last write, before we know its process. */
const LATER_LOOKS = 3;

/** Watches where an agent keeps its transcripts. It writes there all day, so only that place is read again, and at leisure. */
export class TranscriptWatch {
  private readonly watches: WatchSet;
  readonly rescanSoon: () => void;
  private identity: string | null = null;
  private restMs = MIN_REST_MS;
  private laterLooks = 0;
  private isClosed = false;

  constructor(
    private readonly location: FixedLocation,
    private readonly catalog: Catalog,
    onError: (error: unknown) => void,
  ) {
    this.rescanSoon = batched(
      () => void this.rescan().catch(onError),
      () => this.restMs,
    );
    this.watches = new WatchSet(() => {
      this.laterLooks = LATER_LOOKS;
      this.rescanSoon();
    });
  }

  get needsPolling(): boolean {
    return !this.watches.isWhole;
  }

  /** Called on a timer, since the folder may not be there yet. */
  follow(): void {
    const identity = folderIdentity(this.location.folder);
    if (identity !== this.identity) this.laterLooks = LATER_LOOKS;
    if (this.laterLooks-- > 0) this.rescanSoon();
    this.identity = identity;
  }

  close(): void {
    this.isClosed = true;
    this.watches.close();
  }

  private readonly rescan = coalesce(async () => {
    if (this.isClosed) return;
    const began = performance.now();
    await this.catalog.rescanLocation(this.location);
    this.restMs = Math.min(Math.max(MIN_REST_MS, (performance.now() - began) * REST_FACTOR), MAX_REST_MS);
    const folders = this.isClosed ? [] : (this.catalog.finder.foldersOf(this.location) ?? []);
    // What happened before a new watch went unseen.
    if (await this.watches.sync(folders)) this.rescanSoon();
  });
}
