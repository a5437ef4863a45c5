import type { Check } from '../check/check';
import { staleOf } from '../check/standing';
import type { Desk } from '../desk/desk';
import { noteOf, questionsOf, readablePathOf, type Entry } from '../tasks/entry';
import { warningsOf } from './prompt';
import { rowOf } from './row';
import type { Waiting } from './wording/notice';
import { remoteSentence, staleSentences } from './wording/prompt';

const ROOM_FOR_FILES = 250;

/** What the notice at a session's start says of one handoff. Its check may not have come in time. */
export function waitingOf(desk: Desk, entry: Entry, check: Check | null): Waiting {
  const { folder, decided, stash, missing } = warningsOf(entry, check, 'the user');
  const stale = staleSentences(staleOf(check).files, ROOM_FOR_FILES);
  // Commits that are only not pushed yet hold nobody up.
  const remote = check?.remote?.behind ? remoteSentence(check.remote) : null;
  return {
    row: rowOf(desk, entry, check),
    path: readablePathOf(entry),
    questions: questionsOf(entry),
    note: noteOf(entry),
    warnings: [folder, decided, stale, remote, stash, entry.handoff.guards ? null : missing].flatMap(
      (each) => each ?? [],
    ),
  };
}
