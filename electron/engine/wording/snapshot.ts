import { count, someOf } from '../../../shared/wording';

/** What a snapshot cannot give back. */
export function gapSentences(missing: string[], omitted: number): string[] {
  return [
    missing.length > 0 &&
      `${someOf(missing, 10)} cannot be rescued: over a size cap, not a plain file, or damaged in our store.`,
    omitted > 0 && `${count(omitted, 'more file')} did not fit in the snapshot and cannot be rescued.`,
  ].filter((sentence) => sentence !== false);
}
