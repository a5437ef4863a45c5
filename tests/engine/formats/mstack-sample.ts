import { expect } from 'vitest';
import { parsed } from '../../helpers/desk';
import { sample } from '../../helpers/world';

export const SAMPLE = sample('mstack.md');

/** The sample as it is read after one replacement, which must apply. */
export const edited = (from: string | RegExp, to: string) => {
  expect(SAMPLE).toMatch(from);
  return parsed(SAMPLE.replace(from, to));
};
