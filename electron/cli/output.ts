// All text leaves through here, so no control character from a handoff reaches the terminal.
import { escapeControls } from '../common/controls';

export const print = (text: string): void => void process.stdout.write(`${escapeControls(text)}\n`);

export const warn = (text: string): void => void process.stderr.write(`${escapeControls(text)}\n`);

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

/** Exact for a pipe or a file, since a patch must apply. */
export function printBytes(bytes: Buffer): void {
  process.stdout.write(process.stdout.isTTY ? escapeControls(bytes.toString()) : bytes);
}
