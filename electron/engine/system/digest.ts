import { createHash } from 'node:crypto';

export const sha256 = (data: string | Buffer): string => createHash('sha256').update(data).digest('hex');

export const shortDigest = (...parts: (string | null)[]): string => sha256(parts.join('\0')).slice(0, 16);
