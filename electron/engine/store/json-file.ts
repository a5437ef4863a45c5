import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { ZodMiniType } from 'zod/mini';
import { causeOf, DeskError } from '../../common/errors';
import { statOf } from '../system/files';
import { readVersioned, type Reading } from './versioned';
import { makeOwnFolder, writeOwn } from './write';

/** A lock that a killed process left behind is taken over after this long. */
const STALE_LOCK_MS = 5000;
const LOCK_RETRIES = { retries: 200, factor: 1.3, minTimeout: 5, maxTimeout: 80, randomize: true };

/** A versioned file that the window and the command line may both change. */
export class JsonFile<T extends { version: number }> {
  value: T;
  private stamp = '';
  private readonly inTurn = pLimit(1);

  constructor(
    readonly path: string,
    private readonly schema: ZodMiniType<T>,
    private readonly empty: T,
    private readonly onNotice: (notice: string) => void,
  ) {
    this.value = empty;
    this.read();
  }

  /** Returns whether another process had changed it. */
  reload(): boolean {
    if (this.stamp === this.currentStamp()) return false;
    this.read();
    return true;
  }

  /** Applies `change` to what is on disk now, under a lock, so that nobody's write is lost. */
  update(change: (current: T) => T): Promise<void> {
    return this.inTurn(async () => {
      const release = await this.lock();
      try {
        const isForeign = this.stamp !== this.currentStamp();
        const { isWritable, notice } = this.read();
        if (!isWritable) throw new DeskError(`Nothing was saved. ${notice}`);
        const next = change(this.value);
        await writeOwn(this.path, `${JSON.stringify(next, null, 2)}\n`);
        this.value = next;
        // Another process's change, merged in here, is still news to whoever reloads.
        this.stamp = isForeign ? 'unreported' : this.currentStamp();
      } finally {
        await release().catch(() => undefined);
      }
    });
  }

  /** Settles when the updates asked for so far are on disk. */
  settled = (): Promise<void> => this.inTurn(() => undefined);

  /** If the file is damaged while we run, what we last knew stands, and the next write restores it. */
  private read(): Reading<T> {
    this.stamp = this.currentStamp();
    const reading = readVersioned(this.path, this.empty.version, this.schema);
    if (reading.notice) this.onNotice(reading.notice);
    this.value = reading.value ?? this.value;
    return reading;
  }

  /** Each write makes a new file, so this changes with it. */
  private currentStamp(): string {
    const stats = statOf(this.path);
    return stats ? `${stats.ino} ${stats.size} ${stats.ctimeMs}` : '';
  }

  private async lock(): Promise<() => Promise<void>> {
    const { default: lockfile } = await import('proper-lockfile');
    try {
      await makeOwnFolder(dirname(this.path));
      const onCompromised = (): void =>
        this.onNotice(`The lock on ${this.path} was lost during a write. Check your last change.`);
      return await lockfile.lock(this.path, {
        realpath: false,
        stale: STALE_LOCK_MS,
        retries: LOCK_RETRIES,
        onCompromised,
      });
    } catch (error) {
      throw new DeskError(`${this.path} could not be saved: ${causeOf(error)}.`);
    }
  }
}
