// All text leaves through here, so no control character from a handoff reaches the terminal.
import { fstatSync, writeFileSync } from 'node:fs';
import { escapeControls } from '../common/controls';
import { causeOf, errorCode } from '../common/errors';

export const warn = (text: string): void => void process.stderr.write(`${escapeControls(text)}\n`);

function onWriteFailed(error: unknown): never {
  // A reader such as `head` may close the pipe early.
  if (errorCode(error) === 'EPIPE') process.exit();
  warn(`handoff-desk: The output could not be written: ${causeOf(error)}.`);
  process.exit(2);
}

process.stdout.on('error', onWriteFailed);
// There is nowhere left to say that stderr has failed.
process.stderr.on('error', () => undefined);

function write(data: string | Uint8Array): void {
  try {
    // Node's stream takes a short write to a file for a whole one, and would cut a patch off unnoticed.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, data);
    else process.stdout.write(data);
  } catch (error) {
    onWriteFailed(error);
  }
}

export const print = (text: string): void => write(`${escapeControls(text)}\n`);

/** A name that is not UTF-8 holds lone surrogates, which strict JSON readers refuse. */
const wellFormed = (_: string, value: unknown): unknown =>
  typeof value === 'string' ? value.replace(/\p{Cs}/gu, '\ufffd') : value;

export function printJson(value: unknown): void {
  const json = JSON.stringify(value, null, 2);
  print(json.includes('\\ud') ? JSON.stringify(value, wellFormed, 2) : json);
}

/** Exact for a pipe or a file, since a patch must apply. */
export function printBytes(bytes: Uint8Array): void {
  write(process.stdout.isTTY ? escapeControls(Buffer.from(bytes).toString()) : bytes);
}

/** For where the process would not end by itself. */
export async function exitOnceWritten(): Promise<void> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write('', resolve));
  process.exit(process.exitCode ?? 0);
}
