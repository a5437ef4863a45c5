import { traitsOf } from './system/traits';

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  ELOOP: 'its links form a loop',
  ENOTDIR: 'part of its path is not a folder',
  ENAMETOOLONG: 'its path is too long',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the system allows no file that large',
  EROFS: 'the disk is read-only',
  EEXIST: 'it already exists',
};

/** The cause in plain words, to follow a colon. */
export function causeOf(error: unknown): string {
  return CAUSES[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}

export const refusal = (folder: string): string => `The system refuses access to ${folder}`;

export const refusalFix = (): string => `${traitsOf().refusalFix}, then refresh.`;

export const refusalMessage = (folder: string): string => `${refusal(folder)}. ${refusalFix()}`;
