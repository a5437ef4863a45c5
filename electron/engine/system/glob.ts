import picomatch from 'picomatch';
import { upsert } from '../../../shared/memo';

const matchers = new Map<string, (path: string) => boolean>();

/** In any letter case, and with hidden names too. */
export const matchesGlob = (path: string, glob: string): boolean =>
  upsert(matchers, glob, () => picomatch(glob, { dot: true, nocase: true }))(path);
