import { EventEmitter } from 'node:events';
import { DeskError } from '../../../shared/api/errors';
import { causeOf } from '../../common/errors';
import { log, traceOf } from '../../common/log';

/** What went wrong beside the work that was asked for, each said once. */
export class Notices extends EventEmitter<{ change: [] }> {
  private readonly texts = new Set<string>();

  list = (): string[] => [...this.texts];

  readonly add = (text: string): void => {
    if (!this.texts.has(text) && this.texts.add(text)) this.emit('change');
  };

  /** For work that no caller waits for. */
  readonly report = (error: unknown): void => {
    if (error instanceof DeskError && error.code === 'cancelled') return;
    if (!(error instanceof DeskError)) log(`Unexpected: ${traceOf(error)}`);
    this.add(causeOf(error));
  };

  clear(): void {
    this.texts.clear();
    this.emit('change');
  }
}
