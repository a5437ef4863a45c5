import { createHash, type Hash } from 'node:crypto';

const SHORTEST_ABBREVIATION = 7;
const LONGEST_ABBREVIATION = 16;
const LONGEST_HEADER_CHARS = 160;
/** Binary files always get full hashes, which no abbreviation setting changes. */
const INDEX_LINE = /\nindex ([0-9a-f]{8,39})\.\.([0-9a-f]{8,39})(?=[ \n])/g;

/**
 * The Tree fingerprint of a patch and some files. Git lengthens the hashes in a patch as a repo grows, so
 * beside the true value this keeps the value that each shorter length would have given.
 */
export class FingerprintHash {
  private exact = createHash('sha256');
  private shorter = new Map<number, Hash>();
  /** The start of a line that may turn out to be a header. */
  private pending = '';

  addPatch(chunk: Buffer): void {
    const text = this.pending + chunk.toString('latin1');
    const lastLine = text.lastIndexOf('\n');
    const end = lastLine >= 0 && text.length - lastLine < LONGEST_HEADER_CHARS ? lastLine : text.length;
    this.pending = text.slice(end);
    this.addLines(text.slice(0, end));
  }

  add(bytes: Buffer | string): void {
    if (this.pending) this.addLines(this.pending);
    this.pending = '';
    for (const hash of [this.exact, ...this.shorter.values()]) hash.update(bytes);
  }

  /** Returns a function that takes back all that is added from here on. */
  mark(): () => void {
    const exact = this.exact.copy();
    const shorter = new Map([...this.shorter].map(([length, hash]) => [length, hash.copy()]));
    return () => Object.assign(this, { exact, shorter });
  }

  /** The true value first. */
  finish(): [string, ...string[]] {
    this.add('');
    const cut = (hash: Hash): string => hash.digest('hex').slice(0, 16);
    return [cut(this.exact), ...[...this.shorter.values()].map(cut)];
  }

  private addLines(text: string): void {
    // Each piece ends at the end of a line, but its newline opens the next piece.
    const lines = `${text}\n`;
    for (const [, before = ''] of lines.matchAll(INDEX_LINE)) {
      for (
        let length = SHORTEST_ABBREVIATION;
        length < Math.min(before.length, LONGEST_ABBREVIATION);
        length++
      ) {
        if (!this.shorter.has(length)) this.shorter.set(length, this.exact.copy());
      }
    }
    for (const [length, hash] of this.shorter) {
      const shorten = (_: string, a: string, b: string): string =>
        `\nindex ${a.slice(0, length)}..${b.slice(0, length)}`;
      hash.update(lines.replace(INDEX_LINE, shorten).slice(0, -1), 'latin1');
    }
    this.exact.update(text, 'latin1');
  }
}
