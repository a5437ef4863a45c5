import { createHash } from 'node:crypto';
import type { Problem } from '../../shared/handoff';
import { clip } from '../../shared/wording';
import { oneLine } from './controls';
import { MASK, maskAssigned, maskByOwnRules, type OnSecret } from './masking/rules';
import { maskVendorsKeys } from './masking/secretlint';

export { MASK };

/** Keeps every line break, so line numbers still hold. */
export const maskSecrets = (text: string, onSecret?: OnSecret): string =>
  maskVendorsKeys(maskByOwnRules(text, onSecret), onSecret);

const MAX_REPORTED = 50;
export const MAX_SCANNED_BYTES = 64 << 20;

/** The kind of each secret, such as "a Stripe key", by a digest that tells it from the others. */
export type FoundSecrets = Record<string, string>;

export function findSecrets(text: string): { masked: string; problems: Problem[]; found: FoundSecrets } {
  const lines = new Map<number, string>();
  const found: FoundSecrets = {};
  let seen = 0;
  const masked = maskSecrets(text, ({ kind, value, text: current, offset }) => {
    found[
      createHash('sha256')
        .update(value.replace(/[.,;:?!)]{1,3}$/, ''))
        .digest('hex')
        .slice(0, 8)
    ] ??= kind;
    if (seen++ >= MAX_REPORTED) return;
    let line = 1;
    for (let at = current.indexOf('\n'); at >= 0 && at < offset; at = current.indexOf('\n', at + 1)) line++;
    if (!lines.has(line)) lines.set(line, kind);
  });
  const problems = [...lines].map(([line, kind]): Problem => {
    const message = `This looks like ${kind}. Remove it from the handoff, and replace it if it is real.`;
    return { code: 'secret', severity: 'error', line, message };
  });
  return { masked, problems, found };
}

export const holdsSecret = (text: string): boolean => maskSecrets(text) !== text;

/** Whether `stored` was made of the same text as `shown`, by rules that may have masked less, or code too. */
export function isSameOnceMasked(stored: string, shown: string): boolean {
  if (stored === shown) return true;
  const again = maskSecrets(stored);
  return again === shown || (stored.includes(MASK) && maskAssigned(again) === maskAssigned(shown));
}

export const bytesHoldSecret = (bytes: Buffer): boolean =>
  holdsSecret(bytes.toString('utf8', 0, MAX_SCANNED_BYTES));

/** One line of at most `length` characters. It is masked first, since a secret that is cut no longer looks like one. */
export const shortLine = (text: string, length: number): string => clip(oneLine(maskSecrets(text)), length);

/** For showing some lines of a file, since part of a key no longer looks like one. */
export const maskedLines = (text: string): string[] => maskSecrets(text).split(/\r?\n/);

/** Half a secret no longer looks like one. */
export function cutBetweenWords(text: string, length: number): string {
  if (text.length <= length) return text;
  const start = text.slice(0, length - 4);
  return `${start.slice(0, Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n'), length / 2))} […]`;
}
