import { hash } from 'node:crypto';

export const sha256 = (data: string | Buffer): string => hash('sha256', data);

export const DIGEST_CHARS = 16;

export const shortDigest = (...parts: (string | null)[]): string =>
  sha256(parts.join('\0')).slice(0, DIGEST_CHARS);
