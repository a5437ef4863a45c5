import { isInside } from '../../common/paths';
import { checkoutAround, type Checkout } from '../git/layout';

/** Which handoffs the caller wants. Git is run in no other repo, unless to find a wanted handoff's clone. */
export type Scope =
  | { kind: 'everything' }
  /** This file, wherever it lies, and what could supersede it. */
  | { kind: 'file'; path: string }
  /** Those of the repo around this folder, or else of the repos below it. They may lie in any repo. */
  | { kind: 'repo'; folder: string }
  /** All that can be listed without git, which is enough to look up most ids. */
  | { kind: 'without-git' };

export const EVERYTHING: Scope = { kind: 'everything' };

/** The test for whether a checkout belongs to the repo around `folder`, or else lies below it. */
export function checkoutsAt(folder: string): (checkout: Checkout) => boolean {
  const key = checkoutAround(folder)?.repo.key;
  return ({ root, repo }) => (key ? repo.key === key : isInside(root, folder));
}
