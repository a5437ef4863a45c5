import { EventEmitter } from 'node:events';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';
import type { OnNotice } from '../base/store/json-file';
import { NotSavedError } from '../base/store/write';

/** What went wrong beside the work that was asked for, each said once and for as long as its cause lasts. */
export class Notices extends EventEmitter<{ change: [] }> {
  private readonly texts = new Map<string, () => boolean>();
  private retries = 0;

  list = (): string[] => [...this.texts].flatMap(([text, holds]) => (holds() ? text : []));

  readonly add: OnNotice = (text, holds = () => true) => {
    const isNew = !this.texts.get(text)?.();
    this.texts.set(text, holds);
    if (isNew) this.emit('change');
  };

  /** For work that no caller waits for. */
  readonly report = (error: unknown): void => {
    if (error instanceof DeskError && error.code === 'cancelled') return;
    if (!(error instanceof DeskError)) log(`Unexpected: ${traceOf(error)}`);
    const { retries } = this;
    this.add(causeOf(error), error instanceof NotSavedError ? error.holds : () => retries === this.retries);
  };

  /** All work is about to be done again, and what still fails will be reported again. */
  retry(): void {
    this.retries++;
    this.emit('change');
  }

  clear(): void {
    this.texts.clear();
    this.emit('change');
  }
}
