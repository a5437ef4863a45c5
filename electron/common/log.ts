// A short record for finding faults. It names paths, commands and causes, and never what a file holds.
import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { escapeControls } from './controls';
import { errorCode } from './errors';
import { cautiousLine } from './masking/cautious';
import { dataFolder } from './paths';

export const MAX_LOG_BYTES = 256 << 10;
const MAX_LINE_CHARS = 1000;
const MAX_FRAMES = 6;
/** A repo that keeps failing would otherwise push everything else out. */
const REPEAT_AFTER_MS = 10 * 60_000;
const MAX_REMEMBERED_LINES = 500;

const loggedAt = new Map<string, number>();

export const logFile = (): string => join(dataFolder(), 'logs', 'handoff-desk.log');

/** `detail` is a part that varies, such as a duration, and does not make a repeated event a new one. */
export function log(event: string, detail = ''): void {
  const path = logFile();
  if (Date.now() - (loggedAt.get(path + event) ?? 0) < REPEAT_AFTER_MS) return;
  if (loggedAt.size >= MAX_REMEMBERED_LINES) loggedAt.clear();
  loggedAt.set(path + event, Date.now());
  const line = escapeControls(cautiousLine(`${event} ${detail}`, MAX_LINE_CHARS));
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) >= MAX_LOG_BYTES)
      renameSync(path, `${path}.1`);
    appendFileSync(path, `${new Date().toISOString()} ${line}\n`, { mode: 0o600 });
  } catch {
    // A log that cannot be written must not fail the work that it is about.
  }
}

/** An unexpected error by its kind and where it was thrown. Its message could quote a file. */
export function traceOf(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const frames = (error.stack ?? '').replace(error.message, '').match(/^ +at .*/gm) ?? [];
  return [errorCode(error) ?? error.name, ...frames.slice(0, MAX_FRAMES)].join(' ');
}
