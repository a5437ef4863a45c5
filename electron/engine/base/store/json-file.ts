import { dirname } from 'node:path';
import pLimit from 'p-limit';
import type { ZodMiniType } from 'zod/mini';
import { DeskError } from '../../../../shared/api/errors';
import { errorCode } from '../../../common/errors';
import { fileStamp } from '../stamps';
import { readVersioned, withChange, type Stored } from './versioned';
import { makeOwnFolder, NotSavedError, writeOwn } from './write';

/** A lock that a killed process left behind is taken over after this long. */
const STALE_LOCK_MS = 5000;
const LOCK_RETRIES = { retries: 200, factor: 1.3, minTimeout: 5, maxTimeout: 80, randomize: true };

/** With `holds`, the notice leaves once that is false. */
export type OnNotice = (notice: string, holds?: () => boolean) => void;

/** A versioned file that the window and the command line may both change. */
export class JsonFile<T extends { version: number }> {
  value: T;
  private stamp = '';
  private fault: string | null = null;
  private readonly oneAtATime = pLimit(1);

  constructor(
    readonly path: string,
    private readonly schema: ZodMiniType<T>,
    private readonly empty: T,
    private readonly onNotice: OnNotice,
  ) {
    this.value = empty;
    this.read();
  }

  /** Returns whether another process had changed it. */
  reload(): boolean {
    if (this.stamp === fileStamp(this.path)) return false;
    this.read();
    return true;
  }

  /** Applies `change` to what is on disk now, under a lock, so that nobody's write is lost. */
  update(change: (current: T) => T): Promise<void> {
    return this.oneAtATime(async () => {
      const release = await this.lock();
      try {
        const isForeign = this.stamp !== fileStamp(this.path);
        const { isWritable, notice, json } = this.read();
        if (!isWritable) throw new DeskError('not-saved', `Nothing was saved. ${notice}`);
        const next = change(this.value);
        await writeOwn(this.path, `${JSON.stringify(withChange(json, this.value, next), null, 2)}\n`);
        this.value = next;
        // Another process's change, merged in here, is still news to whoever reloads.
        this.stamp = isForeign ? 'unreported' : fileStamp(this.path);
      } finally {
        await release().catch(() => undefined);
      }
    });
  }

  /** Settles when the updates asked for so far are on disk. */
  settled = (): Promise<void> => this.oneAtATime(() => undefined);

  /** If the file is damaged while we run, what we last knew stands, and the next write restores it. */
  private read(): Stored<T> {
    this.stamp = fileStamp(this.path);
    const stored = readVersioned(this.path, this.schema, this.empty);
    const { notice, value, isWritable } = stored;
    const wasSetAside = value === null && isWritable;
    this.fault = notice;
    if (notice) this.onNotice(notice, () => wasSetAside || this.fault === notice);
    this.value = value ?? this.value;
    return stored;
  }

  private async lock(): Promise<() => Promise<void>> {
    const { default: lockfile } = await import('proper-lockfile');
    try {
      await makeOwnFolder(dirname(this.path));
      const onCompromised = (): void =>
        this.onNotice(`The lock on ${this.path} was lost during a write. Check your last change.`);
      const options = { realpath: false, stale: STALE_LOCK_MS, onCompromised };
      // The library retries after any error. Only another's lock is worth waiting for.
      return await lockfile.lock(this.path, options).catch((error: Error) => {
        if (errorCode(error) !== 'ELOCKED') throw error;
        return lockfile.lock(this.path, { ...options, retries: LOCK_RETRIES });
      });
    } catch (error) {
      throw new NotSavedError(this.path, error);
    }
  }
}
